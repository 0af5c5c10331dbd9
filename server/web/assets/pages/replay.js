// A saved game, to play, scrub and study.
import { get } from "../lib/api.js";
import { setTitle } from "../lib/dom.js";
import { modeWords } from "../lib/format.js";
import { Recording } from "../replay/recording.js";
import { runFacts } from "../replay/run_facts.js";
import { ReplayScreen } from "../replay/replay_screen.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/types.js").Route} route
 * @param {AbortSignal} signal
 */
export async function show(root, route, signal) {
  /** @type {import("../game/wire.js").Playback} */
  const playback = await get(`api/runs/${encodeURIComponent(route.parts[1])}/playback`, signal);
  setTitle(`${modeWords(playback.mode)} replay`);
  root.append(new ReplayScreen(new Recording(playback), signal).element, runFacts(playback));
}
