// Runs game.js on a fresh scene, and draws its one object from a corner, at a scale, a unit to a pixel.
import * as THREE from 'three';

export async function draw(width, height, corner, scale) {
  const scene = new THREE.Scene();
  globalThis.scene = scene;
  await import('../game.js');
  scene.background = new THREE.Color(0x000040);
  scene.children[0].position.set(corner, -corner, 0);
  scene.children[0].scale.setScalar(scale);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  renderer.render(scene, new THREE.OrthographicCamera(0, width, 0, -height, -1, 1));
  return { png: renderer.domElement.toDataURL(), width: null };
}
