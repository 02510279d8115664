// A game of Klondike with no rule of its own: it asks klondike.js. Written by klondike-solver.

/** @import { Difficulty, Grade, Move, PlayedGame } from "./klondike.js" */

import { load } from "./klondike.js";

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANKS = "A23456789TJQK";
const FINISH_MS = 80; // between the moves of a game that finishes by itself

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const say = (/** @type {string} */ text) => void (byId("message").textContent = text);

const solver = await load().catch((error) => (say(error.message), Promise.reject(error)));

/** @type {{game: PlayedGame, moves: number}[]} The deal, and the game after each move. */
let history = [];
/** @type {Grade & {seed: number}} */
let deal;
/** @type {Move[]} The moves of the card that has been picked up. */
let choices = [];
/** @type {Move[]} The hint that is on show. */
let hinted = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let finishing;

const now = () => history[history.length - 1];

/** @param {number} seed The first to try. */
function newDeal(seed) {
  const draw = Number(byId("draw").value);
  const found = solver.generate({ draw, difficulty: /** @type {Difficulty} */ (byId("difficulty").value), seed });
  if (!found) return say("No such deal was found. Try again.");
  const game = solver.play({ deck: found.deck, draw });
  deal = { ...solver.grade(game), seed: found.seed };
  history = [{ game, moves: 0 }];
  changed("This deal can be won. Tap a card to move it.");
}

/** @param {Move[]} moves */
function play(...moves) {
  for (const move of moves) {
    history.push({ game: solver.play(now().game, move), moves: now().moves + (move === "redeal" ? 0 : 1) });
  }
  changed();
}

/** Draw the game, say how it stands, and finish it if nothing is left to decide. */
function changed(news = "", mayFinish = true) {
  clearTimeout(finishing);
  choices = [];
  hinted = [];
  const { won, stuck, finish } = solver.status(now().game);
  if (won) say(`You won, in ${now().moves} moves. Par is ${deal.length}.`);
  else if (finish && mayFinish) finishWith(finish);
  else say(stuck ? "There are no more moves." : news);
  byId("hint").disabled = won;
  draw();
}

/** @param {Move[]} moves */
function finishWith([move]) {
  say("Finishing.");
  finishing = setTimeout(() => play(move), FINISH_MS);
}

function hint() {
  if (hinted.length) return play(...hinted);
  const { game } = now();
  let remark;
  if (byId("fair").checked) {
    const { moves, chance } = solver.hint(game, { fair: true });
    hinted = moves;
    remark = chance === null ? "" : `Your chance to win: ${Math.floor(100 * chance)}%.`;
  } else {
    const { moves, verdict } = solver.hint(game);
    hinted = moves;
    remark = verdict === "winnable" ? "This keeps the win." : "The game can no longer be won.";
  }
  choices = [];
  say(hinted.length ? `${inWords(hinted)} ${remark}` : "No useful move is left.");
  draw();
}

/** @param {Move[]} moves */
function inWords(moves) {
  const [card, place] = moves[moves.length - 1].split(":");
  const taps = moves.length - (place ? 1 : 0);
  const stock = `Tap the stock ${taps === 1 ? "once" : `${taps} times`}.`;
  if (!place) return stock;
  return `${taps ? stock : ""} Move the ${nameOf(card)} ${place === "F" ? "home" : `to column ${place}`}.`;
}

function undo() {
  history.pop();
  changed("", false);
}

function undoToWinnable() {
  const length = history.length;
  while (solver.decide(now().game) !== "winnable") history.pop();
  changed(history.length < length ? "From here the game can be won." : "The game can still be won.", false);
}

/**
 * Put down the card that is held, or else move or pick up the one that is tapped.
 * @param {string} place A column's number, "F", "stock" or "waste".
 * @param {string} [card]
 */
function tap(place, card) {
  const chosen = choices.find((move) => move.endsWith(`:${place}`));
  if (chosen) return play(chosen);
  const legal = solver.legalMoves(now().game);
  choices = legal.filter((move) => (place === "stock" ? !move.includes(":") : move.startsWith(`${card}:`)));
  if (choices.length === 1 && place !== "F") return play(choices[0]);
  hinted = [];
  say(choices.length ? "Tap where it should go." : "");
  draw();
}

/** @param {string} card */
function nameOf(card) {
  return card[0].replace("T", "10") + SUITS[card[1]];
}

/**
 * A pile of buttons: the backs of some cards, and then some faces.
 * @param {string} place
 * @param {number} backs
 * @param {string[]} faces
 */
function pile(place, backs, faces, sign = "") {
  const shown = [...choices, ...hinted];
  const isTarget = shown.some((move) => move.endsWith(`:${place}`) || (place === "stock" && !move.includes(":")));
  const cards = [...Array(backs).fill(""), ...faces];
  const element = Object.assign(document.createElement("div"), { className: "pile" });
  for (const [depth, card] of (cards.length ? cards : [""]).entries()) {
    const button = element.appendChild(document.createElement("button"));
    button.className = `card ${card ? "" : backs ? "back" : "space"} ${/[DH]$/.test(card) ? "red" : ""}`;
    button.textContent = card ? nameOf(card) : backs ? "" : sign;
    button.ariaLabel = `${card ? nameOf(card) : backs ? "face down" : "empty"}, ${place.replace(/^\d/, "column $&").replace("F", "foundation")}`;
    const isMoving = shown.some((move) => move.startsWith(`${card}:`));
    button.classList.toggle("lit", isMoving || (isTarget && depth >= cards.length - 1));
    button.onclick = () => tap(place, card);
  }
  return element;
}

function draw() {
  const { columns, stock, waste, foundations, score } = now().game;
  const homes = Object.entries(SUITS).map(([suit, sign], index) => {
    const height = foundations[index];
    return pile("F", 0, height ? [RANKS[height - 1] + suit] : [], sign);
  });
  byId("table").replaceChildren(
    pile("stock", Math.min(stock.length, 1), [], "↻"),
    pile("waste", 0, waste.slice(-1)),
    document.createElement("div"),
    ...homes,
    ...columns.map(({ faceDown, faceUp }, index) => pile(String(index + 1), faceDown.length, faceUp)),
  );
  byId("figures").textContent =
    `Deal ${deal.seed} · ${deal.difficulty}, hardness ${deal.hardness} · Score ${score} · Moves ${now().moves} · Par ${deal.length}`;
  byId("hint").textContent = hinted.length ? "Play the hint" : "Hint";
  byId("undo").disabled = byId("back").disabled = history.length === 1;
}

const anySeed = () => Math.floor(Math.random() * 1e9);
byId("new").onclick = () => newDeal(anySeed());
byId("hint").onclick = hint;
byId("undo").onclick = undo;
byId("back").onclick = undoToWinnable;
newDeal(Number(new URLSearchParams(location.search).get("seed") ?? anySeed()));
