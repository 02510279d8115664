// The types of klondike.js. Written by klondike-solver.

/**
 * A name like "7H", "10s" or "Q♦". Or 4 * (rank - 1) + suit, with the suits in the order CDHS.
 * "??" is a card that the player has not seen, for the calls that take one.
 */
export type Card = string | number;

/** Cards in a list, or their names in one text. */
export type Cards = ArrayLike<Card> | string;

/** "draw", "redeal", a card to a column like "5H:3", or a card to its foundation like "5H:F". */
export type Move = string;

/** "unwinnable" is proved, and "unknown" means that a limit was reached. */
export type Verdict = "winnable" | "unwinnable" | "unknown";

/** A quarter of the scale of hardness. */
export type Difficulty = "easy" | "medium" | "hard" | "expert";

export interface Settings {
  /** Cards turned at a time: 3 unless it is given. */
  draw?: number;
  /** Passes through the stock: unlimited unless it is given, but in Vegas 1 at Draw 1, and else 3. */
  passes?: number | "unlimited" | null;
  /** Whether a card may return from a foundation: true unless it is given. */
  worryBack?: boolean;
  /** What may fill an empty column: "kings" unless it is given. */
  spaces?: "kings" | "any" | "none";
  /** What a card may lie on: "alternate" colours unless it is given. */
  build?: "alternate" | "suit" | "any";
  /** "standard" unless it is given. */
  scoring?: "standard" | "vegas";
  /** What counts as a win, like "9C" or ["3 jacks", "30 cards"]. */
  goal?: string | readonly string[] | null;
  /** A search gives up after this many nodes. A million take well under a second. */
  maxNodes?: number | null;
}

export interface Deal extends Settings {
  /** 28 cards that are dealt by rows, and then the stock, in drawing order. */
  deck: Cards;
  score?: number;
}

export interface PrintedDeal extends Settings {
  /** The 156 digits that `klondike generate --json` prints. */
  deal: string;
  score?: number;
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
  /** Points or, in Vegas, dollars. Left out, it is the score of a new game. */
  score?: number;
}

export type Game = Deal | PrintedDeal | GameUnderWay;

/** A game as `play` gives it. Its cards are like "7H" and "TS". It is plain data, fit to be stored. */
export interface PlayedGame extends GameUnderWay {
  columns: { faceDown: string[]; faceUp: string[] }[];
  stock: string[];
  waste: string[];
  foundations: number[];
  pass: number;
  score: number;
}

export interface Solution {
  verdict: Verdict;
  /** A win, if there is one. */
  moves: Move[];
  /** What the search cost. */
  nodes: number;
}

export interface Status {
  /** The game is won, or its goal is met. */
  won: boolean;
  /** It is not, and it is proved that no line of play turns a card, gets more home, or meets a goal. */
  stuck: boolean;
  /** Once nothing is face down, any moves that win by draws, redeals and moves home alone. */
  finish: Move[] | null;
}

export interface Hint {
  /** Any draws, and then one card. There are none if nothing useful is left. */
  moves: Move[];
  verdict: Verdict;
}

export interface FairHint {
  /** Any draws, and then one card. There are none if nothing useful is left. */
  moves: Move[];
  /** Of a win by following such hints, from 0 to 1. It is null where there is no true estimate. */
  chance: number | null;
}

/** All but the verdict are null unless the game is winnable. */
export interface Grade {
  verdict: Verdict;
  difficulty: Difficulty | null;
  /** The percentage of winnable deals that are easier, under the same rules. */
  hardness: number | null;
  /** Par: the moves in a short win, without its redeals. */
  length: number | null;
}

export interface Order extends Settings {
  difficulty?: Difficulty | null;
  /** A band within 0 to 100, like [60, 80]. */
  hardness?: readonly number[] | null;
  /** The first seed to try: 1 unless it is given. */
  seed?: number;
  /** How many to try: 10,000 unless it is given. */
  maxSeeds?: number;
}

export interface WinnableDeal {
  seed: number;
  deck: string[];
  difficulty: Difficulty;
  hardness: number;
  /** The moves in a win that is a few longer than par, which `grade` gives. */
  length: number;
}

/** Each call throws an Error, which names the place and the cause, for a game that cannot be. */
export interface Solver {
  /** The deck of `klondike --seed`, for a seed from 0 to 4294967295. */
  shuffle(seed: number): string[];
  /** The first winnable deal that is as ordered, or null if none of the seeds has one. */
  generate(order?: Order): WinnableDeal | null;
  grade(game: Game): Grade;

  /** Every move that the rules allow, useful or not. It takes "??". */
  legalMoves(game: Game): Move[];
  /** A new game, after these moves. An illegal one throws. It takes "??". */
  play(game: Game, ...moves: Move[]): PlayedGame;
  /** It looks at no face-down card of a column, and takes "??". */
  status(game: Game): Status;

  /** What to play now, by the cards that a player has seen. It takes "??". */
  hint(game: Game, options: { fair: true }): FairHint;
  /** What to play now, knowing every card: to keep the win, or else to get the most cards home. */
  hint(game: Game, options?: { fair?: false }): Hint;
  hint(game: Game, options?: { fair?: boolean }): Hint | FairHint;
  decide(game: Game): Verdict;
  /** The first win that is found or, if `short`, the far shorter one of `klondike solve`. */
  solve(game: Game, options?: { short?: boolean }): Solution;
}

/** A file's address, or its bytes. */
export type Source = URL | string | ArrayBuffer | Uint8Array;

export interface Options {
  /** klondike.wasm, if it is not beside klondike.js. */
  wasm?: Source;
  /** The same for klondike.networks, or false to do without fair hints, `grade` and `generate`. */
  networks?: Source | false;
  /** In MiB, from 1 to 1024: 64 unless it is given. Less makes hard games slower. */
  memory?: number;
}

export function load(options?: Options): Promise<Solver>;
