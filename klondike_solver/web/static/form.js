// The form for a new game, which is on show before Python is ready.

/** @import { Saved } from "./saved.js" */
import { textElement } from "../../pictures/page/board.js";
import { savedGames, store, stored } from "./saved.js";
import { byId, coloured } from "./display.js";

const MOST_BYTES = 1_000_000;
const LATEST_GAMES = 2; // that are listed above the form. Older ones are a tap away.
const REMEMBERED = ["draw", "passes", "scoring", "difficulty", "shuffle", "undo", "auto_home"]; // none is folded away

const form = /** @type {HTMLFormElement} */ (byId("form"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string} name */
const valueOf = (name) => (field(name).type === "checkbox" ? field(name).checked : field(name).value.trim());

/** @param {string} name */
const numberOf = (name) => (/^-?\d+$/.test(`${valueOf(name)}`) ? Number(valueOf(name)) : valueOf(name) || undefined);

/** @param {string} action */
function choicesFor(action) {
  const rules = {
    ...Object.fromEntries(["draw", "passes", "scoring", "spaces", "build"].map((name) => [name, numberOf(name)])),
    worry_back: { yes: true, no: false }[`${valueOf("worry_back")}`],
    goal: valueOf("goal") || undefined,
  };
  const hasOwnRules = ["text", "file"].includes(action) && !(valueOf("analysis") === "text" && valueOf("overrides"));
  const numbers = { coach: ["max_moves"], "set-up": ["max_moves", "pass_number", "score"] }[action] ?? [];
  return {
    rules: hasOwnRules ? {} : rules,
    undo: valueOf("undo"),
    auto_home: valueOf("auto_home"),
    best_score: valueOf("best_score"),
    ...Object.fromEntries(numbers.map((name) => [name, numberOf(name)])),
  };
}

export const difficulty = () => field("difficulty").value;

/** Seeing the hidden cards is a choice for one game. */
export function makeNextGameFair() {
  field("looks").checked = false;
}

/**
 * The request that opens the game that the form describes.
 * @param {string} screen
 */
export function requestFor(screen) {
  store("form", Object.fromEntries(REMEMBERED.map((name) => [name, valueOf(name)])));
  const action = `${valueOf(screen)}`;
  const value = { seed: field("seed").value, text: field("text").value }[action];
  const shuffle = valueOf("shuffle");
  return { action, value, shuffle, difficulty: difficulty() || null, looks: valueOf("looks"), choices: choicesFor(action) };
}

/**
 * Python reads the bytes, as it does those of any file. One over the limit is enough to refuse it.
 * @param {File} file
 */
export async function requestForFile(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer());
  const value = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { action: "file", value, looks: valueOf("looks"), choices: choicesFor("file") };
}

/**
 * @param {string} screen
 * @param {(saved: Saved) => void} resume
 */
export function listEarlier(screen, resume) {
  const buttons = savedGames().filter((each) => each.screen === screen).map((saved) => {
    const button = Object.assign(textElement("button", ""), { type: "button", onclick: () => resume(saved) });
    if (saved.standing) button.append(textElement("b", saved.standing, `standing ${saved.standing.replace(" ", "-")}`));
    button.append(...coloured([saved.title, saved.first_cards].filter(Boolean).join(" · ")));
    const time = new Date(saved.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    button.append(textElement("small", `${time} · ${saved.figures}`));
    return button;
  });
  byId("earlier").hidden = !buttons.length;
  byId("older").hidden = buttons.length <= LATEST_GAMES;
  byId("latest").replaceChildren(...buttons.slice(0, LATEST_GAMES));
  byId("older").onclick = () => {
    byId("latest").replaceChildren(...buttons);
    byId("older").hidden = true;
    buttons[LATEST_GAMES].focus();
  };
  byId("start").scrollTop = 0;
}

for (const [name, value] of Object.entries(stored("form") ?? { draw: "3" })) {
  if (REMEMBERED.includes(name)) Object.assign(field(name), typeof value === "boolean" ? { checked: value } : { value });
}
