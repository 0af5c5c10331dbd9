// One event: how it stands, its rules, and its proof.
import { changes } from "../event/changes.js";
import { FORMATS } from "../event/formats.js";
import { takesSpectators } from "../event/links.js";
import { proof } from "../event/proof.js";
import { rules } from "../event/rules.js";
import { runs } from "../event/runs.js";
import { standings } from "../event/standings.js";
import { get, getList, withQuery } from "../lib/api.js";
import { el, nameOf, setTitle } from "../lib/dom.js";
import { showRecords } from "../lib/refresh.js";
import { command } from "../parts/command.js";
import { firstPlace, kindAndSize, seasonLink, stateTag, timing } from "../parts/events.js";
import { pageHead } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";
import { medal } from "../parts/table.js";

/** @import { EventPage, ServerInfo, Show } from "../lib/types.js" */

const PER_PAGE = { standings: 25, runs: 10 };

/** Even a closed event can change, by a ruling. */
const FRESH_FOR_MS = { upcoming: 10000, open: 4000, closing: 4000, closed: 60000 };

/**
 * @param {EventPage} event
 * @param {ServerInfo} server
 */
function head(event, { play }) {
  const { summary, plan } = event;
  const isOpenToAll = !plan.has_roster && !plan.qualifier;
  const way = summary.state === "upcoming" && (plan.sign_up || isOpenToAll) ? "Sign up" : "Play";
  const ways = [
    play && el("a.button.primary", { href: `#/play?event=${summary.id}` }, way),
    takesSpectators(event) &&
      el(
        play ? "a.button" : "a.button.primary",
        { href: `#/event/${summary.id}/watch` },
        "Watch the games",
      ),
  ];
  return pageHead(
    { kicker: kindAndSize(summary), title: nameOf(summary.name), seed: summary.id },
    el("p.lead", stateTag(summary), " ", timing(summary)),
    plan.description && el("p", nameOf(plan.description)),
    summary.season && el("p", "It counts in the season ", seasonLink(summary.season), "."),
    summary.state === "closed" &&
      el("p.victor", summary.leaders && medal(1), el("span", firstPlace(summary))),
    summary.state !== "closed" && ways.some(Boolean) && el("p.actions", ways),
  );
}

/**
 * @param {EventPage} event
 * @param {ServerInfo} server
 */
function invitation({ summary, plan }, { join }) {
  if (summary.state !== "open" && summary.state !== "upcoming") return null;
  const line = `${join} --event ${summary.id}`;
  const code = [" The first time, add ", el("code", "--name NAME --invitation CODE"), "."];
  return el(
    "div.take-part",
    command(line, "the command to play"),
    el(
      "p.muted",
      plan.has_roster || plan.qualifier
        ? "Entrants play with this line."
        : "Paste this into a terminal to play.",
      plan.invitations && code,
      " With ",
      el("code", "--practice"),
      ", anyone can try a maze like the event’s.",
    ),
  );
}

/** @type {Show} */
export function show(root, route, signal) {
  const path = `api/events/${route.parts[1]}`;
  const standingsPager = new Pager(route, PER_PAGE.standings);
  const runsPager = new Pager(route, PER_PAGE.runs, "runs");
  const runsPath = withQuery(`${path}/runs`, { ...runsPager.range, name: route.query.get("name") });

  return showRecords(root, signal, async (server) => {
    /** @type {EventPage} */
    const event = await get(withQuery(path, standingsPager.range), signal);
    const latest = event.hidden ? null : await getList(runsPath, signal);
    const { format, name, state } = event.summary;
    setTitle(name);
    return {
      content: [
        head(event, server),
        invitation(event, server),
        ...(FORMATS[format].showStages?.(event, route) ?? []),
        standings(event, standingsPager),
        changes(event),
        el("div.columns", latest && runs(event, latest, runsPager), rules(event)),
        proof(event),
      ],
      freshForMs: FRESH_FOR_MS[state],
    };
  });
}
