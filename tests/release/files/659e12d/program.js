// Every call and key that the release's manual shows for JavaScript. Give it an export's folder.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = pathToFileURL(`${process.argv[2]}/`);
/** @type {typeof import("./klondike.js")} */
const { load } = await import(`${folder}klondike.js`);

const solver = await load();
const deck = solver.shuffle(2);
console.log(deck.join(" "));
console.log(solver.decide({ deck }), solver.decide({ deck: solver.shuffle(15) }));
console.log(solver.decide({ deck, draw: 1, passes: 1, worryBack: false }), solver.decide({ deck, maxNodes: 1 }));
console.log(solver.decide({ deck: deck.join(" "), passes: "unlimited", maxNodes: null }));

const small = await load({ wasm: readFileSync(new URL("klondike.wasm", folder)), memory: 8 });
const columns = [{ faceDown: ["JS"], faceUp: ["Q♠"] }, { faceUp: [51] }, {}, {}, {}, {}, {}];
const game = { columns, stock: ["KD"], waste: ["QD", "JD"], foundations: [13, 10, 13, 10], pass: 2, draw: 1 };
const { verdict, moves, nodes } = small.solve(game);
console.log(verdict, moves.filter((move) => move.endsWith(":F")).length, typeof nodes);
try {
  small.decide({ ...game, stock: ["KD", "QD"] });
} catch (error) {
  console.log(error instanceof Error && error.message);
}
