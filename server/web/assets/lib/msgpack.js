// MessagePack: reads a stream of values that arrives in arbitrary pieces, and writes one value.

export const LARGEST_MESSAGE = 1024 * 1024;
const DEEPEST = 8;
const INCOMPLETE = Symbol("incomplete");
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Takes every type but the extensions. An integer past 2^53 is rounded. */
export class Decoder {
  #bytes = new Uint8Array(0);
  #view = new DataView(this.#bytes.buffer);
  #at = 0;
  #revise;

  /** @param {(value: unknown, bytes: Uint8Array) => unknown} [revise] gives what `feed` returns */
  constructor(revise = (value) => value) {
    this.#revise = revise;
  }

  /**
   * Throws if the stream cannot be read on.
   * @param {Uint8Array} piece
   * @returns {unknown[]} the values that this piece completes
   */
  feed(piece) {
    const rest = this.#bytes.subarray(this.#at);
    this.#bytes = new Uint8Array(rest.length + piece.length);
    this.#bytes.set(rest);
    this.#bytes.set(piece, rest.length);
    this.#view = new DataView(this.#bytes.buffer);
    this.#at = 0;

    const values = [];
    while (this.#at < this.#bytes.length) {
      const start = this.#at;
      try {
        values.push(this.#revise(this.#value(0), this.#bytes.subarray(start, this.#at)));
      } catch (thrown) {
        if (thrown !== INCOMPLETE) throw thrown;
        if (this.#bytes.length - start > LARGEST_MESSAGE)
          throw new Error("a message is over 1 MiB");
        this.#at = start;
        break;
      }
    }
    return values;
  }

  /**
   * @param {number} count
   * @returns {number} where these bytes begin
   */
  #take(count) {
    if (count > this.#bytes.length - this.#at) throw INCOMPLETE;
    this.#at += count;
    return this.#at - count;
  }

  /** @param {number} size in bytes */
  #unsigned(size) {
    const at = this.#take(size);
    if (size === 1) return this.#view.getUint8(at);
    if (size === 2) return this.#view.getUint16(at);
    return size === 4 ? this.#view.getUint32(at) : Number(this.#view.getBigUint64(at));
  }

  /** @param {number} size in bytes */
  #signed(size) {
    const at = this.#take(size);
    if (size === 1) return this.#view.getInt8(at);
    if (size === 2) return this.#view.getInt16(at);
    return size === 4 ? this.#view.getInt32(at) : Number(this.#view.getBigInt64(at));
  }

  /** @param {number} length */
  #binary(length) {
    const at = this.#take(length);
    return this.#bytes.slice(at, at + length);
  }

  /**
   * @param {number} count
   * @param {number} depth
   */
  #array(count, depth) {
    if (depth >= DEEPEST) throw new Error(`a message is nested more than ${DEEPEST} deep`);
    const items = [];
    while (items.length < count) items.push(this.#value(depth + 1));
    return items;
  }

  /**
   * @param {number} count
   * @param {number} depth
   */
  #map(count, depth) {
    const items = this.#array(count * 2, depth);
    const entries = [];
    for (let i = 0; i < items.length; i += 2) entries.push([items[i], items[i + 1]]);
    return Object.fromEntries(entries);
  }

  /**
   * @param {number} depth
   * @returns {unknown}
   */
  #value(depth) {
    const tag = this.#unsigned(1);
    /** Within a family, each tag has twice the size of the last. @param {number} first */
    const sizeAfter = (first) => 1 << (tag - first);
    if (tag <= 0x7f) return tag;
    if (tag <= 0x8f) return this.#map(tag - 0x80, depth);
    if (tag <= 0x9f) return this.#array(tag - 0x90, depth);
    if (tag <= 0xbf) return UTF8.decode(this.#binary(tag - 0xa0));
    if (tag >= 0xe0) return tag - 0x100;
    if (tag >= 0xde) return this.#map(this.#unsigned(2 * sizeAfter(0xde)), depth);
    if (tag >= 0xdc) return this.#array(this.#unsigned(2 * sizeAfter(0xdc)), depth);
    if (tag >= 0xd9) return UTF8.decode(this.#binary(this.#unsigned(sizeAfter(0xd9))));
    if (tag >= 0xd0 && tag <= 0xd3) return this.#signed(sizeAfter(0xd0));
    if (tag >= 0xcc && tag <= 0xcf) return this.#unsigned(sizeAfter(0xcc));
    if (tag >= 0xc4 && tag <= 0xc6) return this.#binary(this.#unsigned(sizeAfter(0xc4)));
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return this.#view.getFloat32(this.#take(4));
    if (tag === 0xcb) return this.#view.getFloat64(this.#take(8));
    throw new Error(`the MessagePack type 0x${tag.toString(16)} is not in use`);
  }
}

/**
 * A tag, and then a number in that many bytes.
 * @param {number} tag
 * @param {number} size
 * @param {number} number
 */
function tagged(tag, size, number) {
  return [tag, ...Array.from({ length: size }, (_, at) => (number >>> (8 * (size - 1 - at))) & 255)];
}

/**
 * Takes what a client sends: unsigned 32-bit integers, and texts and lists of under 65,536. A
 * member that is undefined is left out.
 * @param {unknown} value
 * @returns {number[]} its bytes
 */
export function encode(value) {
  if (value === null || value === undefined) return [0xc0];
  if (typeof value === "boolean") return [value ? 0xc3 : 0xc2];
  if (typeof value === "number") {
    if (value !== value >>> 0) throw new Error(`${value} is no unsigned 32-bit integer`);
    return value < 0x80 ? [value] : value < 0x10000 ? tagged(0xcd, 2, value) : tagged(0xce, 4, value);
  }
  /** @type {(count: number, most: number, short: number, long: number) => number[]} */
  const header = (count, most, short, long) =>
    count < most ? [short + count] : tagged(long, 2, count);
  if (typeof value === "string") {
    const bytes = new TextEncoder().encode(value);
    return [...header(bytes.length, 32, 0xa0, 0xda), ...bytes];
  }
  if (Array.isArray(value)) return [...header(value.length, 16, 0x90, 0xdc), ...value.flatMap(encode)];
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return [...header(members.length, 16, 0x80, 0xde), ...members.flat().flatMap(encode)];
}
