// The app: which screen is on show, the page's address, and each tap on its way to Python and back.

/** @import { Answer } from "./python.js" */
/** @import { Action, Display } from "./display.js" */
/** @import { Saved } from "./saved.js" */
import { DoubleTaps } from "./double_taps.js";
import { difficulty, listEarlier, makeNextGameFair, requestFor, requestForFile } from "./form.js";
import { Picker } from "./picker.js";
import { isServed, loading } from "./python.js";
import { savedBoard, savedGames, saveGame } from "./saved.js";
import { CardTable } from "./card_table.js";
import { byId, inputById, Panel } from "./display.js";
import { cancel, isWorking, submit } from "./work.js";

const DOUBLE_TAP_MS = 350;
const SCREENS = ["coach", "analysis"];
const upright = matchMedia("(orientation: portrait)");

const table = new CardTable(act);
const panel = new Panel(act, (sprite) => table.pointTo(sprite));
const picker = new Picker(act);
const doubleTaps = new DoubleTaps(DOUBLE_TAP_MS);
/** @type {Display | null} */
let display = null;
let id = ""; // of the game, among those that are saved
let timer = 0;
/** @type {string | null} Of the button that was tapped last. */
let lastLabel = null;

const newId = () => `${Date.now()} ${Math.random()}`;

/** @param {string} cause */
function complain(cause) {
  byId("trouble").hidden = !cause;
  byId("cause").textContent = cause && `${cause[0].toUpperCase()}${cause.slice(1)}${/[.?]$/.test(cause) ? "" : "."}`;
}

/** @param {boolean} isShown Or else the form is. */
function showGame(isShown) {
  byId("game").hidden = !isShown;
  byId("start").hidden = isShown;
}

/** After a request that has come to nothing. */
function restore() {
  table.restore();
  showGame(Boolean(display));
}

function stop() {
  clearTimeout(timer);
  cancel();
  complain("");
  keepOpening(null);
}

/**
 * A game that is being opened has no address yet. So its request is kept for after a reload.
 * @param {object | null} request
 */
function keepOpening(request) {
  if (request || history.state) history.replaceState(request && { request }, "");
}

/**
 * @param {string} screen
 * @param {Display | null} shown Or else the form is.
 */
function setScreen(screen, shown) {
  const isNewPage = !display !== !shown;
  display = shown;
  document.body.dataset.screen = screen;
  for (const name of SCREENS) byId(`to-${name}`).ariaCurrent = name === screen ? "page" : null;
  byId("new").hidden = byId("share").hidden = !display;
  showGame(Boolean(display));
  if (isNewPage) byId(display ? "panel" : `to-${screen}`).focus();
  if (!display) listEarlier(screen, (saved) => resume(saved));
}

/**
 * @param {Answer} answer
 * @param {boolean} isNewEntry In the browser's history.
 */
function show({ display: next, error = "", notices = [] }, isNewEntry) {
  complain(error);
  if (!next) return restore();
  const isAnotherGame = next.is_fork || (display && next.screen !== display.screen);
  if (isAnotherGame && !isNewEntry) [id, isNewEntry] = [newId(), true];
  next.paragraphs.unshift(...notices.map((text) => ({ lead: "", text, look: "unknown", button: null })));
  setScreen(next.screen, next);
  table.show(next);
  picker.show(next.picker);
  panel.show(next);
  const { screen, game, title, figures, standing, first_cards, sprites, top, height } = next;
  saveGame({ id, screen, game, title, figures, standing, first_cards, time: Date.now() }, { sprites, top, height });
  remember(next.game, isNewEntry || next.is_branch);
  const { then } = next;
  if (then && !isWorking() && !notices.length) timer = setTimeout(() => act(then, true), then.busy ? 0 : next.wait_ms);
}

/**
 * Browsers refuse to change the address very often, as when a key is held down.
 * @param {string} hash
 * @param {boolean} isNewEntry
 */
function remember(hash, isNewEntry) {
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${hash}`);
  } catch {
    // The game has been saved, and the next tap will try again.
  }
}

/** @param {Action} action */
function act({ name, value, busy }, isIdle = false) {
  if (name === "new") return showForm(`${display?.screen}`);
  if (name === "deal") return open({ game: display?.game, action: name, value: difficulty() });
  clearTimeout(timer);
  const request = () => ({ game: display?.game, notes: display?.notes, action: name, value, is_upright: upright.matches });
  submit({ request, busy, isIdle, done: (answer) => show(answer, false) });
}

/** @param {object} request */
function open(request, savedId = newId(), isNewEntry = true) {
  stop();
  /** @param {Answer} answer */
  function done(answer) {
    keepOpening(null);
    if (answer.display) {
      id = savedId;
      makeNextGameFair();
    }
    show(answer, isNewEntry);
  }
  submit({ request: () => ({ ...request, is_upright: upright.matches }), busy: "Opening the game", done });
}

/** @param {object} request For a game from the form. */
function openNew(request) {
  open(request);
  keepOpening(request);
}

/**
 * Open a saved game. If Python is not ready, the board is shown as it was left.
 * @param {Saved} saved
 */
function resume(saved, isNewEntry = true) {
  const board = loading && savedBoard(saved.id);
  if (board && isNewEntry) remember(saved.game, true);
  open({ game: saved.game, action: "show" }, saved.id, isNewEntry && !board);
  if (!board) return;
  setScreen(saved.screen, null);
  showGame(true);
  table.showPicture(board);
  panel.showHeading(saved);
}

/** @param {string} screen */
function showForm(screen) {
  stop();
  setScreen(screen, null);
  remember(screen, true);
}

// An address from a friend is a game of its own, so it never replaces one that is saved.
function followAddress() {
  const hash = location.hash.slice(1) || savedGames()[0]?.game || SCREENS[0];
  const known = savedGames().find(({ game }) => game === hash);
  const opening = history.state?.request;
  stop();
  setScreen(SCREENS.includes(hash) ? hash : (known?.screen ?? SCREENS[0]), null);
  if (SCREENS.includes(hash)) remember(hash, false);
  if (opening) return openNew(opening);
  if (SCREENS.includes(hash)) return;
  if (known) resume(known, false);
  else open({ game: hash, action: "show" }, newId(), false);
  showGame(true); // even an empty table, as the form would suggest that the game had gone
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file) await requestForFile(file).then(openNew, () => complain("that is not a file that can be read"));
  inputById("file").value = "";
}

function share() {
  inputById("address").value = new URL(`#${display?.game}`, location.href).href;
  const spoiler = display?.looks ? "They will see its hidden cards too, unless you first press Hide cards." : "";
  byId("spoiler").textContent = spoiler;
  byId("reach").hidden = !isServed;
  byId("copy").hidden = !navigator.clipboard;
  byId("copy").textContent = "Copy";
  /** @type {HTMLDialogElement} */ (byId("sharing")).showModal();
  inputById("address").select();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (altKey || document.querySelector("dialog[open]")) return;
  const isUndo = key === "z" && (ctrlKey || metaKey); // for the board, where the arrow keys move about
  if (isUndo && display && panel.press("ArrowLeft")) event.preventDefault();
  if (ctrlKey || metaKey) return;
  if (key === "Escape" && !(byId("work").hidden && byId("trouble").hidden)) byId("cancel").click();
  else if (display && (picker.press(key) || panel.press(key))) event.preventDefault();
}

/**
 * Ignore the second of two quick taps on the coach's screen, or on a button that the first has changed.
 * @param {MouseEvent} event
 */
function countDoubleTapOnce(event) {
  const label = event.target instanceof HTMLButtonElement ? event.target.textContent : null;
  if (!doubleTaps.isSecond(event)) {
    lastLabel = label;
    return;
  }
  if (display?.screen !== "coach" && (label === null || label === lastLabel)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const screen of SCREENS) {
  byId(`to-${screen}`).onclick = () => {
    const latest = savedGames().find((each) => each.screen === screen);
    if (latest && display?.screen !== screen) resume(latest);
    else if (display?.screen !== screen) showForm(screen);
  };
}
byId("form").onsubmit = (event) => (event.preventDefault(), openNew(requestFor(`${document.body.dataset.screen}`)));
byId("file").onchange = () => openFile(inputById("file").files?.[0]);
byId("new").onclick = () => showForm(`${display?.screen}`);
byId("share").onclick = share;
byId("copy").onclick = () =>
  navigator.clipboard.writeText(inputById("address").value).then(() => (byId("copy").textContent = "Copied"));
byId("cancel").onclick = byId("dismiss").onclick = () => (stop(), restore());
document.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
document.ondrop = (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
};
document.onkeydown = onKey;
addEventListener("click", countDoubleTapOnce, { capture: true });
onpopstate = followAddress;
followAddress();
dispatchEvent(new Event("started"));
