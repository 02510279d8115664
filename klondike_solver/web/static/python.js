// Where requests go: to the server of `klondike web`, or to Pyodide in a worker.

/** @import { Display } from "./display.js" */
/** @import { Site } from "./downloads.js" */
import { byId } from "./display.js";
import { Downloads, StartError } from "./downloads.js";

/**
 * @typedef {{display?: Display, error?: string, notices?: string[]}} Answer
 * @typedef {(request: object, signal: AbortSignal) => Promise<Answer>} Ask
 */

const WORKER_PATIENCE_MS = 20000;
const PYTHON_PATIENCE_MS = 180000; // a slow phone may take a minute

/** @type {Site | null} */
const site = JSON.parse(byId("site").textContent);
export const isServed = !site;

/** @type {{words: string, share: number | null} | null} How far the solver has got, until it is ready. */
export let loading = null;

/** @param {typeof loading} stage */
function setLoading(stage) {
  loading = stage;
  const percent = stage && stage.share !== null ? ` ${Math.floor(100 * stage.share)}%` : "";
  byId("loading").textContent = stage ? `${stage.words}…${percent}` : "";
}

/** @type {Ask} */
async function askServer(request, signal) {
  try {
    return await (await fetch("api", { method: "POST", body: JSON.stringify(request), signal })).json();
  } catch {
    return { error: "klondike web is not answering. Start it again, and open the address that it prints. Your game is kept" };
  }
}

/**
 * @param {Worker} worker
 * @returns {Promise<{hasFailed?: true, snapshot?: Blob}>}
 */
function nextMessage(worker) {
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new StartError("A part of the solver could not be downloaded."));
    worker.onmessage = ({ data }) => resolve(data);
  });
}

/** @type {(ms: number, cause: string) => Promise<never>} */
const failAfter = (ms, cause) => new Promise((_, reject) => setTimeout(() => reject(new StartError(cause)), ms));

/**
 * A worker in which Python has started. The site is then kept for use offline.
 * @param {Downloads} downloads
 * @returns {Promise<Worker>}
 */
async function startedWorker(downloads, usesSnapshot = true) {
  /** @param {number} share */
  const onProgress = (share) => setLoading({ words: "Loading the solver", share });
  onProgress(0);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const fetching = downloads.fetchAll(usesSnapshot, onProgress);
  // On a slow line, the worker's own scripts may have to wait for the large files.
  const late = fetching.then(() => failAfter(WORKER_PATIENCE_MS, "A part of the solver has stopped arriving."));
  const [files] = await Promise.all([fetching, Promise.race([nextMessage(worker), late])]);
  setLoading({ words: "Starting the solver", share: null });
  worker.postMessage({ files });
  const tooSlow = failAfter(PYTHON_PATIENCE_MS, "The solver is taking too long to start.");
  const { hasFailed, snapshot } = await Promise.race([nextMessage(worker), tooSlow]);
  if (hasFailed) {
    worker.terminate();
    if (files.snapshot) return startedWorker(downloads, false);
    await downloads.forgetFiles();
    throw new StartError("The solver could not start. A file may be damaged, or this browser too old or short of memory.");
  }
  setLoading(null);
  downloads.keep(snapshot).then((isKept) => (document.body.dataset.kept = `${isKept}`), console.warn);
  return worker;
}

/** @param {string} cause For guard.js to show. */
const reportFailure = (cause) => dispatchEvent(new CustomEvent("failure", { detail: cause }));

/**
 * @param {Downloads} downloads
 * @returns {Ask} After a failure it never answers, as the page then has to be loaded again.
 */
function startSolver(downloads) {
  /** @type {((answer: Answer) => void)[]} They are answered in order. */
  const waiting = [];

  /** @param {MessageEvent} message */
  async function onMessage({ data }) {
    if (data.answer) return waiting.shift()?.(JSON.parse(data.answer));
    await downloads.forgetSnapshot();
    reportFailure("The solver has stopped. The browser may have run short of memory.");
  }

  /** @type {Promise<Worker>} */
  const ready = new Promise((resolve) => {
    startedWorker(downloads).then(
      (worker) => resolve(Object.assign(worker, { onmessage: onMessage })),
      (error) => reportFailure(error instanceof StartError ? error.message : "The solver could not start."),
    );
  });

  // A busy worker reads no message, and a static host allows no shared memory. But the worker can
  // see that an address has been revoked.
  return async (request, signal) => {
    const worker = await ready;
    if (signal.aborted) return {};
    const wanted = URL.createObjectURL(new Blob());
    signal.onabort = () => URL.revokeObjectURL(wanted);
    worker.postMessage({ request: JSON.stringify(request), wanted });
    const answer = await new Promise((settle) => waiting.push(settle));
    URL.revokeObjectURL(wanted);
    return answer;
  };
}

export const ask = site ? startSolver(new Downloads(site)) : askServer;
