// A time trial's splits, against those of the player's best run.
import { el } from "../../lib/dom.js";
import { gap } from "../../lib/format.js";

const MOST_SPLITS = 5;

/**
 * A time against one to beat: −0.240 or +1.500. The sign says what the colour does.
 * @param {number} ms
 * @param {number} targetMs
 */
export function difference(ms, targetMs) {
  const words = gap(Math.abs(ms - targetMs));
  if (ms > targetMs) return el("span.time.behind", words);
  return el("span.time.ahead", words.replace("+", ms < targetMs ? "−" : "±"));
}

/**
 * A checkpoint that is still to come shows the best run's time.
 * @param {import("../../game/game.js").Game} game
 */
export function splitsOf({ splits, targets }) {
  const checkpoints = splits.find(Boolean)?.of ?? (targets?.splits.length || MOST_SPLITS);
  const cells = Array.from({ length: checkpoints }, (_, i) => {
    const [ms, bestMs] = [splits[i]?.time_ms, targets?.splits[i]?.best_ms];
    const shown = ms ?? bestMs;
    const words = shown === undefined ? "–" : gap(shown).slice(1);
    return el(
      "li",
      { "data-reached": ms !== undefined },
      el("span", { class: ms === undefined ? "time muted" : "time" }, words),
      ms !== undefined && bestMs !== undefined && difference(ms, bestMs),
    );
  });
  return el("ol.trial-splits", { "aria-label": "Splits" }, cells);
}
