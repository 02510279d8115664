// The worker of the static site. It starts Python, and then answers requests in order.

/** @import { Reply } from "./pyodide.js" */
import { startPython } from "./pyodide.js";

const CHECK_MS = 100;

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

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ hasFailed: true });
}

/** @type {Reply} */
let reply;

onmessage = async ({ data }) => {
  try {
    if (data.files) {
      const python = await startPython(data.files);
      reply = python.reply;
      postMessage({ snapshot: python.snapshot });
    } else {
      postMessage({ answer: reply(data.request, watch(data.wanted)) });
    }
  } catch (error) {
    fail(error);
  }
};
onunhandledrejection = ({ reason }) => fail(reason);
postMessage({}); // that it has loaded
