// What a saved game was, and how to check it for oneself.
import { el, nameOf, playerLink } from "../lib/dom.js";
import { dateTime, duration } from "../lib/format.js";
import { modeOf } from "../modes/table.js";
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
  const items = rows.flatMap(([term, value]) => [el("dt", null, term), el("dd", null, value)]);
  return el("section", { class: "card" }, el("h2", null, title), el("dl", null, items));
}

/** @param {import("../game/wire.js").Playback} playback */
export function runFacts({ run, date, mode, rules, ranked, maze, players, par_ms }) {
  const file = `${run}.replay`;
  return el(
    "div",
    { class: "run-facts" },
    factList("This game", [
      ["Played", dateTime(date)],
      ["Mode", `${modeOf(mode).title}, ${ranked ? "ranked" : "unranked"}`],
      ["Maze", el("code", null, maze)],
      ["Par", el("span", { class: "time" }, duration(par_ms))],
      ["Rules", rulesWords(rules, rules.time_limit_ms / 1000)],
      [
        "Players",
        players.flatMap(({ name, guest }, i) => [
          i > 0 && ", ",
          guest ? nameOf(name) : playerLink(name),
        ]),
      ],
    ]),
    el(
      "section",
      { class: "card" },
      el("h2", null, "Check it yourself"),
      el(
        "p",
        { class: "muted" },
        "The replay holds every step. This runs it through the rules, offline.",
      ),
      el(
        "p",
        null,
        el(
          "a",
          { class: "button", href: `api/runs/${run}/replay`, download: file },
          "Download the replay",
        ),
      ),
      command(`mazerace replay verify ${file}`, "the command that verifies it"),
    ),
    factList(
      "Keys",
      KEYS.map(([keys, does]) => [keys.split(" ").map((key) => el("kbd", null, key)), does]),
    ),
  );
}
