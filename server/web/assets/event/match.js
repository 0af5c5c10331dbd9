// One match in its box: the two sides, and how it stands.
import { el } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { countdown } from "../parts/countdown.js";
import { entrantLink, liveMark } from "./links.js";

/** @import { EventPage, Match, Round } from "../lib/types.js" */

/**
 * @param {EventPage} event
 * @param {Match} match
 * @param {number} at 0 or 1
 */
function side(event, match, at) {
  const { name, seed, wins = 0, checked_in, bye, awaits } = match.sides[at];
  if (!name)
    return el("div.side.muted", { title: awaits }, el("i", bye ? "bye" : (awaits ?? "undecided")));
  const fate = match.winner === undefined ? "" : match.winner === at ? "won" : "lost";
  const hasScore = match.sides.every((one) => one.name) && !match.walkover;
  return el(
    "div",
    { class: `side ${fate}`.trim(), title: name },
    el("span.seed", el("span.visually-hidden", "seed "), seed),
    entrantLink(event, name),
    checked_in && match.due !== undefined && el("small", "ready"),
    hasScore && el("span.wins", wins),
    fate === "won" && el("span.visually-hidden", " won"),
  );
}

/**
 * @param {EventPage} event
 * @param {Match} match
 * @param {number} stage
 */
function matchState(event, match, stage) {
  if (match.live) return liveMark(event, stage, match.title);
  if (match.note) return capitalised(match.note);
  if (match.walkover) return "Walkover";
  return (
    match.due !== undefined &&
    event.summary.state === "open" && ["To play within ", countdown(match.due)]
  );
}

/**
 * @param {EventPage} event
 * @param {Match} match
 * @param {number} stage
 */
function matchItem(event, match, stage) {
  const isEmpty = match.sides.every(({ bye }) => bye);
  const classes = ["match", match.live && "is-live", isEmpty && "is-empty"];
  return el(
    "li",
    { class: match.winner === undefined ? "" : "decided", "data-key": stage },
    el(
      "div",
      { class: classes.filter(Boolean).join(" "), "data-key": "match" },
      el("span.visually-hidden", capitalised(match.title)),
      side(event, match, 0),
      side(event, match, 1),
      el("p.match-state", matchState(event, match, stage)),
    ),
  );
}

/**
 * @param {EventPage} event
 * @param {Round} round
 */
export function matchesOf({ matches = [] }, { first, count }) {
  return matches.slice(first, first + count);
}

/**
 * Returns a list item for each match.
 * @param {EventPage} event
 * @param {Round} round
 */
export function matchItems(event, round) {
  return matchesOf(event, round).map((match, at) => matchItem(event, match, round.first + at));
}
