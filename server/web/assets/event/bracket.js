// A section drawn as a tree: a list for each round, which the style sheet joins with lines.
import { el, nameOf } from "../lib/dom.js";
import { scroller, switcher } from "../parts/layout.js";
import { hrefWith } from "../parts/pager.js";
import { medal } from "../parts/table.js";
import { matchesOf, matchItems } from "./match.js";

/** @import { EventPage, Route, Section } from "../lib/types.js" */

/** Finished rounds with more matches than this are folded away, until the visitor asks. */
const MATCHES_IN_VIEW = 8;

/**
 * @param {string} name
 * @param {Node[]} items
 * @param {boolean} [isStraight] each match feeds a match of its own in the next round
 */
function column(name, items, isStraight) {
  const attributes = { class: isStraight ? "round straight" : "round", "data-key": name };
  return el("div", attributes, el("h3", name), el("ol", items));
}

/** @param {Section} section */
function winnerColumn({ prize = "", place, winner }) {
  const box = winner
    ? el("div.champion", place && medal(place), el("b", nameOf(winner)))
    : el("div.champion.unknown", el("i", "undecided"));
  return column(prize, [el("li", box)]);
}

/**
 * @param {EventPage} event
 * @param {Section} section
 * @param {Route} route
 * @param {string} key of the route's parameter that gives the first round to show
 */
export function bracket(event, section, route, key) {
  const { rounds, title } = section;
  const usualFirst = rounds.findIndex(
    (round) =>
      round.count <= MATCHES_IN_VIEW ||
      matchesOf(event, round).some(
        ({ winner, sides }) => winner === undefined && !sides.every(({ bye }) => bye),
      ),
  );
  const starts = rounds.filter(({ count }) => count >= MATCHES_IN_VIEW);
  const asked = starts.findIndex((_, at) => String(at) === route.query.get(key));
  const first = asked < 0 ? usualFirst : asked;
  const choices = starts.map((round, at) => ({
    text: round.title,
    href: hrefWith(route, { [key]: at }),
    isCurrent: at === first,
  }));
  const columns = rounds.map(
    (round, at) =>
      at >= first &&
      column(round.title, matchItems(event, round), rounds[at + 1]?.count === round.count),
  );
  const size = rounds[first].count > MATCHES_IN_VIEW ? "bracket tall" : "bracket";
  return [
    starts.some(({ count }) => count > MATCHES_IN_VIEW) &&
      el("div.switches", switcher(`${title}: first round shown`, choices)),
    scroller(
      title,
      el("div", { class: size, "data-key": "bracket" }, columns, winnerColumn(section)),
    ),
  ];
}
