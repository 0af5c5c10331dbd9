// A saved game, to play, scrub and study.
import { get } from "../lib/api.js";
import { setTitle } from "../lib/dom.js";
import { modeWords } from "../lib/format.js";
import { Recording } from "../race/recording.js";
import { runFacts } from "../race/run_facts.js";
import { Viewer } from "../race/viewer.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/types.js").Route} route
 * @param {AbortSignal} signal
 */
export async function show(root, route, signal) {
  /** @type {import("../race/wire.js").Playback} */
  const playback = await get(`api/runs/${encodeURIComponent(route.parts[1])}/playback`, signal);
  setTitle(`${modeWords(playback.mode)} replay`);
  root.append(new Viewer(new Recording(playback), signal).element, runFacts(playback));
}
