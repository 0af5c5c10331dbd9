// An event's plan, in words.
import { el } from "../lib/dom.js";
import { duration, span } from "../lib/format.js";
import { facts, section } from "../parts/layout.js";
import { mazeWords, rulesWords } from "../parts/maze_words.js";
import { when } from "../parts/table.js";
import { FORMATS } from "./formats.js";

/** @import { EventPage, Plan } from "../lib/types.js" */

/** @param {Plan} plan */
function courseWords({ format, same_maze, settings }) {
  const { preset, route_min, route_max } = settings.maze ?? {};
  let words = preset ? `The preset “${preset}”` : mazeWords(settings.maze);
  if (route_max && route_min === route_max)
    words += `, par ${duration(route_max * settings.step_ms)}`;
  else if (route_max && !preset) words += `, a route of ${route_min}–${route_max} steps`;
  const { stageKind } = FORMATS[format];
  if (stageKind !== "maze")
    return `${words}. Fresh for each ${stageKind === "heat" ? "heat" : "game"}.`;
  return `${words}. ${same_maze ? "The same for every" : "Fresh for each"} attempt.`;
}

/** @param {Plan} plan */
function entryWords({ qualifier, qualify, has_roster, invitations, bots, sign_up, unlisted }) {
  const who = qualifier
    ? [`The best ${qualify} of `, el("a", { href: `#/event/${qualifier}` }, "its qualifier")]
    : [has_roster ? "By roster" : "Anyone with a claimed name"];
  return [
    ...who,
    sign_up && `${has_roster ? ", or" : ","} by signing up before it opens`,
    invitations && ", with invitations",
    bots ? ". Bots may play." : ". No bots.",
    unlisted && " It is unlisted.",
  ];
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
      ["Format", FORMATS[plan.format].describe(plan)],
      ["Order", FORMATS[plan.format].tieBreak],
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
