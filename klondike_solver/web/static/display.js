// What a screen shows, as screens/display.py describes it, and the words and buttons among that.

/** @import { Scene } from "../../pictures/page/board.js" */
import { textElement } from "../../pictures/page/board.js";
import { Graph } from "../../pictures/page/graph.js";

/**
 * @typedef {{name: string, value?: string, busy?: string}} Action
 * @typedef {(action: Action) => void} Act
 * @typedef {{label: string, action: Action | null, key: string, look: string, spoken: string}} Button
 * @typedef {{lead: string, text: string, look: string, button: Button | null}} PanelText
 * @typedef {{prompt: string, cards: string[], action: Action}} Choice
 * @typedef {object} Spot
 * @property {[number, number, number, number]} box
 * @property {string} spoken
 * @property {string} pile
 * @property {Action | null} action
 * @property {string} card
 * @property {number[]} run
 * @property {Record<string, string>} targets
 * @property {string} look
 * @typedef {object} Display
 * @property {string} screen
 * @property {string} game
 * @property {object} notes
 * @property {boolean} is_branch
 * @property {string} title
 * @property {string} figures
 * @property {string[]} progress
 * @property {string} standing
 * @property {string} first_cards
 * @property {string} ending
 * @property {Scene} sprites
 * @property {number} height
 * @property {Record<string, string> | null} arrow
 * @property {Spot[]} spots
 * @property {PanelText[]} paragraphs
 * @property {{chance: number, remark: string}[]} graph
 * @property {number} step
 * @property {Record<string, Button[]>} lists
 * @property {Choice | null} picker
 * @property {Button[][]} buttons
 * @property {Action | null} then
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Text in which each red card is red.
 * @param {string} text
 */
export const coloured = (text) =>
  text.split(/((?:10|[2-9AJQK])[♦♥])/).map((part, index) => (index % 2 ? textElement("span", part, "red") : part));

export class Panel {
  /** @type {Button[]} */
  #buttons = [];
  #act;
  #graph;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    this.#graph = new Graph(byId("graph"), (step) => act({ name: "go", value: `${step}` }));
  }

  /** @param {Display} display */
  show(display) {
    const focused = document.activeElement;
    const place = focused instanceof HTMLElement && focused.dataset.place;
    byId("title").textContent = display.title;
    byId("figures").textContent = display.figures;
    byId("progress").replaceChildren(...display.progress.map((text) => textElement("span", text)));
    byId("ending").textContent = byId("board").dataset.ending = display.ending;
    byId("ending").hidden = !display.ending;
    byId("game").dataset.standing = display.standing;
    byId("said").replaceChildren(...display.paragraphs.map((each) => this.#paragraph(each)));
    this.#graph.draw(display.graph);
    this.#graph.moveTo(display.step);
    byId("lists").replaceChildren(...Object.entries(display.lists).flatMap((each) => this.#list(...each)));
    const current = /** @type {HTMLElement | null} */ (byId("lists").querySelector(".current"));
    const list = current?.parentElement;
    list?.scrollTo(Number(current?.offsetLeft) - list.clientWidth / 2, Number(current?.offsetTop) - list.clientHeight / 2);

    for (const old of byId("controls").querySelectorAll(".row")) old.remove();
    for (const [number, buttons] of display.buttons.entries()) {
      const index = display.buttons.length - 1 - number; // from the last row, which lies under the picker
      const row = textElement("div", "", "row");
      row.append(...buttons.map((each, column) => this.#button(each, `row ${index} ${column}`)));
      byId("picker")[index ? "before" : "after"](row);
    }
    // If the words do not fit, those that lead up to a question are the ones to keep in sight.
    const keepsEnd = display.picker && display.paragraphs[0]?.look !== "unknown";
    byId("panel").scrollTop = keepsEnd ? byId("panel").scrollHeight : 0;
    this.#buttons = [...display.buttons.flat(), ...display.paragraphs.flatMap(({ button }) => button ?? [])];

    // The buttons are new, so the keyboard's place moves to the one that stands where the last did.
    const heir = place && document.querySelector(`[data-place="${place}"]`);
    if (place) (heir instanceof HTMLElement ? heir : byId("panel")).focus({ preventScroll: true });
  }

  /**
   * Press the button that has this key, and say whether there was one.
   * @param {string} key
   */
  press(key) {
    const action = this.#buttons.find((each) => each.key === key)?.action;
    if (action) this.#act(action);
    return Boolean(action);
  }

  /** @param {PanelText} paragraph */
  #paragraph({ lead, text, look, button }) {
    const [element, bold] = [textElement("p", "", lead ? "" : look), textElement("b", "", look)];
    bold.append(...coloured(lead));
    element.append(bold, ...coloured(text), button ? this.#button(button, "said") : "");
    return element;
  }

  /**
   * A list is one stop for the Tab key, and the up and down keys move within it.
   * @param {string} title
   * @param {Button[]} buttons
   */
  #list(title, buttons) {
    const list = Object.assign(document.createElement("div"), { role: "group", ariaLabel: title });
    const stop = Math.max(0, buttons.findIndex(({ look }) => look.includes("current")));
    for (const [index, each] of buttons.entries()) {
      list.appendChild(this.#button(each, `${title} ${index}`)).tabIndex = index === stop ? 0 : -1;
    }
    list.onkeydown = (event) => {
      const { previousElementSibling: ArrowUp, nextElementSibling: ArrowDown } = /** @type {Element} */ (event.target);
      const next = { ArrowUp, ArrowDown }[event.key];
      if (!(next instanceof HTMLElement)) return;
      event.preventDefault();
      next.focus();
    };
    return buttons.length ? [textElement("h2", title), list] : [];
  }

  /**
   * One that is disabled can still hold the keyboard's place.
   * @param {Button} button
   * @param {string} place
   */
  #button({ label, action, key, look, spoken }, place) {
    const element = textElement("button", label, look);
    element.dataset.place = place;
    element.ariaLabel = spoken || null;
    element.ariaKeyShortcuts = key || null;
    element.ariaCurrent = look.includes("current") ? "true" : null;
    element.ariaDisabled = action ? null : "true";
    element.title = key && `Key: ${key.replace("Arrow", "")}`;
    element.onclick = () => action && this.#act(action);
    return element;
  }
}
