// A room, or an event's games one after another, as they happen.
import { fullScreenButton } from "../game/full_screen.js";
import { serverInfo } from "../lib/server.js";
import { targetOf } from "../watch/feed.js";
import { LiveScreen } from "../watch/live_screen.js";

/** @type {import("../lib/types.js").Show} */
export async function show(root, route, signal) {
  const screen = new LiveScreen(targetOf(route), signal, "watch");
  screen.tools.append(fullScreenButton(screen.element, signal) ?? "");
  root.append(screen.element);
  // The race must not wait for this answer, and can be watched without it.
  serverInfo(signal).then(
    ({ play }) => (screen.offersPlay = Boolean(play)),
    () => {},
  );
}
