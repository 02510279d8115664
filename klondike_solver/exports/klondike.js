// The Klondike solver, for a page, a worker or Node. Written by klondike-solver.
// This file turns a game into bytes and the answer back. All the rules are in klondike.wasm.

/** @import { Card, Cards, Deal, Difficulty, Game, GameUnderWay, Move, Options, Order } from "./klondike.js" */
/** @import { PlayedGame, PrintedDeal, Settings, Solver, Source, Verdict } from "./klondike.js" */

/**
 * What klondike.wasm says of itself.
 * @typedef {object} Layout
 * @property {Record<RecordName, Record<string, number>>} records The address of each field of each.
 * @property {number} stackTop
 * @property {number} networksAt
 * @property {number} networksSize
 * @property {number} networksCheck The CRC-32 that ends their gzip file.
 * @property {number} block The address of the solver's own memory.
 * @property {number} fixedSize
 * @property {number} pileSize
 * @property {Record<string, number>} cards The number for each spelling, in capitals.
 * @property {Record<string, number>} digits The same for a card's three digits.
 * @property {string[]} names
 * @property {string[]} stockMoves The moves whose card is -1 and -2.
 * @property {string[]} piles
 * @property {string[]} faults
 * @property {number} noNetworks The number of that fault.
 * @property {Record<string, string[]>} words The values of each rule that is named by a word.
 * @property {number[]} vegasPasses By the draw.
 * @property {Record<string, [string, number, number]>} goals A field of the rules, an index and a value.
 * @property {Verdict[]} verdicts
 * @property {Difficulty[]} difficulties
 */

/** @typedef {"deck" | "game" | "rules" | "move" | "score" | "chance" | "status" | "order" | "scale" | "rating" | "answer"} RecordName */

const MEBIBYTE = 1 << 20;
const PAGE = 1 << 16;
const MOST = 2 ** 31 - 1;
const LAST_SEED = 2 ** 32 - 1;
const DECK_SIZE = 52;
const SETTINGS = ["draw", "passes", "worryBack", "spaces", "build", "scoring", "goal", "maxNodes"];
const GAME_KEYS = ["columns", "stock", "waste", "foundations", "pass", "score", ...SETTINGS];
const ORDER_KEYS = ["difficulty", "hardness", "seed", "maxSeeds", ...SETTINGS];

// Loading

/**
 * @param {Source} source
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function bytesOf(source) {
  if (typeof source !== "string" && !(source instanceof URL)) {
    if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
    return new Uint8Array(source);
  }
  if (String(source).startsWith("file:")) {
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return new Uint8Array(await readFile(new URL(source)));
  }
  const response = await fetch(source);
  if (!response.ok) throw new Error(`${source} cannot be fetched: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Options["wasm"]} wasm */
async function moduleFrom(wasm) {
  try {
    return await WebAssembly.compile(await bytesOf(wasm ?? new URL("./klondike.wasm", import.meta.url)));
  } catch (cause) {
    const advice = "put it beside the script, or give its address as load({ wasm })";
    throw new Error(`klondike.wasm did not load (${messageOf(cause)}); ${advice}`, { cause });
  }
}

/**
 * The networks and the check at the end of their file, or else why there are none.
 * @param {Options["networks"]} networks
 */
async function networksFrom(networks) {
  if (networks === false) return "load was given networks: false";
  try {
    const zipped = await bytesOf(networks ?? new URL("./klondike.networks", import.meta.url));
    const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    return { bytes, check: new DataView(zipped.buffer).getUint32(zipped.length - 8, true) };
  } catch (error) {
    const advice = "put it beside the script, or give its address as load({ networks })";
    return `klondike.networks did not load (${messageOf(error)}); ${advice}`;
  }
}

/**
 * @param {Options} options
 * @returns {Promise<Solver>}
 */
export async function load(options = {}) {
  checkKeys("load", options, ["wasm", "networks", "memory"]);
  const mebibytes = whole("memory", options.memory ?? 64, 1, 1024);
  const [module, networks] = await Promise.all([moduleFrom(options.wasm), networksFrom(options.networks)]);
  /** @type {Layout} */
  const layout = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(module, "layout")[0]));
  const size = layout.fixedSize + mebibytes * MEBIBYTE;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((layout.block + size) / PAGE) });

  let whyNoNetworks = typeof networks === "string" ? networks : "";
  if (typeof networks !== "string") {
    const isOurs = networks.check === layout.networksCheck && networks.bytes.length === layout.networksSize;
    if (isOurs) new Uint8Array(memory.buffer).set(networks.bytes, layout.networksAt);
    else whyNoNetworks = "klondike.networks is not from the same export as klondike.wasm";
  }
  const env = {
    __linear_memory: memory,
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, layout.stackTop),
    host_exported_data: () => BigInt(whyNoNetworks ? 0 : layout.networksAt),
  };
  const { exports } = await WebAssembly.instantiate(module, { env });
  return solverOn(new Kernel(exports, memory.buffer, layout, size, whyNoNetworks));
}

// Checking what a program gives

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
 * @param {string} name
 * @param {unknown} value
 */
function yesOrNo(name, value) {
  if (typeof value !== "boolean") throw new Error(`${name} must be true or false, not ${shown(value)}`);
  return value;
}

/**
 * A word's place among those that are allowed.
 * @param {string} name
 * @param {unknown} value
 * @param {unknown[]} words
 */
function placeOf(name, value, words) {
  if (!words.includes(value)) throw new Error(`${name} must be one of ${words.join(", ")}, not ${shown(value)}`);
  return words.indexOf(value);
}

/**
 * A misspelt key would give an answer about some other game.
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
 * Whether a call's one option is set. A number is no options, as `games.map(solver.solve)` gives one.
 * @param {string} name
 * @param {Record<string, unknown> | number | undefined} options
 */
function isSet(name, options) {
  if (options === undefined || typeof options === "number") return false;
  checkKeys("the second argument", options, [name]);
  return yesOrNo(name, options[name] ?? false);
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

/** @param {string} text */
const spelling = (text) => text.replace(/[\s\ufe0e]|\ufe0f/g, "").toUpperCase();

/**
 * A goal's parts, each as a text.
 * @param {Settings["goal"]} goal
 */
function partsOf(goal) {
  const texts = Array.isArray(goal) ? goal : [goal ?? "win"];
  return texts.flatMap((text) => {
    if (typeof text !== "string") throw new Error(`a goal is text, like "3 jacks", or a list of those, not ${shown(text)}`);
    return text.split(/\band\b|[;+&]|,(?!\d{3}\b)/i);
  });
}

/** The kernel's calls, and the records that they read and write. */
class Kernel {
  /**
   * @param {WebAssembly.Exports} exports
   * @param {ArrayBuffer} buffer
   * @param {Layout} layout
   * @param {number} size Of the solver's own memory.
   * @param {string} whyNoNetworks
   */
  constructor(exports, buffer, layout, size, whyNoNetworks) {
    this.calls = /** @type {Record<string, (...numbers: (number | bigint)[]) => bigint>} */ (exports);
    this.bytes = new Int8Array(buffer);
    this.view = new DataView(buffer);
    this.layout = layout;
    this.at = layout.records;
    this.size = BigInt(size);
    this.whyNoNetworks = whyNoNetworks;
    this.numbers = new Map(Object.entries(layout.cards));
    this.goals = new Map(Object.entries(layout.goals));
    /** @type {Map<string, Int8Array>} The scale of hardness for each set of rules so far. */
    this.scales = new Map();
  }

  /** @type {(address: number) => number} */
  read = (address) => this.view.getInt32(address, true);
  /** @type {(address: number, value: number) => void} */
  write = (address, value) => this.view.setInt32(address, value, true);
  /** @type {(address: number) => number} */
  readWide = (address) => Number(this.view.getBigInt64(address, true));
  /** @type {(address: number, value: number) => void} */
  writeWide = (address, value) => this.view.setBigInt64(address, BigInt(value), true);

  /**
   * Call the kernel on the game and rules that have been written, and return its result.
   * @param {string} name
   * @param {RecordName[]} records Those that it takes besides.
   */
  call(name, ...records) {
    const { layout, at } = this;
    const others = records.map((record) => at[record].start);
    const result = this.calls[name](layout.block, this.size, at.game.start, at.rules.start, ...others, at.answer.start);
    if (result) return Number(result);
    const fault = this.read(at.answer.fault);
    const pile = layout.piles[this.read(at.answer.pile)];
    const message = [pile && `${pile}:`, layout.names[this.read(at.answer.card)], layout.faults[fault]];
    throw new Error(message.filter(Boolean).join(" ") + (fault === layout.noNetworks ? `: ${this.whyNoNetworks}` : ""));
  }

  /**
   * The same for a call that rates deals. It keeps each scale, which may take seconds to make.
   * @param {string} name
   * @param {RecordName[]} records
   */
  callWithScale(name, ...records) {
    const { game, rules, scale } = this.at;
    const key = `${this.bytes.subarray(game.draw, game.pass_number)} ${this.bytes.subarray(rules.start, rules.end)}`;
    const kept = this.scales.get(key);
    if (kept) this.bytes.set(kept, scale.start);
    const result = this.call(name, ...records, "scale", "rating");
    this.scales.set(key, this.bytes.slice(scale.start, scale.end));
    return result;
  }

  /**
   * @param {string} place
   * @param {Card} card
   * @param {boolean} takesUnknown
   */
  numberOf(place, card, takesUnknown) {
    if (typeof card === "number" && Number.isInteger(card) && 0 <= card && card < DECK_SIZE) return card;
    const number = typeof card === "string" ? (this.numbers.get(card) ?? this.numbers.get(spelling(card))) : undefined;
    if (number !== undefined && (number < DECK_SIZE || takesUnknown)) return number;
    const advice = number === undefined ? 'give one like "7H", or 0 to 51' : "this call needs every card";
    throw new Error(`${place}: ${shown(card)} is not a card; ${advice}`);
  }

  /** @param {Game} game */
  writeGame(game, takesUnknown = false) {
    if (Object.hasOwn(game ?? {}, "deck")) {
      checkKeys("a game with a deck", game, ["deck", "score", ...SETTINGS]);
      this.writeDeck(listOf("deck", /** @type {Deal} */ (game).deck), takesUnknown);
    } else if (Object.hasOwn(game ?? {}, "deal")) {
      checkKeys("a game with a deal", game, ["deal", "score", ...SETTINGS]);
      this.writeDeck(this.deckIn(/** @type {PrintedDeal} */ (game).deal), false);
    } else {
      checkKeys("a game with no deck", game, GAME_KEYS);
      this.writePiles(/** @type {GameUnderWay} */ (game), takesUnknown);
    }
    this.writeSettings(game);
    const starting = () => Number(this.calls.starting_score(this.at.game.start, this.at.rules.start));
    const least = game.scoring === "vegas" ? -MOST : 0;
    this.writeWide(this.at.score.start, whole("score", game.score ?? starting(), least));
  }

  /** @param {unknown} deal */
  deckIn(deal) {
    const digits = typeof deal === "string" ? deal.trim() : "";
    if (!/^\d+$/.test(digits) || digits.length !== 3 * DECK_SIZE) {
      const given = /^\d+$/.test(digits) ? `${digits.length} digits` : shown(deal);
      throw new Error(`a deal is a text of ${3 * DECK_SIZE} digits, not ${given}`);
    }
    return Array.from({ length: DECK_SIZE }, (_, at) => {
      const code = digits.slice(3 * at, 3 * at + 3);
      if (code in this.layout.digits) return this.layout.digits[code];
      throw new Error(`deal: card ${at + 1} is ${code}, but ranks run 01-13 and suits 1-4`);
    });
  }

  /**
   * @param {ArrayLike<Card>} cards
   * @param {boolean} takesUnknown
   */
  writeDeck(cards, takesUnknown) {
    const isDigits = cards.length === 1 && /^\d{20}/.test(String(cards[0]));
    const deck = isDigits ? this.deckIn(cards[0]) : cards;
    const start = this.at.deck.start;
    if (deck.length !== DECK_SIZE) throw new Error(`a deck has ${DECK_SIZE} cards, not ${deck.length}`);
    for (let at = 0; at < DECK_SIZE; at++) this.bytes[start + at] = this.numberOf("deck", deck[at], takesUnknown);
    this.calls.deal(this.at.game.start, start);
  }

  /**
   * @param {GameUnderWay} game
   * @param {boolean} takesUnknown
   */
  writePiles({ columns, stock, waste, foundations = [0, 0, 0, 0], pass = 1 }, takesUnknown) {
    const { layout, at } = this;
    if (!Array.isArray(columns) || columns.length !== 7) throw new Error("a game has a deck, or 7 columns");
    if (foundations?.length !== 4) throw new Error("foundations: four heights are needed, like [0, 2, 1, 0]");
    this.calls.deal(at.game.start, at.deck.start); // for the usual settings
    const piles = columns.flatMap((column, index) => {
      checkKeys(`column ${index + 1}`, column, ["faceDown", "faceUp"]);
      return [column.faceDown, column.faceUp];
    });
    for (const [index, pile] of [...piles, stock, waste].entries()) {
      const place = layout.piles[index];
      const start = at.game.piles + index * layout.pileSize;
      const cards = Array.from(listOf(place, pile), (card) => this.numberOf(place, card, takesUnknown));
      this.bytes[start] = Math.min(cards.length, layout.pileSize); // if that is too many, the kernel says so
      this.bytes.set(cards.slice(0, layout.pileSize - 1), start + 1);
    }
    for (let suit = 0; suit < 4; suit++) {
      this.write(at.game.foundations + 4 * suit, whole("a foundation's height", foundations[suit], 0));
    }
    this.write(at.game.pass_number, whole("pass", pass, 1));
  }

  /**
   * Write the rules and the limit, over the usual ones that a deal has left.
   * @param {Settings} settings
   */
  writeSettings(settings) {
    const { game, rules } = this.at;
    const { draw, worryBack = true, goal, maxNodes } = settings;
    this.write(game.worry_back, Number(yesOrNo("worryBack", worryBack)));
    if (draw !== undefined) this.write(game.draw, whole("draw", draw, 1));
    let passes = settings.passes;
    if (passes === undefined && settings.scoring === "vegas") passes = this.layout.vegasPasses[this.read(game.draw)];
    if ((passes ?? "unlimited") !== "unlimited" && passes !== Infinity) this.write(game.passes, whole("passes", passes, 1));
    if ((maxNodes ?? Infinity) !== Infinity) {
      this.writeWide(game.max_nodes, Math.min(whole("maxNodes", maxNodes, 1, Infinity), Number.MAX_SAFE_INTEGER));
    }

    this.bytes.fill(0, rules.start, rules.end);
    for (const name of /** @type {const} */ (["spaces", "build", "scoring"])) {
      if (settings[name] !== undefined) this.write(rules[name], placeOf(name, settings[name], this.layout.words[name]));
    }
    if (goal !== undefined) this.writeGoal(partsOf(goal));
  }

  /** @param {string[]} parts */
  writeGoal(parts) {
    if (parts.every((part) => spelling(part) === "WIN")) return;
    for (const part of parts) {
      const found = this.goals.get(spelling(part));
      if (!found) {
        const isPoints = /points?|pts|score|\$|dollars?/i.test(part);
        const cause = isPoints ? "is for points, and this solver takes only goals of cards" : "is not one that this solver reads";
        throw new Error(`the goal ${shown(part.trim())} ${cause}; write one like "9C", "3 jacks" or "30 cards"`);
      }
      const [field, index, value] = found;
      const address = this.at.rules[field] + 4 * index;
      this.write(address, Math.max(this.read(address), value));
    }
  }

  /** @param {Order} order */
  writeOrder(order) {
    checkKeys("an order", order, ORDER_KEYS);
    const { layout, at } = this;
    const { difficulty, seed = 1, maxSeeds } = order;
    const band = order.hardness ?? [0, 100];
    if (!Array.isArray(band) || band.length !== 2 || band.some((end) => typeof end !== "number")) {
      throw new Error(`hardness must be a band like [60, 80], not ${shown(band)}`);
    }
    this.calls.deal(at.game.start, at.deck.start); // for the usual settings
    this.writeSettings(order);
    this.writeWide(at.order.seed, whole("a seed", seed, 0, LAST_SEED));
    this.writeWide(at.order.max_seeds, maxSeeds === undefined ? 0 : whole("maxSeeds", maxSeeds, 1, LAST_SEED));
    this.writeWide(at.order.difficulty, (difficulty ?? null) === null ? 0 : 1 + placeOf("difficulty", difficulty, layout.difficulties));
    this.view.setFloat64(at.order.least_hardness, band[0], true);
    this.view.setFloat64(at.order.most_hardness, band[1] === 0 ? Number.MIN_VALUE : band[1], true); // as 0 means no limit
  }

  /** @param {unknown} move */
  writeMove(move) {
    const text = typeof move === "string" ? spelling(move) : "";
    const [, name, place] = text.match(/^(.+):([1-7F])$/) ?? [];
    const stockMove = this.layout.stockMoves.indexOf(text.toLowerCase());
    const card = stockMove < 0 ? this.numbers.get(name) : -1 - stockMove;
    if (card === undefined || card >= DECK_SIZE) {
      throw new Error(`${shown(move)} is not a move; write draw, redeal, 5H:3 (columns 1-7) or 5H:F`);
    }
    this.bytes[this.at.move.card] = card;
    this.bytes[this.at.move.column] = Number(place) || 0;
  }

  /** @returns {Move[]} */
  readMoves() {
    const { names, stockMoves } = this.layout;
    return Array.from({ length: this.read(this.at.answer.length) }, (_, index) => {
      const at = this.at.answer.moves + 2 * index;
      const card = this.bytes[at];
      return card < 0 ? stockMoves[-1 - card] : `${names[card]}:${this.bytes[at + 1] || "F"}`;
    });
  }

  /**
   * @param {number} start
   * @param {number} count
   */
  readCards(start, count) {
    return Array.from(this.bytes.subarray(start, start + count), (card) => this.layout.names[card]);
  }

  /**
   * The game that the kernel has, with the settings of one that it was given.
   * @param {Game} given
   * @returns {PlayedGame}
   */
  readGame(given) {
    const { layout, at } = this;
    const piles = layout.piles.map((_, index) => {
      const start = at.game.piles + index * layout.pileSize;
      return this.readCards(start + 1, this.bytes[start]);
    });
    const [stock, waste] = piles.slice(-2);
    const settings = Object.entries(given).filter(([key]) => SETTINGS.includes(key));
    return {
      columns: Array.from({ length: 7 }, (_, index) => ({ faceDown: piles[2 * index], faceUp: piles[2 * index + 1] })),
      stock,
      waste,
      foundations: [0, 1, 2, 3].map((suit) => this.read(at.game.foundations + 4 * suit)),
      pass: this.read(at.game.pass_number),
      score: this.readWide(at.score.start),
      ...Object.fromEntries(settings),
    };
  }

  readRating() {
    const { rating } = this.at;
    const difficulty = this.layout.difficulties[this.read(rating.difficulty) - 1];
    return { difficulty, hardness: this.view.getFloat64(rating.hardness, true), length: this.read(rating.length) };
  }
}

/**
 * @param {Kernel} kernel
 * @returns {Solver}
 */
function solverOn(kernel) {
  const { at } = kernel;
  const { verdicts } = kernel.layout;

  /** @param {number} seed */
  function shuffle(seed) {
    kernel.calls.shuffle(kernel.layout.block, BigInt(whole("a seed", seed, 0, LAST_SEED)), at.deck.start);
    return kernel.readCards(at.deck.start, DECK_SIZE);
  }

  /**
   * @param {Game} game
   * @param {{fair?: boolean}} [options]
   */
  function hint(game, options) {
    const isFair = isSet("fair", options);
    kernel.writeGame(game, isFair);
    if (!isFair) {
      const verdict = verdicts[kernel.call("hint")];
      return { moves: kernel.readMoves(), verdict };
    }
    kernel.call("fair_hint", "chance");
    const chance = kernel.view.getFloat64(at.chance.start, true);
    return { moves: kernel.readMoves(), chance: chance < 0 ? null : chance };
  }

  return {
    shuffle,
    generate(order = {}) {
      kernel.writeOrder(order);
      if (verdicts[kernel.callWithScale("generate", "order")] !== "winnable") return null;
      const seed = kernel.readWide(at.rating.seed);
      return { seed, deck: shuffle(seed), ...kernel.readRating() };
    },
    grade(game) {
      kernel.writeGame(game);
      const verdict = verdicts[kernel.callWithScale("grade")];
      if (verdict !== "winnable") return { verdict, difficulty: null, hardness: null, length: null };
      return { verdict, ...kernel.readRating() };
    },
    legalMoves(game) {
      kernel.writeGame(game, true);
      kernel.call("legal_moves");
      return kernel.readMoves();
    },
    play(game, ...moves) {
      kernel.writeGame(game, true);
      kernel.call("legal_moves"); // so that a bad game is not blamed on a move
      for (const [index, move] of moves.entries()) {
        let label = `move ${index + 1}`;
        try {
          kernel.writeMove(move);
          label += ` (${move}) is illegal`;
          kernel.call("play", "move", "score");
        } catch (cause) {
          throw new Error(`${label}: ${messageOf(cause)}`, { cause });
        }
      }
      return kernel.readGame(game);
    },
    status(game) {
      kernel.writeGame(game, true);
      kernel.call("status", "status");
      const finish = kernel.read(at.status.can_finish) ? kernel.readMoves() : null;
      return { won: Boolean(kernel.read(at.status.won)), stuck: Boolean(kernel.read(at.status.stuck)), finish };
    },
    hint: /** @type {Solver["hint"]} */ (hint),
    decide(game) {
      kernel.writeGame(game);
      return verdicts[kernel.call("verdict")];
    },
    solve(game, options) {
      const name = isSet("short", options) ? "short_win" : "quick_win";
      kernel.writeGame(game);
      const verdict = verdicts[kernel.call(name)];
      return { verdict, moves: kernel.readMoves(), nodes: kernel.readWide(at.answer.nodes) };
    },
  };
}
