// One request at a time, with progress and a way to cancel when it takes long.

/** @import { Answer } from "./python.js" */
import { ask, loading } from "./python.js";
import { byId } from "./display.js";

const TICK_MS = 250;

/**
 * @typedef {object} Job
 * @property {() => object} request It is made when its turn comes, for the game as it is then.
 * @property {(answer: Answer) => void} done
 * @property {string} [busy] What is going on. Taps during such a job are for a board that is about to change.
 * @property {boolean} [isIdle] Any other job takes its place.
 */

/** @type {Job[]} The first is in hand. */
let jobs = [];
let stopper = new AbortController();
let timer = 0;

/** @param {Job} job */
export function submit(job) {
  if (jobs[0]?.isIdle) cancel();
  if (jobs.some(({ busy }) => busy)) return;
  if (jobs.push(job) === 1) run();
}

export function cancel() {
  stopper.abort();
  jobs = [];
  finish();
}

function finish() {
  clearInterval(timer);
  byId("work").hidden = true;
  document.body.dataset.working = `${jobs.length > 0}`;
}

/**
 * @param {Job} job
 * @param {number} elapsedMs
 */
function showProgress(job, elapsedMs) {
  const doing = `${loading?.words ?? (job.busy || "Working")}…`;
  const share = loading?.share ?? null;
  if (byId("doing").textContent !== doing) byId("doing").textContent = doing;
  byId("how-far").textContent = share === null ? `${Math.round(elapsedMs / 1000)} s` : `${Math.floor(100 * share)}%`;
  if (share === null) byId("bar").removeAttribute("value");
  else byId("bar").setAttribute("value", `${share}`);
  byId("work").hidden = elapsedMs < 1.5 * TICK_MS;
}

async function run() {
  const [job, began, { signal }] = [jobs[0], performance.now(), (stopper = new AbortController())];
  document.body.dataset.working = "true";
  timer = setInterval(() => showProgress(job, performance.now() - began), TICK_MS);
  const answer = await ask({ command: "screen", ...job.request() }, signal);
  if (signal.aborted) return;
  jobs = answer.error ? [] : jobs.slice(1);
  finish();
  const waiting = jobs[0];
  job.done(answer);
  if (waiting && waiting === jobs[0]) run();
}

export const isWorking = () => jobs.length > 0;
