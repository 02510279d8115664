// The worker of the static site. It starts Python, and then answers requests in order.

import { checkerOf, kernelOf } from "./kernel.js";

const CHECK_MS = 100;
const PROGRAM = `
from functools import partial

from klondike_solver.engine.browser import BrowserCheckerMemory, BrowserEngine
from klondike_solver.engine.calls import use_engine
from klondike_solver.engine.checker import use_checker
from klondike_solver.web.answering import reply

use_engine(BrowserEngine(kernel))
use_checker(partial(BrowserCheckerMemory, checker))
lambda request, is_cancelled: reply(request.encode(), is_cancelled)
`;

/** @typedef {(request: string, isCancelled: () => boolean) => string} Reply */

/**
 * @param {{runtime: string, archive: string}} addresses
 * @returns {Promise<Reply>}
 */
async function start({ runtime, archive }) {
  const [python, zipped] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime })),
    fetch(archive).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(zipped, "zip");
  python.globals.set("kernel", kernelOf(await WebAssembly.compile(python.FS.readFile("kernel.wasm"))));
  python.globals.set("checker", checkerOf(await WebAssembly.compile(python.FS.readFile("checker.wasm"))));
  const reply = python.runPython(PROGRAM);
  postMessage({});
  return reply;
}

/**
 * A test of whether the page has revoked an address, which is cheap enough to ask often.
 * @param {string} wanted
 */
function watch(wanted) {
  let [checked, isRevoked] = [performance.now(), false];
  return () => {
    if (isRevoked || performance.now() < checked + CHECK_MS) return isRevoked;
    try {
      const probe = new XMLHttpRequest();
      probe.open("GET", wanted, false);
      probe.send();
    } catch {
      isRevoked = true;
    }
    checked = performance.now();
    return isRevoked;
  };
}

/** @type {Promise<Reply> | undefined} */
let started;

onmessage = async ({ data }) => {
  try {
    const reply = await (started ??= start(data));
    if (data.request) postMessage({ answer: reply(data.request, watch(data.wanted)) });
  } catch (error) {
    postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
};
