// The line under a live maze: who leads, or who has won.
import { el } from "../lib/dom.js";
import { sentence } from "../lib/format.js";

/** @type {import("../game/mode.js").Headline} */
const CANCELLED = { label: "Over", words: ["The game was cancelled"] };

/** @param {import("../game/game.js").Game} game */
export function headline(game) {
  const { label, words, detail } =
    game.results?.cancelled && !game.hasFinisher ? CANCELLED : game.mode.headline(game);
  return [
    el("span.headline-label", label),
    el("strong.headline-words", words),
    el("span.headline-detail", detail),
  ];
}

/**
 * The way to the replay, or why there is none.
 * @param {import("./feed.js").Feed} feed
 */
export function replayOffer({ room, summary }) {
  const results = room.game?.results;
  if (!results) return [];
  if (results.run && (!room.info?.event || summary?.state === "closed")) {
    const href = `#/run/${encodeURIComponent(results.run)}`;
    const why = [
      results.why_unranked && `Unranked: ${results.why_unranked}.`,
      results.why_unrated && `Not rated: ${results.why_unrated}.`,
    ].flatMap((words) => (words ? el("p.muted", words) : []));
    return [...why, el("a.button.primary", { href }, "Watch the replay")];
  }
  const why = results.run
    ? "The replay opens when the event closes."
    : sentence(results.unsaved ?? "");
  return [el("p.muted", why)];
}
