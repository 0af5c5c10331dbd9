// The modes of play. To add one, give it a file in this folder and a row here.
import { COOP } from "./coop.js";
import { RACE } from "./race.js";
import { RUINS } from "./ruins.js";

/** @type {Record<string, import("../game/mode.js").Mode>} */
export const MODES = {
  solo: { ...RACE, title: "Time trial" },
  race: RACE,
  coop: COOP,
  ruins: RUINS,
};

/**
 * A mode that these pages do not know is shown as a race.
 * @param {string} name
 */
export function modeOf(name) {
  return MODES[name] ?? { ...RACE, title: name };
}
