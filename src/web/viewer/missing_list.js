// Lists the characters of a text that the atlas lacks.
import { byId, clamp, count, element, label } from './dom.js';

export class MissingList {
  #list = byId('missing-list');
  #characters = '';

  /** @param {(id: number) => void} onChoose */
  constructor(onChoose) {
    this.#list.addEventListener('click', ({ target }) => {
      if (target instanceof HTMLButtonElement) onChoose(Number(target.value));
    });
    this.#list.addEventListener('keydown', (event) => this.#onKey(event));
    byId('missing-copy').addEventListener('click', () => this.#copy());
  }

  /** @param {number[]} ids */
  show(ids) {
    const characters = ids.map((id) => String.fromCodePoint(id)).join('');
    if (characters === this.#characters) return;
    this.#characters = characters;
    byId('missing').hidden = !ids.length;
    byId('missing-count').textContent = `${count(ids.length)} missing`;
    byId('missing-copy').textContent = 'Copy';
    this.#list.replaceChildren();
    ids.forEach((id, index) =>
      this.#list.append(
        element(
          'button',
          { value: String(id), tabIndex: index ? -1 : 0, title: 'Go to its first use' },
          label(id),
        ),
      ),
    );
  }

  /**
   * The list is one stop for Tab, and the arrow keys move within it.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    const buttons = [...this.#list.querySelectorAll('button')];
    const index = buttons.findIndex((button) => button === event.target);
    buttons[clamp(index + step, 0, buttons.length - 1)].focus();
    event.preventDefault();
  }

  // navigator.clipboard is absent on a plain http server, and this way is not.
  #copy() {
    document.addEventListener(
      'copy',
      (event) => {
        event.clipboardData?.setData('text/plain', this.#characters);
        event.preventDefault();
        byId('missing-copy').textContent = 'Copied';
      },
      { once: true },
    );
    document.execCommand('copy');
  }
}
