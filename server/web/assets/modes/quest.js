// What co-op puts in a maze, as it stands at one turn.

const KEY_COLOURS = ["red", "blue", "green", "silver"];
export const BEATS = 6;

/** @param {number} keys a bit for each key that is held */
export function coloursHeld(keys) {
  return KEY_COLOURS.filter((_, bit) => keys & (1 << bit));
}

/**
 * Returns a bit for each key that lies on the trail, since walking over a key picks it up.
 * @param {Uint8Array} trail
 * @param {import("../game/wire.js").Feature[]} features
 */
export function keysAlong(trail, features) {
  const found = features.filter(({ kind, cell }) => kind === "key" && trail[cell]);
  return found.reduce((keys, { name }) => keys | (1 << KEY_COLOURS.indexOf(name)), 0);
}
