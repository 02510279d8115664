// The types of klondike.js. Written by klondike-solver.

/** A name like "7H", "10s" or "Q♦". Or 4 * (rank - 1) + suit, with the suits in the order CDHS. */
export type Card = string | number;

/** Cards in a list, or their names in one text. */
export type Cards = ArrayLike<Card> | string;

/** "unwinnable" is proved, and "unknown" means that a limit was reached. */
export type Verdict = "winnable" | "unwinnable" | "unknown";

export interface Settings {
  /** Cards turned at a time: 3 unless it is given. */
  draw?: number;
  /** Passes through the stock: unlimited unless it is given. */
  passes?: number | "unlimited" | null;
  /** Whether a card may return from a foundation: true unless it is given. */
  worryBack?: boolean;
  /** The search gives up after this many nodes. A million take well under a second. */
  maxNodes?: number | null;
}

export interface Deal extends Settings {
  /** 28 cards that are dealt by rows, and then the stock, in drawing order. */
  deck: Cards;
}

export interface GameUnderWay extends Settings {
  /** Seven columns, each from the bottom up. */
  columns: { faceDown?: Cards; faceUp?: Cards }[];
  /** The next card first. */
  stock?: Cards;
  /** The top card last. */
  waste?: Cards;
  /** The heights of clubs, diamonds, hearts and spades. */
  foundations?: number[];
  /** The pass in progress, from 1. */
  pass?: number;
}

export type Game = Deal | GameUnderWay;

export interface Solution {
  verdict: Verdict;
  /** A win, if there is one, as "draw", "redeal", "5H:3" and "5H:F". It is not the shortest. */
  moves: string[];
  /** What the search cost. */
  nodes: number;
}

/** Each call throws an Error, which names the place and the cause, for a game that cannot be. */
export interface Solver {
  decide(game: Game): Verdict;
  solve(game: Game): Solution;
  /** The deck of `klondike --seed`, for a seed from 0 to 4294967295. */
  shuffle(seed: number): string[];
}

export interface Options {
  /** Where klondike.wasm is, or its bytes, if it is not beside klondike.js. */
  wasm?: URL | string | ArrayBuffer | Uint8Array<ArrayBuffer>;
  /** In MiB, from 1 to 1024: 64 unless it is given. Less makes hard games slower. */
  memory?: number;
}

export function load(options?: Options): Promise<Solver>;
