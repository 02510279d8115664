// The chance to win at each step of a game, with a button at each step that has a mark.

export class Graph {
  #area = Object.assign(document.createElement("div"), { id: "area" });
  #marks = Object.assign(document.createElement("div"), { id: "marks" });
  #cursor = Object.assign(document.createElement("i"), { id: "cursor" });
  #drawn = "";
  #last = 0;
  #holder;
  #goTo;

  /**
   * @param {HTMLElement} holder
   * @param {(step: number) => void} goTo
   */
  constructor(holder, goTo) {
    this.#holder = holder;
    this.#goTo = goTo;
    holder.title = "Your chance of success. Press it to go to that move.";
    holder.append(this.#area, this.#marks, this.#cursor);
    holder.onclick = ({ clientX, target }) => {
      const { left, width } = holder.getBoundingClientRect();
      if (!(target instanceof HTMLButtonElement)) goTo(Math.round(((clientX - left) / width) * this.#last));
    };
  }

  /** @param {number} step */
  #across(step) {
    return `${(100 * Math.min(step, this.#last)) / this.#last}%`;
  }

  /** @param {{chance: number | null, mark: string}[]} steps With no chances, it is hidden. */
  draw(steps) {
    if (JSON.stringify(steps) === this.#drawn) return; // so that a dot keeps the keyboard's place
    this.#drawn = JSON.stringify(steps);
    this.#last = steps.length - 1;
    const points = steps.map(({ chance }, step) => `${this.#across(step)} ${100 - 100 * Number(chance)}%`);
    const marks = steps.flatMap(({ mark, chance }, step) => {
      if (!mark) return [];
      const dot = Object.assign(document.createElement("button"), { title: mark, onclick: () => this.#goTo(step) });
      Object.assign(dot.style, { left: this.#across(step), bottom: `${100 * Number(chance)}%` });
      return [dot];
    });
    this.#holder.hidden = this.#last < 1 || steps[0].chance === null;
    this.#area.style.clipPath = `polygon(0 100%, ${points.join()}, 100% 100%)`;
    this.#marks.replaceChildren(...marks);
  }

  /** @param {number} step */
  moveTo(step) {
    this.#cursor.style.left = this.#across(step);
  }
}
