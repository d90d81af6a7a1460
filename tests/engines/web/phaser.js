// Plays the scene in game.js for one frame, and tells what it drew and how wide its one object is.
import * as Phaser from 'phaser';
import Scene from '../game.js';

export function draw(width, height, renderer = 'WEBGL') {
  return new Promise((resolve) => {
    class Watched extends Scene {
      create() {
        super.create();
        this.renderer.snapshot((image) => {
          resolve({ png: image.src, width: this.children.first.width });
          this.game.destroy();
        });
      }
    }
    new Phaser.Game({
      type: Phaser[renderer],
      width,
      height,
      backgroundColor: '#000040',
      scene: Watched,
      banner: false,
      audio: { noAudio: true },
    });
  });
}
