// Starts Python, from files that have been downloaded already. Most of a first start goes on
// importing modules. So it makes a snapshot of Python's memory, from which later starts go on.

/** @import { Files } from "./downloads.js" */
import { checkerOf, kernelOf } from "./kernel.js";

// A snapshot can hold no JavaScript object, and every visit gets whatever is in it.
const BEFORE_SNAPSHOT = `
import random
from functools import partial

import dacite
import sitecustomize

from klondike_solver.engine.browser import BrowserCheckerMemory, BrowserEngine
from klondike_solver.engine.calls import use_engine
from klondike_solver.engine.checker import use_checker
from klondike_solver.web.answering import reply

sitecustomize.finish_imports()
`;
const AT_EACH_START = `
random.seed()
use_engine(BrowserEngine(kernel))
use_checker(partial(BrowserCheckerMemory, checker))
lambda request, is_cancelled: reply(request.encode(), is_cancelled)
`;

/** @typedef {(request: string, isCancelled: () => boolean) => string} Reply */

/** @param {Blob} script */
const imported = (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));

/** @param {Blob} file */
const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/**
 * Have Pyodide fetch from these files. It would wait for ever if its WebAssembly failed to compile.
 * @param {Files} files
 * @returns {Promise<never>} It is rejected if that happens.
 */
function serve(files) {
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[`${url}`.replace(/.*\//, "")], { headers });
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instantiating = instantiateStreaming(source, imports);
      instantiating.catch(reject);
      return instantiating;
    };
  });
}

/**
 * Pyodide, with our package unpacked.
 * @param {Files} files
 */
async function pyodideFrom(files) {
  const failure = serve(files);
  const [{ loadPyodide }, { default: createModule }, archive, snapshot] = await Promise.all([
    imported(files["pyodide.mjs"]),
    imported(files["pyodide.asm.mjs"]),
    bytesOf(files["python.zip"]),
    files.snapshot && bytesOf(files.snapshot),
  ]);

  /** @param {object} settings */
  async function createPyodideModule(settings) {
    const module = await createModule(settings);
    if (snapshot) module.growMemory(snapshot.length); // which Pyodide fails to do before it loads one
    return module;
  }

  const loading = loadPyodide({
    indexURL: ".",
    createPyodideModule,
    /** @param {{writeFile(path: string, content: Uint8Array): void}} disk */
    fsInit: async (disk) => disk.writeFile("/python.zip", archive),
    env: { PYTHONPATH: "/python.zip" }, // which has web/site_start.py as its sitecustomize
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  const pyodide = await Promise.race([loading, failure]);
  pyodide.pyimport("sitecustomize").unpack();
  return pyodide;
}

/**
 * @param {Files} files They may include the `snapshot` that an earlier start gave.
 * @returns {Promise<{reply: Reply, snapshot?: Blob}>}
 */
export async function startPython(files) {
  const pyodide = await pyodideFrom(files);
  let snapshot;
  if (!files.snapshot) {
    pyodide.runPython(BEFORE_SNAPSHOT);
    try {
      snapshot = new Blob([pyodide.makeMemorySnapshot()]);
    } catch (error) {
      console.warn(error); // the next start will be as slow as this one
    }
  }
  pyodide.globals.set("kernel", kernelOf(await WebAssembly.compile(pyodide.FS.readFile("kernel.wasm"))));
  pyodide.globals.set("checker", checkerOf(await WebAssembly.compile(pyodide.FS.readFile("checker.wasm"))));
  return { reply: pyodide.runPython(AT_EACH_START), snapshot };
}
