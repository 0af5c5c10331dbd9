// A room, or an event's games one after another, as they happen.
import { Broadcast } from "../race/broadcast.js";
import { targetOf } from "../race/feed.js";
import { fullScreenButton } from "../race/full_screen.js";

/**
 * @param {HTMLElement} root
 * @param {import("../lib/types.js").Route} route
 * @param {AbortSignal} signal
 */
export function show(root, route, signal) {
  const { element, tools } = new Broadcast(targetOf(route), signal);
  tools.append(fullScreenButton(element, signal) ?? "");
  root.append(element);
}
