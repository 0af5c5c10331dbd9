// A saved game, to play, scrub and study.
import { Recording } from "../game/recording.js";
import { get } from "../lib/api.js";
import { setTitle } from "../lib/dom.js";
import { serverInfo } from "../lib/server.js";
import { modeOf } from "../modes/table.js";
import { reportForm } from "../parts/report.js";
import { ReplayScreen } from "../replay/replay_screen.js";
import { ghostCard, runFacts } from "../replay/run_facts.js";

/** @type {import("../lib/types.js").Show} */
export async function show(root, route, signal) {
  /** @type {import("../game/wire.js").Playback} */
  const playback = await get(`api/runs/${encodeURIComponent(route.parts[1])}/playback`, signal);
  const { join, play } = await serverInfo(signal);
  const mode = modeOf(playback.mode);
  setTitle(`${mode.title} replay`);
  const racer = route.query.get("racer");
  const screen = new ReplayScreen(new Recording(playback, mode), racer, signal);
  root.append(screen.element, runFacts(playback, ghostCard(playback, join, racer)));
  if (play && !playback.event) root.append(reportForm({ run: playback.run }));
}
