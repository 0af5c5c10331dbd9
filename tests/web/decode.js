// Feeds the file that is named to the pages' decoder, in every way of splitting it, and prints the
// values as JSON, or the fault. test_web_modules.py runs it beside a copy of the pages' modules.
import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";

import { deltaDecoder } from "./assets/lib/deltas.js";

const SPLIT_EVERYWHERE_UP_TO = 4096;
const bytes = readFileSync(process.argv[2]);

function decodeIn(pieces) {
  const decoder = deltaDecoder();
  return pieces.flatMap((piece) => decoder.feed(piece));
}

function inPiecesOf(size) {
  const count = Math.ceil(bytes.length / size);
  return Array.from({ length: count }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

try {
  const values = decodeIn([bytes]);
  const isShort = bytes.length <= SPLIT_EVERYWHERE_UP_TO;
  deepStrictEqual(decodeIn(inPiecesOf(isShort ? 1 : 30011)), values);
  for (let cut = 0; isShort && cut <= bytes.length; cut++) {
    deepStrictEqual(decodeIn([bytes.subarray(0, cut), bytes.subarray(cut)]), values);
  }
  const showBinary = (_, value) => (value instanceof Uint8Array ? { binary: [...value] } : value);
  console.log(JSON.stringify({ values }, showBinary));
} catch (error) {
  console.log(JSON.stringify({ fault: error.message }));
}
