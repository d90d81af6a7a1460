// Runs game.js on a fresh stage, and tells what it drew and how wide its one object is.
import { Application } from 'pixi.js';

export async function draw(width, height) {
  globalThis.app = new Application();
  const { app } = globalThis;
  await app.init({ width, height, background: 0x000040, preference: 'webgl', autoStart: false });
  await import('../game.js');
  app.render();
  return { png: app.canvas.toDataURL(), width: app.stage.children[0].width };
}
