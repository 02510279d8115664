// The board under the player's hand: taps, drags and keys. Python says where each card may go.

/** @import { Act, Spot, Display } from "./display.js" */
/** @import { Picture } from "./saved.js" */
import { Board, svgElement } from "../../pictures/page/board.js";
import { celebrate } from "./celebration.js";
import { byId } from "./display.js";
import { DoubleTaps } from "./double_taps.js";

const WIDTH = 570;
const LEAST_HEIGHT = 500; // so that the cards seldom change in size
const CARD_HEIGHT = 100;
const LEAST_DRAG = 12;
const FINGER_SLIP = 16; // how far above or below a card a finger may land
const DOUBLE_CLICK_MS = 450;
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BOARD_KEYS = ["Tab", "ArrowUp", "ArrowDown"]; // which show that the player is moving about by keyboard

/** @param {Spot} spot */
const hasMove = ({ action, targets }) => Boolean(action) || Object.keys(targets).length > 0;

export class CardTable {
  #svg = /** @type {SVGSVGElement} */ (byId("board").firstElementChild);
  #board = new Board(this.#svg);
  #stage = this.#svg.appendChild(svgElement("g", { class: "celebration" }));
  #layer = this.#svg.appendChild(svgElement("g", { class: "spots" }));
  /** @type {Display["sprites"]} */
  #sprites = {};
  /** @type {Map<SVGElement, Spot>} */
  #spots = new Map();
  /** @type {Spot | null} */
  #held = null;
  #focusedPile = "";
  #hasDragged = false;
  #isByFinger = false;
  #isWon = false;
  #doubleTaps = new DoubleTaps(DOUBLE_CLICK_MS);
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    this.#svg.setAttribute("role", "group");
    this.#svg.setAttribute("aria-label", "The board. The arrow keys move about it.");
    this.#svg.setAttribute("preserveAspectRatio", "xMidYMin");
    this.#svg.querySelector("title")?.remove(); // which would be a tooltip
    for (const part of this.#svg.children) if (part !== this.#layer) part.setAttribute("aria-hidden", "true");
    this.#svg.onclick = (event) => this.#hasDragged || this.#onClick(event);
    this.#svg.onpointerdown = (event) => this.#drag(event);
    this.#svg.onkeydown = (event) => this.#onKey(event);
    // A click leaves the focus on the board too. Then ← and → still undo and redo.
    addEventListener("pointerdown", () => this.#svg.classList.add("by-pointer"));
    addEventListener("keydown", ({ key }) => BOARD_KEYS.includes(key) && this.#svg.classList.remove("by-pointer"), true);
  }

  /** @param {Picture} picture */
  showPicture({ sprites, top, height }) {
    const box = `0 ${top} ${WIDTH} ${Math.max(height, LEAST_HEIGHT) - top}`;
    if (this.#svg.getAttribute("viewBox") !== box) this.#svg.setAttribute("viewBox", box); // which lays out every card
    this.#board.draw((this.#sprites = sprites));
  }

  /** @param {Display} display */
  show(display) {
    const { arrow, spots } = display;
    const hasFocus = this.#layer.contains(document.activeElement);
    const focused = this.#spots.get(/** @type {SVGElement} */ (document.activeElement));
    this.showPicture(display);
    this.#board.showArrow(arrow);
    this.#celebrateIfWon(display);
    const canMove = spots.some(({ card }) => card);
    this.#spots = new Map(spots.map((spot) => [elementFor(spot, canMove), spot]));
    const signs = spots.filter(({ look }) => look === "redeal").map(redealSign);
    this.#layer.replaceChildren(...signs, ...this.#spots.keys());
    this.#hold(null);

    this.#focusedPile = focused?.pile ?? this.#focusedPile;
    const elements = [...this.#spots.keys()];
    const stop = elements.findLast((each) => this.#spots.get(each)?.pile === this.#focusedPile) ?? elements[0];
    stop?.setAttribute("tabindex", "0");
    if (hasFocus) stop?.focus();
  }

  /** @param {Display} display */
  #celebrateIfWon({ standing, ending }) {
    const isWon = standing === "won" && Boolean(ending);
    const cards = /** @type {Element} */ (this.#svg.querySelector(".cards"));
    if (isWon && !this.#isWon) celebrate(cards, this.#stage, LEAST_HEIGHT - CARD_HEIGHT);
    if (!isWon) this.#stage.replaceChildren();
    this.#isWon = isWon;
  }

  /** @param {number} sprite */
  pointTo(sprite) {
    this.#board.pointTo(sprite);
  }

  /** Put any cards that have been dragged back. */
  restore() {
    this.#board.draw(this.#sprites);
  }

  /** @param {Event} event */
  #spotOf({ target }) {
    return this.#spots.get(/** @type {SVGElement} */ (target));
  }

  /**
   * The spot that was pressed. A finger on a card that cannot move means any close by that can.
   * @param {MouseEvent} event
   */
  #spotMeant(event) {
    const spot = this.#spotOf(event);
    if (!spot || !this.#isByFinger || this.#held || hasMove(spot) || !/^[1-7]$/.test(spot.pile)) return spot;
    const { y } = this.#pointOf(event);
    const cards = [...this.#spots.values()].filter(({ card, pile }) => card && pile === spot.pile);
    /** @param {number} at */
    const cardAt = (at) => cards.findLast(({ box }) => box[1] <= at);
    return [cardAt(y - FINGER_SLIP), cardAt(y + FINGER_SLIP)].find((near) => near && hasMove(near)) ?? spot;
  }

  /**
   * A double click plays one card. If that has several places, it goes home or else to the first.
   * @param {MouseEvent} event
   */
  #onClick(event) {
    const spot = this.#spotMeant(event);
    const held = this.#held;
    if (!this.#doubleTaps.isSecond(event) || spot?.pile === "stock") return this.#tap(spot, this.#pileAt(this.#pointOf(event)));
    if (held && held.pile !== "F" && hasMove(held)) this.#drop(held, "F" in held.targets ? "F" : Object.keys(held.targets)[0]);
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
  }

  /**
   * The nearest pile, where a column reaches all the way down.
   * @param {{x: number, y: number}} point
   */
  #pileAt({ x, y }) {
    const piles = [...this.#spots.values()].filter(({ card, box }) => !card && box[1] <= y + LEAST_DRAG);
    return piles.findLast(({ box }) => box[0] - 5 <= x && x <= box[0] + box[2] + 5)?.pile ?? "";
  }

  /** @param {Spot | null} held */
  #hold(held) {
    this.#held = held;
    for (const [element, spot] of this.#spots) {
      const effect = spot.card ? undefined : held?.targets[spot.pile];
      const look = effect === undefined ? spot.look : `target ${effect}`;
      element.setAttribute("class", `${spot === held ? "chosen" : look} ${spot.card && "movable"}`);
      const news = effect === undefined ? "" : `It can go here${{ winnable: ", and keeps the win", unwinnable: ", but loses" }[effect] ?? ""}. `;
      element.setAttribute("aria-label", news + spot.spoken);
      if (spot.card) element.setAttribute("aria-pressed", `${spot === held}`);
    }
  }

  /**
   * A move that is not legal is sent too, since the answer says why.
   * @param {Spot} held
   * @param {string} pile
   */
  #drop(held, pile) {
    this.#hold(null);
    if (/^[1-7F]$/.test(pile) && pile !== held.pile) this.#act({ name: "play", value: `${held.card}:${pile}` });
    else this.restore();
  }

  /**
   * @param {Spot | undefined} spot
   * @param {string} nearest
   */
  #tap(spot, nearest) {
    const [held, pile] = [this.#held, spot?.pile ?? nearest];
    const hasOwnMove = spot && hasMove(spot);
    if (held && (pile in held.targets || spot === held || !hasOwnMove)) return this.#drop(held, pile);
    this.#hold(spot?.card && !spot.action ? spot : null);
    if (spot?.action) this.#act(spot.action);
  }

  /** @param {PointerEvent} first */
  #drag(first) {
    this.#isByFinger = first.pointerType === "touch";
    const [spot, start, ending] = [this.#spotMeant(first), this.#pointOf(first), new AbortController()];
    this.#hasDragged = false;
    if (!spot?.card || first.button || !first.isPrimary) return;
    const options = { signal: ending.signal };
    /** @param {PointerEvent} event */
    const offset = (event) => ({ x: this.#pointOf(event).x - start.x, y: this.#pointOf(event).y - start.y });

    addEventListener("pointermove", (event) => {
      const by = offset(event);
      if (!this.#hasDragged && Math.hypot(by.x, by.y) < LEAST_DRAG) return;
      if (!this.#hasDragged) this.#hold(spot);
      this.#hasDragged = true;
      this.#board.carry(this.#sprites, spot.run, by);
    }, options);
    addEventListener("pointerup", (event) => {
      ending.abort();
      const [{ x, y }, [left, top, width, height]] = [offset(event), spot.box];
      const piles = [this.#pileAt({ x: left + width / 2 + x, y: top + height / 2 + y }), this.#pileAt(this.#pointOf(event))];
      if (this.#hasDragged) this.#drop(spot, piles.find((pile) => pile in spot.targets) ?? piles[0]);
      setTimeout(() => (this.#hasDragged = false)); // once any click has been ignored
    }, options);
    addEventListener("pointercancel", () => (ending.abort(), this.#drop(spot, "")), options);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [spot, direction] = [this.#spotOf(event), DIRECTIONS[event.key]];
    if (!spot || event.altKey) return;
    if (direction && !this.#svg.classList.contains("by-pointer")) this.#moveFocus(spot, direction);
    else if (event.key === "Enter" || event.key === " ") this.#tap(spot, "");
    else if (event.key === "Escape" && this.#held) this.#hold(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * To the nearest spot in a direction. A pile counts as just above its first card.
   * @param {Spot} from
   * @param {number[]} direction
   */
  #moveFocus(from, [right, down]) {
    /** @param {Spot} spot */
    const cost = (spot) => {
      const lift = (/** @type {Spot} */ it) => (it.pile && !it.card ? 1 : 0);
      const [x, y] = [spot.box[0] - from.box[0], spot.box[1] - lift(spot) - from.box[1] + lift(from)];
      const [along, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      return along > 0 ? (down ? along + 3 * aside : 3 * along + aside * (aside > 100 ? 4 : 1)) : Infinity;
    };
    const [[element, spot]] = [...this.#spots].sort((one, other) => cost(one[1]) - cost(other[1]) || 0);
    if (cost(spot) === Infinity) return;
    this.#layer.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    element.setAttribute("tabindex", "0");
    element.focus();
  }
}

/** @param {Spot} stock When it is empty, and the waste can be turned over. */
function redealSign({ box: [x, y, width, height] }) {
  const transform = `translate(${x + width / 2} ${y + height / 2})`;
  return svgElement("path", { d: "M14-10A17 17 0 1 0 17 3M15-21V-9H3", transform, "aria-hidden": "true" });
}

/**
 * @param {Spot} spot
 * @param {boolean} canMove Whether cards can be moved on this board, so that any pile may be tapped.
 */
function elementFor({ box: [x, y, width, height], action, card, pile }, canMove) {
  const role = action || canMove ? "button" : "img";
  return svgElement("rect", { x, y, width, height, rx: 4, role, tabindex: -1, "data-pile": pile, "data-card": card });
}
