// The Klondike solver, for a page, a worker or Node. Written by klondike-solver.
// This file turns a game into bytes and the answer back. All the rules are in klondike.wasm.

/** @import { Card, Cards, Deal, Game, GameUnderWay, Options, Solver, Verdict } from "./klondike.js" */

/**
 * What klondike.wasm says of itself. A record is given as the offset of each field.
 * @typedef {object} Layout
 * @property {Record<string, number>} game
 * @property {Record<string, number>} answer
 * @property {number} pileSize
 * @property {number} fixedSize
 * @property {Record<string, number>} cards The number for each spelling, in capitals.
 * @property {string[]} names
 * @property {string[]} piles
 * @property {string[]} faults
 * @property {Verdict[]} verdicts
 */

const MEBIBYTE = 1 << 20;
const PAGE = 1 << 16;
const MOST = 2 ** 31 - 1;
const [STACK_TOP, DECK, GAME, ANSWER, BLOCK] = [4, 4, 5, 6, 8].map((pages) => pages * PAGE);
const SETTINGS = ["draw", "passes", "worryBack", "maxNodes"];
const DEAL_KEYS = ["deck", ...SETTINGS];
const GAME_KEYS = ["columns", "stock", "waste", "foundations", "pass", ...SETTINGS];

/** @param {NonNullable<Options["wasm"]>} wasm */
async function bytesOf(wasm) {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return wasm;
  if (String(wasm).startsWith("file:")) {
    const files = "node:fs/promises";
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(new URL(wasm));
  }
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`${wasm} cannot be fetched: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {unknown} value */
const shown = (value) => (typeof value === "string" ? JSON.stringify(value.slice(0, 30)) : String(value));

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 */
function whole(name, value, least, most = MOST) {
  if (typeof value === "number" && Number.isInteger(value) && least <= value && value <= most) return value;
  const range = `from ${least} ${most === MOST || most === Infinity ? "up" : `to ${most}`}`;
  throw new Error(`${name} must be a whole number ${range}, not ${shown(value)}`);
}

/**
 * A misspelt key would give a verdict on some other game.
 * @param {string} name
 * @param {unknown} object
 * @param {string[]} keys
 */
function checkKeys(name, object, keys) {
  if (!object || typeof object !== "object" || Array.isArray(object)) {
    throw new Error(`${name} must be an object, which takes ${keys.join(", ")}`);
  }
  for (const key in object) {
    if (!keys.includes(key)) throw new Error(`${name} has no ${shown(key)}; it takes ${keys.join(", ")}`);
  }
}

/**
 * @param {string} place
 * @param {Cards | undefined} cards
 * @returns {ArrayLike<Card>}
 */
function listOf(place, cards) {
  if (typeof cards === "string") return cards.match(/[^\s,]+/g) ?? [];
  if (cards === undefined || Number.isInteger(cards?.length)) return cards ?? [];
  throw new Error(`${place}: a list of cards is needed, not ${shown(cards)}`);
}

/**
 * @param {Options} options
 * @returns {Promise<Solver>}
 */
export async function load(options = {}) {
  checkKeys("load", options, ["wasm", "memory"]);
  const { wasm = new URL("klondike.wasm", import.meta.url), memory: mebibytes = 64 } = options;
  const module = await WebAssembly.compile(await bytesOf(wasm));
  /** @type {Layout} */
  const layout = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(module, "layout")[0]));
  const size = layout.fixedSize + whole("memory", mebibytes, 1, 1024) * MEBIBYTE;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((BLOCK + size) / PAGE) });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP);
  const { exports } = await WebAssembly.instantiate(module, { env: { __linear_memory: memory, __stack_pointer: stack } });
  const kernel = /** @type {Record<string, (...numbers: (number | bigint)[]) => bigint>} */ (exports);
  const [bytes, view] = [new Int8Array(memory.buffer), new DataView(memory.buffer)];
  const numbers = new Map(Object.entries(layout.cards));
  const wideSize = BigInt(size);

  /** @type {(field: string, value: number, index?: number) => void} */
  const write = (field, value, index = 0) => view.setInt32(GAME + layout.game[field] + 4 * index, value, true);
  /** @param {string} field */
  const read = (field) => view.getInt32(ANSWER + layout.answer[field], true);

  /**
   * @param {string} place
   * @param {Card} card
   */
  function numberOf(place, card) {
    if (typeof card === "number" && card in layout.names) return card;
    if (typeof card === "string") {
      const number = numbers.get(card) ?? numbers.get(card.replace(/[\s\ufe0e]|\ufe0f/g, "").toUpperCase());
      if (number !== undefined) return number;
    }
    const advice = card === "??" ? "the solver needs every card" : 'give one like "7H", or 0 to 51';
    throw new Error(`${place}: ${shown(card)} is not a card; ${advice}`);
  }

  /** @param {Deal} game */
  function writeDeal(game) {
    const deck = listOf("deck", game.deck);
    if (deck.length !== layout.names.length) throw new Error(`a deck has 52 cards, not ${deck.length}`);
    for (let at = 0; at < deck.length; at++) bytes[DECK + at] = numberOf("deck", deck[at]);
    kernel.deal(GAME, DECK);
  }

  /** @param {GameUnderWay} game */
  function writePiles({ columns, stock, waste, foundations = [0, 0, 0, 0], pass = 1 }) {
    if (!Array.isArray(columns) || columns.length !== 7) throw new Error("a game has a deck, or 7 columns");
    if (foundations?.length !== 4) throw new Error("foundations: four heights are needed, like [0, 2, 1, 0]");
    kernel.deal(GAME, DECK); // for the usual settings
    const piles = columns.flatMap((column, index) => {
      checkKeys(`column ${index + 1}`, column, ["faceDown", "faceUp"]);
      return [column.faceDown, column.faceUp];
    });
    for (const [index, pile] of [...piles, stock, waste].entries()) {
      const [place, start] = [layout.piles[index], GAME + layout.game.piles + index * layout.pileSize];
      const cards = Array.from(listOf(place, pile), (card) => numberOf(place, card));
      bytes[start] = Math.min(cards.length, layout.pileSize); // if that is too many, the kernel says so
      bytes.set(cards.slice(0, layout.pileSize - 1), start + 1);
    }
    for (let suit = 0; suit < 4; suit++) write("foundations", whole("a foundation's height", foundations[suit], 0), suit);
    write("pass_number", whole("pass", pass, 1));
  }

  /**
   * @param {Game} game
   * @param {string} call
   */
  function verdictOf(game, call) {
    const isDeal = Object.hasOwn(game ?? {}, "deck");
    checkKeys(isDeal ? "a game with a deck" : "a game with no deck", game, isDeal ? DEAL_KEYS : GAME_KEYS);
    if (isDeal) writeDeal(/** @type {Deal} */ (game));
    else writePiles(/** @type {GameUnderWay} */ (game));
    const { draw, passes, worryBack = true, maxNodes } = game;
    if (typeof worryBack !== "boolean") throw new Error(`worryBack must be true or false, not ${shown(worryBack)}`);
    write("worry_back", Number(worryBack));
    if (draw !== undefined) write("draw", whole("draw", draw, 1));
    if ((passes ?? "unlimited") !== "unlimited" && passes !== Infinity) write("passes", whole("passes", passes, 1));
    if ((maxNodes ?? Infinity) !== Infinity) {
      const limit = Math.min(whole("maxNodes", maxNodes, 1, Infinity), Number.MAX_SAFE_INTEGER);
      view.setBigInt64(GAME + layout.game.max_nodes, BigInt(limit), true);
    }

    const verdict = layout.verdicts[Number(kernel[call](BLOCK, wideSize, GAME, ANSWER))];
    if (verdict) return verdict;
    const [pile, card] = [layout.piles[read("pile")], layout.names[read("card")]];
    throw new Error([pile && `${pile}:`, card, layout.faults[read("fault")]].filter(Boolean).join(" "));
  }

  /** @param {number} index */
  function moveAt(index) {
    const at = ANSWER + layout.answer.moves + 2 * index;
    const [card, column] = [bytes[at], bytes[at + 1]];
    return card < 0 ? ["redeal", "draw"][card + 2] : `${layout.names[card]}:${column || "F"}`;
  }

  return {
    decide: (game) => verdictOf(game, "decide"),
    solve(game) {
      const verdict = verdictOf(game, "solve");
      const moves = Array.from({ length: read("length") }, (_, index) => moveAt(index));
      return { verdict, moves, nodes: Number(view.getBigInt64(ANSWER + layout.answer.nodes, true)) };
    },
    shuffle(seed) {
      kernel.shuffle(BLOCK, BigInt(whole("a seed", seed, 0, 2 ** 32 - 1)), DECK);
      return layout.names.map((_, at) => layout.names[bytes[DECK + at]]);
    },
  };
}
