// Solves the games on standard input, a line of JSON each, with the module in the folder given.
// It writes a line for each, and then the seconds that deciding them all takes.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../klondike_solver/exports/klondike.js")} */
const { load } = await import(pathToFileURL(`${process.argv[2]}/klondike.js`).href);
const solver = await load();
const games = readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line));

const sound = games.filter((game) => {
  try {
    const { verdict, nodes, moves } = solver.solve(game);
    console.log([verdict === solver.decide(game) ? verdict : "disagrees", nodes, ...moves].join(" "));
    return true;
  } catch (error) {
    console.log(`error ${/** @type {Error} */ (error).message}`);
    return false;
  }
});
const start = performance.now();
for (const game of sound) solver.decide(game);
console.log((performance.now() - start) / 1000);
