// What the browser keeps: the latest games, and the player's settings.

/** @import { Display } from "./display.js" */

/**
 * @typedef {Pick<Display, "sprites" | "top" | "height">} Picture
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} screen
 * @property {string} game
 * @property {string} title
 * @property {string} figures
 * @property {number} time
 * @property {string} [standing] A kept game need not have these two.
 * @property {string} [first_cards]
 */

const MOST_GAMES = 30;

/**
 * If the player has forbidden storage, a game still lives in its address.
 * @param {string} key
 */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(`klondike ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Or null, to remove it.
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(`klondike ${key}`);
    else localStorage.setItem(`klondike ${key}`, JSON.stringify(value));
  } catch {
    // as above
  }
}

/** @returns {Saved[]} The latest first. */
export const savedGames = () => stored("games") ?? [];

/**
 * @param {string} id Of a saved game.
 * @returns {Picture | null} Its board, which can be shown before Python is ready.
 */
export const savedBoard = (id) => stored(`board ${id}`);

/**
 * @param {Saved} saved
 * @param {Picture} board
 */
export function saveGame(saved, board) {
  const earlier = savedGames();
  const others = earlier.filter(({ id, game }) => id !== saved.id && game !== saved.game);
  const games = [saved, ...others].slice(0, MOST_GAMES);
  for (const { id } of earlier.filter((each) => !games.includes(each))) store(`board ${id}`, null);
  store("games", games);
  store(`board ${saved.id}`, board);
}
