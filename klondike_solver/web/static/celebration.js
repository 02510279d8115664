// A win: the cards leap off the foundations, and bounce away across the table.

import { prefersStillness } from "../../pictures/page/board.js";

const FLIGHT_MS = 2200;
const APART_MS = 70;
const BOUNCES = [1, 0.55, 0.3]; // the height of each, as a share of the first

/**
 * @param {Element} cards The board's, from the bottom up. Copies of them fly.
 * @param {Element} stage Which holds the copies. Emptying it ends the show.
 * @param {number} floor The y at which a card lands.
 */
export function celebrate(cards, stage, floor) {
  if (prefersStillness.matches) return;
  for (const [index, card] of [...cards.children].reverse().entries()) {
    const copy = /** @type {SVGGElement} */ (stage.appendChild(card.cloneNode(true)));
    const { e: x, f: y } = copy.transform.baseVal.getItem(0).matrix;
    const across = (index % 4 ? -1 : 0.6) * (650 + 250 * Math.random());
    const heights = [...BOUNCES.flatMap((share) => [floor - share * (floor - y), floor]), floor - 0.15 * (floor - y)];
    const frames = heights.map((height, at) => ({
      transform: `translate(${x + (across * at) / (heights.length - 1)}px, ${height}px)`,
      easing: at % 2 ? "ease-out" : "ease-in",
      visibility: "visible",
    }));
    copy.animate(frames, { duration: FLIGHT_MS, delay: index * APART_MS }).onfinish = () => copy.remove();
  }
}
