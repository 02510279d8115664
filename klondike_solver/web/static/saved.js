// What the browser keeps: the latest games, and the player's settings.

/**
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
 * @param {unknown} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(`klondike ${key}`, JSON.stringify(value));
  } catch {
    // as above
  }
}

/** @returns {Saved[]} The latest first. */
export const savedGames = () => stored("games") ?? [];

/** @param {Saved} saved */
export function saveGame(saved) {
  const others = savedGames().filter(({ id, game }) => id !== saved.id && game !== saved.game);
  store("games", [saved, ...others].slice(0, MOST_GAMES));
}
