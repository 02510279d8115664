// One request at a time, with progress and a way to cancel when it takes long.

/** @import { Answer } from "./python.js" */
import { ask, isLoading } from "./python.js";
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

async function run() {
  const [job, began, { signal }] = [jobs[0], performance.now(), (stopper = new AbortController())];
  document.body.dataset.working = "true";
  timer = setInterval(() => {
    const doing = `${isLoading ? "Loading the solver" : job.busy || "Working"}…`;
    if (byId("doing").textContent !== doing) byId("doing").textContent = doing;
    byId("seconds").textContent = `${Math.round((performance.now() - began) / 1000)} s`;
    byId("work").hidden = performance.now() - began < 1.5 * TICK_MS;
  }, TICK_MS);
  const answer = await ask({ command: "screen", ...job.request() }, signal);
  if (signal.aborted) return;
  jobs = answer.error ? [] : jobs.slice(1);
  finish();
  const waiting = jobs[0];
  job.done(answer);
  if (waiting && waiting === jobs[0]) run();
}

export const isWorking = () => jobs.length > 0;
