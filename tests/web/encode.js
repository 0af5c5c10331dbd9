// Prints the pages' encoding of the JSON file that is named, in hexadecimal.
import { readFileSync } from "node:fs";

import { encode } from "./assets/lib/msgpack.js";

const bytes = encode(JSON.parse(readFileSync(process.argv[2])));
console.log(bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
