// The board of the --html pages and of the web app. It moves sprites to where Python has put them.

/**
 * @typedef {{art: string, mark: string, x: number, y: number, pile: string, depth: number}} Sprite
 * @typedef {Record<string, Sprite | null>} Scene For each sprite's number; null if it has gone.
 */

const GLIDE_MS = 280;
const DECK_SIZE = 52; // a card in the strip has its own number, plus this
const PREFIX = "ks-"; // of each piece's id, as in art.py
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export class Board {
  /** @type {Scene} */
  #drawn = {};
  /** @type {Record<string, SVGElement>} For each sprite's number. */
  #elements = {};
  #pointer = svgElement("circle", { class: "pointer", r: 26 });
  #arrow = svgElement("g", { class: "arrow", "aria-hidden": "true" });
  #cards;

  /** @param {Element} holder It has a drawing of svg.py's, whose cards are now replaced. */
  constructor(holder) {
    this.#cards = /** @type {Element} */ (holder.querySelector(".cards"));
    this.#cards.replaceChildren();
    this.#cards.after(this.#arrow);
  }

  /** @param {Record<string, string> | null} arrow The attributes of its path. */
  showArrow(arrow) {
    this.#arrow.replaceChildren(arrow ? svgElement("path", arrow) : "");
  }

  /** @param {Scene} scene */
  draw(scene) {
    const stirred = new Set(); // the piles in which a card has a new place
    /** @type {[Element, string[]][]} */
    const glides = [];
    for (const number of Object.keys({ ...this.#drawn, ...scene })) {
      const [sprite, old] = [scene[number], this.#drawn[number]];
      if (JSON.stringify(sprite) === JSON.stringify(old)) continue;
      const element = (this.#elements[number] ??= svgElement("g", {}));
      if (!sprite) {
        element.remove();
        continue;
      }
      const names = [sprite.art, sprite.mark].filter(Boolean);
      element.replaceChildren(...names.map((name) => svgElement("use", { href: `#${PREFIX}${name}` })));
      element.setAttribute("transform", `translate(${sprite.x} ${sprite.y})`);
      const hasMoved = old && (old.x !== sprite.x || old.y !== sprite.y);
      if (hasMoved || old?.depth !== sprite.depth) stirred.add(sprite.pile);
      if (hasMoved) glides.push([element, [old, sprite].map(({ x, y }) => `translate(${x}px, ${y}px)`)]);
    }
    this.#drawn = scene;
    this.#pointer.remove();

    // Those piles are drawn last, from the bottom up, so a gliding card passes over the others.
    const numbers = Object.keys(scene).filter((number) => stirred.has(scene[number]?.pile));
    numbers.sort((one, other) => Number(scene[one]?.depth) - Number(scene[other]?.depth));
    this.#cards.append(...numbers.map((number) => this.#elements[number]));
    for (const [element, transform] of prefersStillness.matches ? [] : glides) {
      element.animate({ transform }, { duration: GLIDE_MS, easing: "ease-in-out" });
    }
  }

  /**
   * Show some cards over the others, this far from their places in a scene. They glide on from there.
   * @param {Scene} scene
   * @param {number[]} numbers
   * @param {{x: number, y: number}} by
   */
  carry(scene, numbers, by) {
    this.#drawn = { ...this.#drawn };
    for (const number of numbers) {
      const sprite = /** @type {Sprite} */ (scene[number]);
      const { x, y } = (this.#drawn[number] = { ...sprite, x: sprite.x + by.x, y: sprite.y + by.y });
      this.#cards.appendChild(this.#elements[number]).setAttribute("transform", `translate(${x} ${y})`);
    }
  }

  /**
   * Circle a card where its name shows: in the strip if it is there, or else on the table.
   * @param {number} card
   */
  pointTo(card) {
    const inStrip = this.#drawn[card + DECK_SIZE];
    const { x, y } = inStrip ?? /** @type {Sprite} */ (this.#drawn[card]);
    this.#pointer.setAttribute("transform", `translate(${x + (inStrip ? 10 : 32)} ${y + (inStrip ? 18 : 11)})`);
    this.#cards.after(this.#pointer);
  }
}
