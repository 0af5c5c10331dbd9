// A knockout's bracket: a list for each round, which the style sheet joins with lines. Matches are
// numbered round by round, and two neighbours feed one match of the next.
import { el, nameOf } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { countdown } from "../parts/countdown.js";
import { empty, scroller, section, switcher } from "../parts/layout.js";
import { hrefWith } from "../parts/pager.js";
import { medal } from "../parts/table.js";
import { entrantLink, liveMark } from "./links.js";

/** @import { EventPage, Match, Route } from "../lib/types.js" */

/** Finished rounds with more matches than this are folded away, until the visitor asks. */
const MATCHES_IN_VIEW = 8;

/** @param {number} matches in the round */
function roundName(matches) {
  return (
    { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[matches] ?? `Round of ${2 * matches}`
  );
}

/** @param {Match} match */
function isBye({ winner, sides }) {
  return winner !== undefined && !sides.every(({ name }) => name);
}

/**
 * @param {EventPage} event
 * @param {Match} match
 * @param {number} at 0 or 1
 */
function side(event, match, at) {
  const { name, seed, wins = 0, checked_in } = match.sides[at];
  if (!name) return el("div.side.muted", el("i", isBye(match) ? "bye" : "undecided"));
  const fate = match.winner === undefined ? "" : match.winner === at ? "won" : "lost";
  const hasScore = match.sides.every((one) => one.name) && !match.walkover;
  return el(
    "div",
    { class: `side ${fate}`.trim(), title: name },
    el("span.seed", el("span.visually-hidden", "seed "), seed),
    entrantLink(event, name),
    checked_in && match.due !== undefined && el("small", "ready"),
    hasScore && el("span.wins", wins),
    fate === "won" && el("span.visually-hidden", " goes through"),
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
 */
function matchItem(event, match) {
  const stage = event.matches?.indexOf(match) ?? 0;
  return el(
    "li",
    { class: match.winner === undefined ? "" : "decided", "data-key": stage },
    el(
      "div",
      { class: match.live ? "match is-live" : "match", "data-key": "match" },
      el("span.visually-hidden", capitalised(match.title)),
      side(event, match, 0),
      side(event, match, 1),
      el("p.match-state", matchState(event, match, stage)),
    ),
  );
}

/**
 * @param {string} name
 * @param {Node[]} items
 */
function column(name, items) {
  return el("div.round", { "data-key": name }, el("h3", name), el("ol", items));
}

/** @param {Match} final */
function champion({ winner, sides }) {
  const name = winner === undefined ? undefined : sides[winner].name;
  const box = name
    ? el("div.champion", medal(1), el("b", nameOf(name)))
    : el("div.champion.unknown", el("i", "undecided"));
  return column("Winner", [el("li", box)]);
}

/**
 * @param {EventPage} event
 * @param {Route} route its `round` is the first to show
 */
export function bracket(event, route) {
  const { matches = [], summary } = event;
  const head = { id: "bracket", title: "Bracket" };
  const final = matches.at(-1);
  if (!final) {
    const why =
      summary.state === "closed"
        ? "It closed before the draw."
        : "It is drawn at the opening, once the qualifier has closed.";
    return section(head, empty("No bracket", why));
  }

  const rounds = Array.from({ length: final.round + 1 }, (_, at) =>
    matches.filter(({ round }) => round === at),
  );
  const usualFirst = rounds.findIndex(
    (round) => round.length <= MATCHES_IN_VIEW || round.some(({ winner }) => winner === undefined),
  );
  const starts = rounds.filter((round) => round.length >= MATCHES_IN_VIEW);
  const asked = starts.findIndex((_, at) => String(at) === route.query.get("round"));
  const first = asked < 0 ? usualFirst : asked;
  const choices = starts.map((round, at) => ({
    text: `Last ${2 * round.length}`,
    href: hrefWith(route, { round: at }),
    isCurrent: at === first,
  }));
  const columns = rounds.slice(first).map((round) =>
    column(
      roundName(round.length),
      round.map((match) => matchItem(event, match)),
    ),
  );
  const size = rounds[first].length > MATCHES_IN_VIEW ? "bracket tall" : "bracket";
  return section(
    { ...head, aside: `Best of ${event.plan.best_of}` },
    choices.length > 1 && el("div.switches", switcher("First round shown", choices)),
    scroller(
      "Bracket",
      el("div", { class: size, "data-key": "bracket" }, columns, champion(final)),
    ),
  );
}
