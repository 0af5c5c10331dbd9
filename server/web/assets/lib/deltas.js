// Turns each `delta` of a connection back into the message that it stands for.
import { Decoder, LARGEST_MESSAGE } from "./msgpack.js";

const TYPES = ["room", "standings"];
const MISFIT = "a delta does not fit the message before it";

/**
 * @param {Uint8Array | undefined} old
 * @param {[number, number, Uint8Array | null][]} pieces
 */
function build(old, pieces) {
  const length = pieces.reduce((sum, [, count, added]) => sum + count + (added?.length ?? 0), 0);
  if (!old || length > LARGEST_MESSAGE) throw new Error(MISFIT);
  const built = new Uint8Array(length);
  let at = 0;
  for (const [from, count, added] of pieces) {
    if (from + count > old.length) throw new Error(MISFIT);
    built.set(old.subarray(from, from + count), at);
    built.set(added ?? [], at + count);
    at += count + (added?.length ?? 0);
  }
  return built;
}

/** A decoder for one connection, which never gives a `delta`. */
export function deltaDecoder() {
  /** @type {Map<unknown, Uint8Array>} */
  const last = new Map();
  return new Decoder((message, bytes) => {
    if (!Array.isArray(message)) return message;
    if (TYPES.includes(message[0])) last.set(message[0], bytes);
    if (message[0] !== "delta") return message;
    const [, type, pieces] = message;
    const built = build(last.get(type), pieces);
    const [whole] = new Decoder().feed(built);
    if (!Array.isArray(whole) || whole[0] !== type) throw new Error(MISFIT);
    last.set(type, built);
    return whole;
  });
}
