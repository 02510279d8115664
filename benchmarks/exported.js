// Answers the requests on standard input, a line of JSON each, with the module in the folder given.
// It writes a line for each: the seconds that it took, and the answer in the words of exports.py.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @import { Game, Order, PlayedGame } from "../klondike_solver/exports/klondike.js" */

/** @type {typeof import("../klondike_solver/exports/klondike.js")} */
const { load } = await import(pathToFileURL(`${process.argv[2]}/klondike.js`).href);
const solver = await load();

const ONE = 2 ** 52;
const MOST_HINTS = 2000;

/** @param {PlayedGame} game */
function wordsFor({ columns, stock, waste, foundations, pass, score }) {
  const piles = [...columns.flatMap(({ faceDown, faceUp }) => [faceDown, faceUp]), stock, waste];
  return [score, pass, ...foundations, piles.map((pile) => pile.join("")).join("/")];
}

/**
 * @param {Game} game
 * @param {boolean} fair
 */
function hintOn(game, fair) {
  const hint = solver.hint(game, { fair });
  const figure = "verdict" in hint ? hint.verdict : hint.chance === null ? -1 : hint.chance * ONE;
  return { moves: hint.moves, words: [figure, ...hint.moves, ";"] };
}

/**
 * @param {Game} game
 * @param {boolean} fair
 */
function hintsOf(game, fair) {
  const all = [];
  for (let count = 0; count < MOST_HINTS; count++) {
    const { moves, words } = hintOn(game, fair);
    all.push(...words);
    if (!moves.length) break;
    game = solver.play(game, ...moves);
  }
  return all;
}

/** @param {import("../klondike_solver/exports/klondike.js").Solution} solution */
const solved = ({ verdict, nodes, moves }) => [verdict, nodes, ...moves];

/** @type {Record<string, (game: Game, order: Order) => unknown[]>} */
const CALLS = {
  decide: (game) => [solver.decide(game)],
  quick: (game) => solved(solver.solve(game)),
  short: (game) => solved(solver.solve(game, { short: true })),
  moves: (game) => solver.legalMoves(game).flatMap((move) => [move, ...wordsFor(solver.play(game, move))]),
  hint: (game) => hintOn(game, false).words,
  fair: (game) => hintOn(game, true).words,
  hints: (game) => hintsOf(game, false),
  fairs: (game) => hintsOf(game, true),
  status(game) {
    const { won, stuck, finish } = solver.status(game);
    return [Number(won), Number(stuck), Number(finish !== null), ...(finish ?? [])];
  },
  grade(game) {
    const { verdict, difficulty, hardness, length } = solver.grade(game);
    return difficulty ? [verdict, difficulty, hardness?.toFixed(1), length] : [verdict];
  },
  generate({ draw, passes, worryBack, spaces, build, scoring, goal, maxNodes }, order) {
    const deal = solver.generate({ draw, passes, worryBack, spaces, build, scoring, goal, maxNodes, ...order });
    return deal ? [deal.seed, deal.difficulty, deal.hardness.toFixed(1), deal.length] : ["none"];
  },
};

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const [call, game, order] = JSON.parse(line);
  const start = performance.now();
  let words;
  try {
    words = CALLS[call](game, order);
  } catch (error) {
    words = ["error", /** @type {Error} */ (error).message];
  }
  console.log((performance.now() - start) / 1000, words.join(" "));
}
