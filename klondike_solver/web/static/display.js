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
 * @property {boolean} is_fork
 * @property {string} title
 * @property {string} figures
 * @property {string[]} progress
 * @property {string} standing
 * @property {string} first_cards
 * @property {string} ending
 * @property {boolean} looks
 * @property {Scene} sprites
 * @property {number} top
 * @property {Record<string, number>} named
 * @property {number} height
 * @property {Record<string, string> | null} arrow
 * @property {Spot[]} spots
 * @property {PanelText[]} paragraphs
 * @property {{chance: number, mark: string}[]} graph
 * @property {number} step
 * @property {Record<string, Button[]>} lists
 * @property {boolean} shows_choices
 * @property {Choice | null} picker
 * @property {Button[][]} buttons
 * @property {Action | null} then
 * @property {number} wait_ms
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
  /** @type {Display | null} */
  #display = null;
  #act;
  #pointTo;
  #graph;

  /**
   * @param {Act} act
   * @param {(sprite: number) => void} pointTo
   */
  constructor(act, pointTo) {
    this.#act = act;
    this.#pointTo = pointTo;
    this.#graph = new Graph(byId("graph"), (step) => act({ name: "revisit", value: `${step}` }));
  }

  /** @param {{title: string, figures: string}} game */
  showHeading({ title, figures }) {
    byId("title").textContent = title;
    byId("figures").textContent = figures;
  }

  /** @param {Display} display */
  show(display) {
    const focused = document.activeElement;
    const place = focused instanceof HTMLElement && focused.dataset.place;
    const isPlayingOn = [this.#display, display].every((each) => each?.then?.name === "watch");
    this.#display = display;
    this.showHeading(display);
    byId("progress").replaceChildren(...display.progress.map((text) => textElement("span", text)));
    byId("ending").textContent = byId("board").dataset.ending = display.ending;
    byId("ending").hidden = !display.ending;
    Object.assign(byId("game").dataset, { standing: display.standing, showsChoices: display.shows_choices });
    byId("said").ariaLive = isPlayingOn ? "off" : "polite"; // as it could not be read out in time
    byId("said").replaceChildren(...display.paragraphs.map((each) => this.#paragraph(each)));
    this.#graph.draw(display.graph);
    this.#graph.moveTo(display.step);
    this.#showRows(display.buttons);
    this.#showLists(display.lists);

    // If the words do not fit, those that lead up to a question are the ones to keep in sight.
    const keepsEnd = display.picker && display.paragraphs[0]?.look !== "unknown";
    byId("panel").scrollTop = keepsEnd ? byId("panel").scrollHeight : 0;

    // The buttons are new, so the keyboard's place moves to the one that stands where the last did.
    const heir = place && document.querySelector(`[data-place="${place}"]`);
    if (place) (heir instanceof HTMLElement ? heir : byId("panel")).focus({ preventScroll: true });
  }

  /**
   * A row's elements stay if they can, or a press that began before this display would be lost.
   * @param {Button[][]} rows
   */
  #showRows(rows) {
    const old = [...byId("controls").querySelectorAll(".row")];
    const isSameShape = `${old.map((row) => row.children.length)}` === `${rows.map((row) => row.length)}`;
    for (const row of isSameShape ? [] : old) row.remove();
    for (const [number, buttons] of rows.entries()) {
      const index = rows.length - 1 - number; // from the last row, which lies under the picker
      const row = isSameShape ? old[number] : textElement("div", "", "row");
      for (const [column, each] of buttons.entries()) {
        const element = row.children[column] ?? row.appendChild(document.createElement("button"));
        this.#button(each, `row ${index} ${column}`, /** @type {HTMLButtonElement} */ (element));
      }
      if (!isSameShape) byId("picker")[index ? "before" : "after"](row);
    }
  }

  /**
   * A list keeps its place, unless its current move would be out of sight.
   * @param {Display["lists"]} lists
   */
  #showLists(lists) {
    const { scrollLeft = 0, scrollTop = 0 } = byId("lists").querySelector(".past div") ?? {};
    byId("lists").replaceChildren(...Object.entries(lists).map((each, index) => this.#list(...each, index ? "choices" : "past")));
    byId("lists").querySelector(".past div")?.scrollTo(scrollLeft, scrollTop);
    byId("lists").querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /**
   * Press the button that has this key, and say whether there was one.
   * @param {string} key
   */
  press(key) {
    if (!this.#display) return false;
    const { buttons, paragraphs } = this.#display;
    const pressable = [...buttons.flat(), ...paragraphs.flatMap(({ button }) => button ?? [])];
    const action = pressable.find((each) => each.key.toLowerCase() === key.toLowerCase())?.action;
    if (action) this.#act(action);
    return Boolean(action);
  }

  /** @param {PanelText} paragraph */
  #paragraph({ lead, text, look, button }) {
    const [element, bold] = [textElement("p", "", lead ? "" : look), textElement("b", "", look)];
    bold.append(...coloured(lead));
    element.append(bold, ...this.#withNames(text), button ? this.#button(button, "said") : "");
    return element;
  }

  /**
   * Text in which the name of each card that has a dot is a button.
   * @param {string} text
   */
  #withNames(text) {
    return text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).flatMap((part) => {
      const named = this.#display?.named ?? {};
      if (!Object.hasOwn(named, part)) return coloured(part);
      const name = textElement("button", "", "name");
      name.append(...coloured(part));
      name.onclick = name.onpointerenter = () => this.#pointTo(named[part]);
      return [name];
    });
  }

  /**
   * A list is one stop for the Tab key, and the up and down keys move within it.
   * @param {string} title
   * @param {Button[]} buttons
   * @param {string} look
   */
  #list(title, buttons, look) {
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
    const section = textElement("section", "", look);
    if (buttons.length) section.append(textElement("h2", title), list);
    return section;
  }

  /**
   * One that is disabled can still hold the keyboard's place.
   * @param {Button} button
   * @param {string} place
   */
  #button({ label, action, key, look, spoken }, place, element = document.createElement("button")) {
    if (element.textContent !== label) element.textContent = label;
    element.className = look;
    element.dataset.place = place;
    element.ariaLabel = spoken || null;
    element.ariaKeyShortcuts = key || null;
    element.ariaCurrent = look.includes("current") ? "true" : null;
    element.ariaDisabled = action ? null : "true";
    element.title = key ? `Key: ${key.replace("Arrow", "")}` : spoken;
    element.onclick = () => action && this.#act(action);
    return element;
  }
}
