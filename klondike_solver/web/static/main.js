// The app: which screen is on show, the page's address, and each tap on its way to Python and back.

/** @import { Answer } from "./python.js" */
/** @import { Action, Display } from "./display.js" */
import { countDoubleTapsOnce } from "./double_taps.js";
import { listEarlier, requestFor, requestForFile } from "./form.js";
import { Picker } from "./picker.js";
import { savedGames, saveGame, store, stored } from "./saved.js";
import { CardTable } from "./card_table.js";
import { byId, inputById, Panel } from "./display.js";
import { cancel, isWorking, submit } from "./work.js";

const WATCH_MS = 650;
const SCREENS = ["coach", "analysis"];
const SWITCHES = ["shows_cards", "shows_verdicts"];

const [table, panel, picker] = [new CardTable(act), new Panel(act), new Picker(act)];
/** @type {Display | null} */
let display = null;
let id = ""; // of the game, among those that are saved
let timer = 0;

const newId = () => `${Date.now()} ${Math.random()}`;
const switches = () => Object.fromEntries(SWITCHES.map((name) => [name, inputById(name).checked]));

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
  if (!display) listEarlier(screen, (saved) => open({ game: saved.game, action: "show" }, saved.id));
}

/**
 * @param {Answer} answer
 * @param {boolean} isNewEntry In the browser's history.
 */
function show({ display: next, error = "", notices = [] }, isNewEntry) {
  complain(error);
  if (!next) return restore();
  if (display && next.screen !== display.screen && !isNewEntry) [id, isNewEntry] = [newId(), true];
  next.paragraphs.unshift(...notices.map((text) => ({ lead: "", text, look: "unknown", button: null })));
  setScreen(next.screen, next);
  table.show(next);
  picker.show(next.picker);
  panel.show(next);
  const { screen, game, title, figures, standing, first_cards } = next;
  saveGame({ id, screen, game, title, figures, standing, first_cards, time: Date.now() });
  remember(next.game, isNewEntry || next.is_branch);
  const { then } = next;
  if (then && !isWorking() && !notices.length) timer = setTimeout(() => act(then, true), then.busy ? 0 : WATCH_MS);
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
  clearTimeout(timer);
  const request = () => ({ game: display?.game, notes: display?.notes, action: name, value, ...switches() });
  submit({ request, busy, isIdle, done: (answer) => show(answer, false) });
}

/** @param {object} request */
function open(request, savedId = newId(), isNewEntry = true) {
  stop();
  /** @param {Answer} answer */
  function done(answer) {
    if (answer.display) id = savedId;
    show(answer, isNewEntry);
  }
  submit({ request: () => ({ ...request, ...switches() }), busy: "Opening the game", done });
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
  stop();
  setScreen(SCREENS.includes(hash) ? hash : (known?.screen ?? SCREENS[0]), null);
  if (SCREENS.includes(hash)) return remember(hash, false);
  open({ game: hash, action: "show" }, known?.id, false);
  showGame(true); // an empty table, as the form would suggest that the game had gone
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file) await requestForFile(file).then(open, () => complain("that is not a file that can be read"));
  inputById("file").value = "";
}

function share() {
  const isServed = !document.documentElement.dataset.pyodide;
  inputById("address").value = new URL(`#${display?.game}`, location.href).href;
  byId("reach").hidden = !isServed;
  byId("copy").hidden = !navigator.clipboard;
  byId("copy").textContent = "Copy";
  /** @type {HTMLDialogElement} */ (byId("sharing")).showModal();
  inputById("address").select();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey || byId("sharing").hasAttribute("open")) return;
  if (key === "Escape" && !(byId("work").hidden && byId("trouble").hidden)) byId("cancel").click();
  else if (display && (picker.press(key) || panel.press(key))) event.preventDefault();
}

for (const screen of SCREENS) {
  byId(`to-${screen}`).onclick = () => {
    const latest = savedGames().find((each) => each.screen === screen);
    if (latest && display?.screen !== screen) open({ game: latest.game, action: "show" }, latest.id);
    else if (display?.screen !== screen) showForm(screen);
  };
}
for (const name of SWITCHES) {
  inputById(name).checked = stored(name) ?? true;
  byId(name).onchange = () => {
    store(name, inputById(name).checked);
    if (!display) return;
    stop();
    act({ name: "show" });
  };
}
byId("form").onsubmit = (event) => (event.preventDefault(), open(requestFor(`${document.body.dataset.screen}`)));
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
countDoubleTapsOnce(() => display?.screen === "coach");
onpopstate = followAddress;
followAddress();
