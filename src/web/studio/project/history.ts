// Undo and redo.

const MAX_STEPS = 500;
const PAUSE_MS = 1000; // a longer pause in one drag or in typing starts a new step

export class History<State> {
  #past: State[] = [];
  #future: State[] = [];
  #last: { gesture?: string; time: number } = { time: 0 };

  constructor(public now: State) {}

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Changes that follow each other closely with the same `gesture` are one step. */
  push(state: State, gesture?: string) {
    const time = performance.now();
    if (!gesture || gesture !== this.#last.gesture || time - this.#last.time > PAUSE_MS) {
      this.#past = [...this.#past.slice(1 - MAX_STEPS), this.now];
    }
    this.#future = [];
    this.#last = { gesture, time };
    this.now = state;
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #move(from: State[], to: State[]) {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.now);
    this.now = state;
    this.#last = { time: 0 };
  }
}
