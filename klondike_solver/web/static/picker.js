// Choosing a card: its rank, and then its suit. The keys for those do the same.
// A card that is greyed out is sent too, since the answer says why it cannot be.

/** @import { Act, Choice } from "./display.js" */
import { textElement } from "../../pictures/page/board.js";
import { byId } from "./display.js";

const RANKS = [..."A23456789TJQK?"];
const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king unseen".split(" ");
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };

export class Picker {
  /** @type {Choice | null} */
  #choice = null;
  /** @type {Record<string, HTMLButtonElement>} By its letter. */
  #buttons = {};
  #rank = "";
  #act;

  /** @param {Act} act */
  constructor(act) {
    this.#act = act;
    for (const [index, rank] of RANKS.entries()) this.#add("ranks", rank, rank.replace("T", "10"), RANK_NAMES[index]);
    for (const [suit, [symbol, name]] of Object.entries(SUITS)) this.#add("suits", suit, symbol, name);
  }

  /** @type {(row: string, letter: string, label: string, spoken: string) => void} */
  #add(row, letter, label, spoken) {
    const button = byId(row).appendChild(textElement("button", label, "♦♥".includes(label) ? "red" : ""));
    Object.assign(button, { ariaLabel: spoken, value: letter, onclick: () => this.press(letter) });
    this.#buttons[letter] = button;
  }

  /** @param {Choice | null} choice */
  show(choice) {
    this.#choice = choice;
    byId("picker").hidden = !choice;
    byId("prompt").textContent = choice?.prompt ?? "";
    this.#choose(choice?.cards.some((card) => card[0] === this.#rank) ? this.#rank : "");
  }

  /** @param {string} rank */
  #choose(rank) {
    this.#rank = rank;
    for (const [letter, button] of Object.entries(this.#buttons)) {
      const start = letter in SUITS ? rank + letter : letter;
      button.ariaDisabled = letter in SUITS && !rank ? "true" : null;
      const isOffered = Boolean(this.#choice?.cards.some((card) => card.startsWith(start)));
      button.classList.toggle("greyed", !isOffered);
      button.title = isOffered || button.ariaDisabled ? "" : "Not available";
      if (!(letter in SUITS)) button.ariaPressed = `${letter === rank}`;
    }
  }

  /**
   * Take a rank or a suit, and say whether the key was one.
   * @param {string} key
   */
  press(key) {
    const letter = key.toUpperCase().replace(/^[01]$/, "T");
    if (!this.#choice || !Object.hasOwn(this.#buttons, letter)) return false;
    if (letter in SUITS && !this.#rank) return true;
    const { action } = this.#choice;
    const card = letter === "?" ? "??" : letter in SUITS && this.#rank + letter;
    if (card) this.#act({ ...action, value: action.value + card });
    this.#choose(card ? "" : letter);
    return true;
  }
}
