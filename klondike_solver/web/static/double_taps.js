// A thumb that bounces must not skip a move, or press what has just appeared under it.

const NEAREST_PX = 24;

export class DoubleTaps {
  /** @type {{x: number, y: number, time: number} | null} */
  #last = null;
  #quickestMs;

  /** @param {number} quickestMs Taps that are this far apart are two. */
  constructor(quickestMs) {
    this.#quickestMs = quickestMs;
  }

  /**
   * Whether a tap or a click comes straight after another, in the same place. A key never does.
   * @param {MouseEvent} event
   */
  isSecond(event) {
    const isFromKey = event.detail === 0;
    if (isFromKey) return false;
    const [tap, last] = [{ x: event.clientX, y: event.clientY, time: Date.now() }, this.#last];
    const isQuick = last && tap.time - last.time < this.#quickestMs;
    const isNear = last && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAREST_PX;
    if (isQuick && isNear) return true;
    this.#last = tap;
    return false;
  }
}
