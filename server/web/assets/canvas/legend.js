// The key to a map, drawn with the map's own signs.
import { el } from "../lib/dom.js";
import { drawSign } from "./icons.js";
import { Surface } from "./surface.js";

/**
 * @param {[import("./icons.js").Sign, string][]} entries
 * @param {AbortSignal} signal
 */
export function legend(entries, signal) {
  const items = entries.map(([sign, meaning]) => {
    const surface = new Surface(() => {
      if (!surface.isVisible) return;
      surface.refresh();
      const { width, height } = surface.canvas;
      drawSign(surface, sign, [width / 2, height / 2], height);
    }, signal);
    surface.canvas.setAttribute("aria-hidden", "true");
    return el("li", surface.canvas, meaning);
  });
  return el("ul.map-legend", { "aria-label": "Legend" }, items);
}
