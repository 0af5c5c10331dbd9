// A match on the live page: which race this is, what its clocks say, and the podium.
import { nameplate } from "../canvas/badges.js";
import { together } from "../game/words.js";
import { el } from "../lib/dom.js";
import { count, span } from "../lib/format.js";

const PODIUM_STEPS = 3;

/**
 * "Race 2 · first to 3", or "" in a room with no match.
 * @param {import("../game/wire.js").RoomInfo | null} info
 */
export function matchWords(info) {
  if (!info?.match) return "";
  const { race, over } = info.match;
  const next = info.phase === "lobby" ? race + 1 : Math.max(race, 1);
  return `${over ? "Match over" : `Race ${next}`} · first to ${info.settings.first_to}`;
}

/**
 * The finish window's clock, or the wait for a match's next race. It is "" at other times.
 * @param {import("./room.js").Room} room
 * @param {number} now
 */
export function deadlineWords({ info, game, phaseEndsAt }, now) {
  /** @param {number} ms */
  const left = (ms) => span(Math.ceil(ms / 1000));
  if (info?.match?.continues) return `Next race in ${left(phaseEndsAt - now)}`;
  if (!info?.settings.finish_window_s || !game?.hasFinisher || game.results) return "";
  return `Ends in ${left(game.rules.time_limit_ms - game.clockMs(now))}`;
}

/** @param {import("../game/wire.js").ScoreRow[]} rows the best first */
export function podium(rows) {
  const winners = rows.filter(({ place }) => place === 1);
  const steps = rows
    .slice(0, PODIUM_STEPS)
    .map((row) =>
      el(
        "li",
        { "data-place": row.place },
        nameplate(row),
        el("span.muted", `${count(row.wins, "win")} · ${count(row.score, "point")}`),
        el("span.podium-step", row.place),
      ),
    );
  return el(
    "div.placeholder-card",
    { "data-key": "podium" },
    el("h2", together(winners), winners.length > 1 ? " tie for the match" : " wins the match"),
    el("ol.podium", { "aria-label": "Podium" }, steps),
  );
}
