// The live page with nothing behind or around it, to lay over a stream.
// `?show=maze` or `?show=standings` leaves the other out; `?theme=light` or `dark` forces a theme.
import { targetOf } from "../watch/feed.js";
import { LiveScreen } from "../watch/live_screen.js";

/**
 * @param {string} theme
 * @param {AbortSignal} signal
 */
function forceTheme(theme, signal) {
  const { dataset } = document.documentElement;
  let usual = dataset.theme;
  const force = () => {
    usual = dataset.theme;
    dataset.theme = theme;
  };
  force();
  addEventListener("themechange", force, { signal });
  signal.addEventListener("abort", () => (dataset.theme = usual));
}

/** @type {import("../lib/types.js").Show} */
export async function show(root, route, signal) {
  const theme = route.query.get("theme");
  if (theme === "light" || theme === "dark") forceTheme(theme, signal);
  const { element } = new LiveScreen(targetOf(route), signal);
  element.classList.add("bare");
  element.dataset.show = route.query.get("show") ?? "all";
  root.append(element);
}
