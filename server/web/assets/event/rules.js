// An event's plan, in words.
import { el } from "../lib/dom.js";
import { count, duration, span } from "../lib/format.js";
import { facts, section } from "../parts/layout.js";
import { mazeWords, rulesWords } from "../parts/maze_words.js";
import { when } from "../parts/table.js";

/** @import { EventPage, Plan } from "../lib/types.js" */

const ORDER_WORDS = {
  "time-attack": "Most mazes finished, then the lowest sum of best times. Equals share a place.",
  heats: "Most points, then most finishes, then the lowest total time.",
  knockout: "A tied game is played again, twice at most. Then most wins decide, then the seed.",
};

/** @param {Plan} plan */
function formatWords({ format, mazes = 1, attempts = 1, heats = [], points = [], ...plan }) {
  if (format === "time-attack")
    return (
      `${count(mazes, "maze")}, ${count(attempts, "attempt")}${mazes > 1 ? " on each" : ""}. ` +
      `An attempt counts from go.${plan.hide_times ? " Times are hidden until the close." : ""}`
    );
  if (format === "heats")
    return (
      `${count(heats.length, "heat")}, with check-in from ${span(plan.check_in_s ?? 0)} before. ` +
      `Points by place: ${points.join(", ")}.`
    );
  const wait = span(plan.no_show_s ?? 0);
  return `Each match is the best of ${plan.best_of}. A no-show loses after ${wait}.`;
}

/** @param {Plan} plan */
function courseWords({ format, same_maze, settings }) {
  const { preset, route_min, route_max } = settings.maze ?? {};
  let words = preset ? `The preset “${preset}”` : mazeWords(settings.maze);
  if (route_max && route_min === route_max)
    words += `, par ${duration(route_max * settings.step_ms)}`;
  else if (route_max && !preset) words += `, a route of ${route_min}–${route_max} steps`;
  if (format !== "time-attack")
    return `${words}. Fresh for each ${format === "heats" ? "heat" : "game"}.`;
  return `${words}. ${same_maze ? "The same for every" : "Fresh for each"} attempt.`;
}

/** @param {Plan} plan */
function entryWords({ qualifier, qualify, has_roster, invitations, bots }) {
  const who = qualifier
    ? [`The best ${qualify} of `, el("a", { href: `#/event/${qualifier}` }, "its qualifier")]
    : [has_roster ? "By roster" : "Anyone with a claimed name"];
  return [...who, invitations && ", with invitations", bots ? ". Bots may play." : ". No bots."];
}

/** @param {Plan} plan */
function spectatorWords({ spectator_delay_s: delay }) {
  if (delay === undefined) return "None.";
  return delay > 0 ? `They follow ${span(delay)} behind.` : "They follow with no delay.";
}

/** @param {EventPage} event */
export function rules({ plan, summary }) {
  return section(
    { id: "rules", title: "Rules" },
    facts([
      ["Format", formatWords(plan)],
      ["Order", ORDER_WORDS[plan.format]],
      ["Maze", courseWords(plan)],
      ["Racing", `${rulesWords(plan.settings, plan.settings.time_limit_s)}.`],
      ["Entry", entryWords(plan)],
      ["Spectators", spectatorWords(plan)],
      [summary.state === "upcoming" ? "Opens" : "Opened", when(summary.opens)],
      [
        summary.state === "closed" ? "Closed" : "Closes",
        summary.closes ? when(summary.closes) : "After its last game.",
      ],
    ]),
  );
}
