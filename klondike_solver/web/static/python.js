// Where requests go: to the server of `klondike web`, or to Pyodide in a worker.

/** @import { Display } from "./display.js" */

/**
 * @typedef {{display?: Display, error?: string, notices?: string[]}} Answer
 * @typedef {(request: object, signal: AbortSignal) => Promise<Answer>} Ask
 */

const pyodide = document.documentElement.dataset.pyodide;

/** Whether it is still being downloaded or started. */
export let isLoading = Boolean(pyodide);

/** @type {Ask} */
async function askServer(request, signal) {
  try {
    return await (await fetch("api", { method: "POST", body: JSON.stringify(request), signal })).json();
  } catch {
    return { error: "klondike web is not answering. Start it again, and open the address that it prints. Your game is kept" };
  }
}

/** @returns {Ask} */
function startWorker() {
  /** @type {((answer: Answer) => void)[]} They are answered in order. */
  const waiting = [];
  /** @type {Worker | null} */
  let worker = null;

  /** @param {string} cause */
  function fail(cause) {
    worker?.terminate();
    [worker, isLoading] = [null, true];
    for (const settle of waiting.splice(0)) settle({ error: `the solver could not run (${cause}). Try again` });
  }

  function start() {
    const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    started.onerror = ({ message }) => fail(message ?? "it did not load");
    started.onmessage = ({ data }) => {
      isLoading = false;
      if (data.failure) fail(data.failure);
      else if (data.answer) waiting.shift()?.(JSON.parse(data.answer));
    };
    const [runtime, archive] = [`${pyodide}`, "python.zip"].map((path) => new URL(path, location.href).href);
    started.postMessage({ runtime, archive });
    return started;
  }

  worker = start();
  // A busy worker reads no message, and a static host allows no shared memory. But the worker can
  // see that an address has been revoked.
  return (request, signal) =>
    new Promise((settle) => {
      const wanted = URL.createObjectURL(new Blob());
      signal.onabort = () => URL.revokeObjectURL(wanted);
      waiting.push((answer) => (URL.revokeObjectURL(wanted), settle(answer)));
      (worker ??= start()).postMessage({ request: JSON.stringify(request), wanted });
    });
}

export const ask = pyodide ? startWorker() : askServer;
