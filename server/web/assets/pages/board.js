// One leaderboard, with its rules and the ways to its neighbours.
import { spellings } from "../lib/address.js";
import { get, withQuery } from "../lib/api.js";
import { el, nameOf, setTitle } from "../lib/dom.js";
import { capitalised, count, dayOf } from "../lib/format.js";
import { LEVEL_PRESETS } from "../lib/levels.js";
import { showRecords } from "../lib/refresh.js";
import { modeOf, MODES } from "../modes/table.js";
import { serverNow } from "../lib/server.js";
import {
  boardHref,
  boardKind,
  boardSubject,
  boardTable,
  boardTitle,
  flagsNote,
  hasReplays,
} from "../parts/boards.js";
import { command } from "../parts/command.js";
import { countdown } from "../parts/countdown.js";
import { playerFinder } from "../parts/finder.js";
import { empty, facts, pageHead, section, switcher } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";

/** @import { Board, BoardPage, Show } from "../lib/types.js" */
/** @import { Choice } from "../parts/layout.js" */

const PER_PAGE = 25;
const DAY_SECONDS = 86400;
const RULES = ["mode", "step_ms", "fog", "lag_allowance_ms"];
const FIELDS = ["preset", "average", "id", "day", "bots", ...RULES];
const PRESETS = ["easy", "normal", "hard", "marathon", "circuit"];

/** @param {BoardPage} page */
function lead({ board, closes_at }) {
  if (board.average)
    return ["Five new mazes in a row. The best and the worst run, in brackets, do not count."];
  if (board.preset && modeOf(board.mode).hasLevels)
    return ["Each run is on a new, secret maze of this level. Strikes add to a pair’s time."];
  if (board.preset)
    return ["Each run is on a new, secret maze whose shortest route has the same length."];
  if (!closes_at) return ["Every run is on this one maze, and anyone may practise it."];
  const daily = "One maze for everyone, and only a first attempt is ranked. ";
  if (closes_at <= serverNow()) return [daily, "This day is over."];
  return [daily, "It closes in ", countdown(closes_at), "."];
}

/** @param {BoardPage} page */
function switches({ board, closes_at }) {
  /** @type {(text: string, isCurrent: boolean, changes: Partial<Board>) => Choice} */
  const choice = (text, isCurrent, changes) => ({
    text,
    isCurrent,
    href: boardHref({ ...board, ...changes }),
  });
  const isLevel = modeOf(board.mode).hasLevels;
  const presets = (isLevel ? LEVEL_PRESETS : PRESETS).map((preset, index) =>
    choice(isLevel ? `${index + 1}` : capitalised(preset), preset === board.preset, { preset }),
  );
  const modes = Object.entries(MODES).map(([mode, { title, allowsFog, hasLevels }]) => {
    // The ruins share no preset with the other modes.
    const first = hasLevels ? LEVEL_PRESETS[0] : "normal";
    const preset = board.preset && hasLevels !== isLevel ? first : board.preset;
    return choice(title, mode === board.mode, { mode, preset, fog: allowsFog ? board.fog : 0 });
  });
  /** @param {number} end */
  const days = (end) => [
    choice("Day before", false, { day: dayOf(end - 2 * DAY_SECONDS) }),
    ...(end <= serverNow() ? [choice("Day after", false, { day: dayOf(end) })] : []),
    choice("Today", board.day === dayOf(serverNow()), { day: "today" }),
  ];
  return el(
    "div.switches",
    board.preset && switcher(isLevel ? "Level" : "Preset", presets),
    board.preset &&
      board.mode === "solo" &&
      switcher("Runs", [
        choice("Single", !board.average, { average: false }),
        choice("Average of five", !!board.average, { average: true }),
      ]),
    closes_at ? switcher("Day", days(closes_at)) : !board.average && switcher("Mode", modes),
    switcher("Who", [
      choice("People", !board.bots, { bots: false }),
      choice("Bots", !!board.bots, { bots: true }),
    ]),
  );
}

/** @param {BoardPage} page */
function rules(page) {
  const { board } = page;
  const maze = board.id ?? page.maze;
  const quest = modeOf(board.mode).hasLevels ? " --quest ruins" : "";
  return section(
    { id: "rules", title: "Rules" },
    facts([
      ["Pace", `At most one step every ${board.step_ms} ms.`],
      ["Fog", board.fog ? `Racers see ${count(board.fog, "cell")} far.` : "None."],
      ["Lag", `Up to ${board.lag_allowance_ms} ms of it costs no time.`],
      ["Order", `Everyone’s best ${board.average ? "average" : "time"}. Equal times share a place.`],
      ["Restarts", board.average && "One counts as the worst run. A second ends the set."],
      [
        "Replays",
        hasReplays(page) ? "Choose a time to watch its run." : "Kept back until the day is over.",
      ],
      [
        "Try this maze",
        maze && command(`mazerace play${quest} --id ${maze}`, "the command to play this maze"),
      ],
    ]),
  );
}

/** @type {Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, PER_PAGE);
  const wanted = Object.fromEntries(FIELDS.map((field) => [field, route.query.get(field)]));
  /** @type {(range: {offset?: number, limit: number, name?: string}) => Promise<BoardPage>} */
  const read = (range) => get(withQuery("api/board", { ...wanted, ...range }), signal);
  const name = route.query.get("name") ?? "";

  /** Reads the record, and the row of the player who is sought. */
  async function readTop() {
    for (const spelling of name ? spellings(name) : []) {
      const top = await read({ limit: 1, name: spelling });
      if (top.own.length > 0) return top;
    }
    return pager.range.offset > 0 ? read({ limit: 1 }) : null;
  }

  return showRecords(root, signal, async () => {
    const top = await readTop();
    const own = top?.own ?? [];
    if (own[0]) pager.range.offset = own[0].place - 1 - ((own[0].place - 1) % PER_PAGE);
    const page = { ...(await read(pager.range)), own };
    const { board, rows, total } = page;
    setTitle(boardTitle(board));
    const times = section(
      {
        id: "times",
        title: "Best times",
        aside: total > 0 && `${total.toLocaleString("en")} ranked`,
      },
      total > 0 && playerFinder(name, (name) => boardHref(board, name)),
      name && !own[0] && el("p.note", "“", nameOf(name), "” has no time on this board."),
      pager.isEmpty(rows)
        ? empty(
            "No times on this board",
            el("a", { href: "#/" }, "Join"),
            " with a name to be ranked, as guests are not.",
          )
        : boardTable(page, (top ?? page).rows[0]?.time_ms),
      flagsNote(rows),
      pager.links("times", { items: rows, total }, { name: null }),
    );
    const title = board.id ? el("code", board.id) : capitalised(boardSubject(board));
    return {
      content: [
        pageHead({ kicker: boardKind(board), title }, el("p.lead", lead(page)), switches(page)),
        el("div.columns.with-sidebar", times, rules(page)),
      ],
    };
  });
}
