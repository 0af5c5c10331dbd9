// What a saved game was, and how to check it for oneself.
import { outageNote } from "../game/words.js";
import { el, nameOf, playerLink } from "../lib/dom.js";
import { dateTime, duration } from "../lib/format.js";
import { modeOf } from "../modes/table.js";
import { FLAGS_ACCUSE_NOBODY } from "../parts/boards.js";
import { command } from "../parts/command.js";
import { rulesWords } from "../parts/maze_words.js";

const KEYS = [
  ["Space", "play or pause"],
  ["← →", "a second back or on; with Shift, a step"],
  ["Home End", "the start or the finish"],
  ["F", "full screen"],
];

/**
 * @param {string} title
 * @param {[import("../lib/dom.js").Child, import("../lib/dom.js").Child][]} rows
 */
function factList(title, rows) {
  const items = rows.flatMap(([term, value]) => [el("dt.muted", term), el("dd", value)]);
  return el("section.card", el("h2", title), el("dl", items));
}

/**
 * Names any event that the run was part of, and gives its outages, rulings and flags.
 * @param {import("../game/wire.js").Playback} playback
 */
export function runNote({ event, players, outage_ms }) {
  const link = event && el("a", { href: `#/event/${event.id}` }, nameOf(event.name));
  const notes = [
    event && el("p", "Played in ", link, `, ${event.title}.`),
    outage_ms ? el("p.muted", outageNote(outage_ms)) : "",
    ...players.flatMap(({ name, disqualified, struck, why_flagged }) => [
      disqualified && el("p.ruling", nameOf(name), " is disqualified: ", nameOf(disqualified)),
      struck && el("p.ruling", "A moderator struck the run of ", nameOf(name), ": ", nameOf(struck)),
      why_flagged &&
        el("p.muted", "The run of ", nameOf(name), ` is flagged. ${FLAGS_ACCUSE_NOBODY} ${why_flagged}`),
    ]),
  ];
  return notes.some(Boolean) ? el("div.run-event", notes) : "";
}

/**
 * Gives the command that races this run's ghost. A co-op game has none.
 * @param {import("../game/wire.js").Playback} playback
 * @param {string} join the line to join the server
 * @param {string | null} wanted the racer that the address names
 */
export function ghostCard({ run, mode, players }, join, wanted) {
  if (modeOf(mode).team) return null;
  const { name } =
    players.find((player) => player.name === wanted) ??
    players.find(({ place }) => place === 1) ??
    players[0];
  // In single quotes, no name can mean anything to a shell. Fish also reads a backslash in them.
  const racer = players.length > 1 ? ` --racer '${name.replace(/['\\]/g, "'\\$&'")}'` : "";
  return el(
    "section.card",
    el("h2", "Race this ghost"),
    el("p.muted", "A time trial on this maze, against the ghost of ", nameOf(name), "."),
    command(`${join} --ghost-of ${run}${racer}`, "the command that races this ghost"),
  );
}

/**
 * @param {import("../game/wire.js").Playback} playback
 * @param {HTMLElement | null} ghost what ghostCard gave
 */
export function runFacts({ run, date, mode, rules, counted, event, maze, players, par_ms }, ghost) {
  const file = `${run}.replay`;
  const names = players.map(({ name, guest }) =>
    guest ? el("span", nameOf(name), " (guest)") : playerLink(name),
  );
  const ranking = counted ? "ranked" : "unranked";
  return el(
    "div.run-facts",
    factList("This game", [
      ["Played", dateTime(date)],
      ["Mode", `${modeOf(mode).title}, ${event ? "in an event" : ranking}`],
      ["Maze", el("code", maze)],
      ["Par", el("span.time", duration(par_ms))],
      ["Rules", rulesWords(rules, rules.time_limit_ms / 1000)],
      ["Players", names.flatMap((name, i) => [i > 0 && ", ", name])],
    ]),
    el(
      "section.card",
      el("h2", "Check it yourself"),
      el("p.muted", "The replay holds every step. This runs it through the rules, offline."),
      el(
        "p",
        el("a.button", { href: `api/runs/${run}/replay`, download: file }, "Download the replay"),
      ),
      command(`mazerace replay verify ${file}`, "the command that verifies it"),
    ),
    ghost,
    factList(
      "Keys",
      KEYS.map(([keys, does]) => [keys.split(" ").map((key) => el("kbd", key)), does]),
    ),
  );
}
