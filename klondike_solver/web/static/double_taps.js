// A thumb that bounces must not skip a move, or press what has just appeared under it.

const QUICKEST_MS = 350;
const NEAREST_PX = 24;

/**
 * Ignore a tap or a click that comes straight after another, in the same place. Keys are left alone.
 * @param {() => boolean} applies Whether the screen that is on show needs that.
 */
export function countDoubleTapsOnce(applies) {
  /** @type {{x: number, y: number, time: number} | null} */
  let last = null;

  /** @param {MouseEvent} event */
  function onClick(event) {
    const isFromKey = event.detail === 0;
    if (isFromKey) return;
    const tap = { x: event.clientX, y: event.clientY, time: Date.now() };
    const isQuick = last && tap.time - last.time < QUICKEST_MS;
    const isNear = last && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAREST_PX;
    if (isQuick && isNear && applies()) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
    }
  }

  addEventListener("click", onClick, { capture: true });
}
