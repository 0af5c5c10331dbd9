// The levels of the ruins, which the server names as presets.

const TITLES = ["Where am I?", "The map is old", "Sealed doors", "The guards", "The sleepers"];

export const LEVEL_PRESETS = TITLES.map((_, index) => `ruins-${index + 1}`);

/** @param {number} [level] from 1 */
export function levelTitle(level = 0) {
  return TITLES[level - 1];
}

/**
 * "Level 3 · Sealed doors" for ruins-3. Any other preset keeps its name.
 * @param {string} [preset]
 */
export function presetWords(preset = "") {
  const level = LEVEL_PRESETS.indexOf(preset) + 1;
  return level ? `Level ${level} · ${levelTitle(level)}` : preset;
}
