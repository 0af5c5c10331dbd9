// An event's matches, in the sections and rounds that the server has laid out.
import { el } from "../lib/dom.js";
import { empty, section, switcher } from "../parts/layout.js";
import { hrefWith } from "../parts/pager.js";
import { bracket } from "./bracket.js";
import { matchItems } from "./match.js";

/** @import { EventPage, Route, Section } from "../lib/types.js" */

/**
 * Shows one round of a section that is no tree: the latest, unless the route asks for another.
 * @param {EventPage} event
 * @param {Section} section
 * @param {Route} route
 * @param {string} key
 */
function pairings(event, { rounds }, route, key) {
  const asked = rounds.findIndex((_, at) => String(at) === route.query.get(key));
  const shown = asked < 0 ? rounds.length - 1 : asked;
  const choices = rounds.map((_, at) => ({
    text: String(at + 1),
    href: hrefWith(route, { [key]: at }),
    isCurrent: at === shown,
  }));
  return [
    choices.length > 1 && el("div.switches", switcher("Round", choices)),
    el("h3", rounds[shown].title),
    el("ol.pairings", matchItems(event, rounds[shown])),
  ];
}

/**
 * @param {EventPage} event
 * @param {Route} route its `round`, `round2` and so on choose a round in each section
 */
export function matches(event, route) {
  const { sections, summary, plan } = event;
  if (!sections) {
    const why =
      summary.state === "closed"
        ? "It closed before the draw."
        : plan.qualifier
          ? "They are drawn at the opening, once the qualifier has closed."
          : "They are drawn once two players have entered.";
    return [section({ id: "bracket", title: "Matches" }, empty("No matches", why))];
  }
  return sections.map((part, at) => {
    const suffix = at > 0 ? at + 1 : "";
    return section(
      { id: `bracket${suffix}`, title: part.title, aside: `Best of ${plan.best_of}` },
      ...(part.prize ? bracket : pairings)(event, part, route, `round${suffix}`),
    );
  });
}
