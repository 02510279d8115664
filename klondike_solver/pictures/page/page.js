// Steps through pictures that Python has laid out. Each step lists the sprites that it changes.

/** @import { Scene } from "./board.js" */
import { Board, textElement } from "./board.js";
import { Graph } from "./graph.js";

/**
 * @typedef {object} Step
 * @property {number | null} number
 * @property {string} words
 * @property {string} remark
 * @property {{lead: string, text: string, arrow: Record<string, string> | null} | null} mark On the move that comes next.
 * @property {number | null} chance
 * @property {string} chanceText
 * @property {string} ending
 * @property {boolean} showsCaption
 * @property {string} score
 * @property {string} pass
 * @property {Scene} changes
 * @property {Scene} scene All the changes so far, which is worked out here.
 * @typedef {{button: string, opensAt: number, movesBefore: number, triedFrom: number | null, steps: Step[], element?: HTMLElement}} Line
 */

const PLAY_MS = 800;
const CONTROLS = "#buttons button, #lines button, #caption button, #marks button";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const board = new Board(byId("board"));
const graph = new Graph(byId("graph"), (step) => choose(game, step));

const data = byId("data").textContent;
const packed = Uint8Array.from(atob(data), (each) => each.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
/** @type {Line[]} */
const lines = await new Response(unpacked).json();
const placeKey = `klondike ${data.slice(-16)}`; // which holds a checksum of the page's steps

for (const { steps } of lines) {
  /** @type {Scene} */
  let scene = {};
  for (const step of steps) scene = step.scene = { ...scene, ...step.changes };
}

const [game] = lines; // as it was played. Any others are better lines.
const marked = [...game.steps.keys()].filter((step) => game.steps[step].mark);
let line = game;
let at = 0;
let timer = 0;

/** @param {number} wanted */
function show(wanted) {
  at = Math.max(0, Math.min(wanted, line.steps.length - 1));
  const step = line.steps[at];
  /** @param {number} end */
  const numberBy = (end) => line.steps.slice(0, end + 1).findLast((each) => each.number)?.number ?? line.movesBefore;
  board.draw(step.scene);
  board.showArrow(step.mark?.arrow ?? null);
  byId("words").textContent = step.mark?.text ?? `${step.words}.`;
  byId("remark").textContent = step.mark?.lead ?? step.remark;
  byId("try").textContent = line === game ? "Try it" : "My game";
  byId("try").ariaDisabled = `${line === game && !step.mark?.arrow}`;
  byId("ending").textContent = step.ending;
  byId("chance").textContent = step.chanceText;
  graph.moveTo(stepInGame());
  byId("caption").hidden = !step.showsCaption;
  byId("count").textContent = `Move ${numberBy(at)} of ${numberBy(line.steps.length)}`;
  byId("score").textContent = `Score ${step.score}`;
  byId("pass").textContent = `Pass ${step.pass}`;
  slider.valueAsNumber = at;
  slider.setAttribute("aria-valuetext", byId("count").textContent);
  markInList();
  withStorage((storage) => storage.setItem(placeKey, `${lines.indexOf(line)} ${at}`));
}

/**
 * Use the tab's storage, which keeps the place over a reload, unless the reader has forbidden it.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

// The list is one stop for the Tab key. It scrolls by itself, so that the board stays in sight.
function markInList() {
  const list = byId("moves");
  const old = list.querySelector("[aria-current]");
  const button = /** @type {HTMLElement} */ (list.children[at].firstChild);
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", "-1");
  button.setAttribute("aria-current", "step");
  button.tabIndex = 0;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  const top = button.offsetTop - list.scrollTop;
  if (top < 0 || top + 2 * button.offsetHeight > list.clientHeight) {
    list.scrollTop = button.offsetTop - list.clientHeight / 3;
  }
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(playOn, PLAY_MS) : 0;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}

function playOn() {
  show(at + 1);
  if (at === line.steps.length - 1) setPlaying(false);
}

/** @param {number} step */
function goTo(step) {
  setPlaying(false);
  show(step);
}

function togglePlaying() {
  if (!timer && at === line.steps.length - 1) show(0);
  setPlaying(!timer);
}

/**
 * @param {Step} step
 * @param {number} index
 */
function listItem(step, index) {
  const [item, button] = [document.createElement("li"), document.createElement("button")];
  const words = textElement("span", step.words);
  if (step.remark) words.prepend(textElement("b", `${step.remark} `, "remark"));
  if (step.ending) words.append(". ", textElement("b", step.ending));
  button.append(textElement("span", `${step.number ?? ""}`), words);
  button.tabIndex = -1;
  button.onclick = () => {
    goTo(index);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  item.append(button);
  return item;
}

/**
 * @param {Line} chosen
 * @param {number} step
 */
function choose(chosen, step) {
  line = chosen;
  for (const each of lines) each.element?.setAttribute("aria-pressed", `${each === line}`);
  byId("moves").replaceChildren(...line.steps.map(listItem));
  slider.max = `${line.steps.length - 1}`;
  goTo(step);
}

/** The step of the game that is on show, or at which a better line leaves it. */
function stepInGame() {
  return line === game ? at : (line.triedFrom ?? line.opensAt - 1);
}

function toggleTrying() {
  const better = lines.find(({ triedFrom }) => triedFrom === at);
  if (line !== game) choose(game, stepInGame());
  else if (better) choose(better, better.opensAt);
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => goTo(0),
  back: () => goTo(at - 1),
  play: togglePlaying,
  next: () => goTo(at + 1),
  last: () => goTo(Infinity),
  try: toggleTrying,
  "next-mistake": () => marked.length && choose(game, marked.find((step) => step > stepInGame()) ?? marked[0]),
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last", m: "next-mistake" };
/** @type {Record<string, string>} */
const keysInList = { ...keys, ArrowUp: "back", ArrowDown: "next" };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const action = (byId("moves").contains(target) ? keysInList : keys)[event.key];
  const pressesAButton = event.key === " " && target.matches(CONTROLS);
  if (!action || pressesAButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[action]();
}

/**
 * A button that a pointer has pressed must not keep the space bar to itself.
 * @param {MouseEvent} event
 */
function onClick({ detail, target }) {
  if (detail && target instanceof HTMLElement && target.matches(CONTROLS)) target.blur();
}

for (const name of byId("caption").querySelectorAll("button")) {
  name.onclick = name.onpointerenter = () => board.pointTo(Number(name.dataset.card));
}
if (line.steps.length === 1) {
  board.draw(line.steps[0].scene);
} else {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  for (const each of lines.filter(({ button }) => button)) {
    each.element = byId("lines").insertBefore(textElement("button", each.button), byId("try"));
    each.element.onclick = () => choose(each, each.opensAt);
  }
  byId("try").hidden = byId("next-mistake").hidden = !marked.length;
  byId("lines").hidden = !marked.length && !lines.some(({ button }) => button);
  graph.draw(game.steps.map(({ chance, mark }) => ({ chance, mark: mark ? `${mark.lead} ${mark.text}` : "" })));
  slider.oninput = () => goTo(slider.valueAsNumber);
  document.onkeydown = onKey;
  document.onclick = onClick;
  byId("now").hidden = byId("player").hidden = byId("moves").hidden = false;
  const place = withStorage((storage) => storage.getItem(placeKey));
  const [index, step] = place ? place.split(" ").map(Number) : [0, line.opensAt];
  choose(lines[index], step);
}
