// Every board that has a run, the last played first.
import { getList, withQuery } from "../lib/api.js";
import { el, setTitle } from "../lib/dom.js";
import { showRecords } from "../lib/refresh.js";
import { boardsTable } from "../parts/boards.js";
import { playerFinder } from "../parts/finder.js";
import { empty, facts, pageHead, section } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";

/** @import { Show } from "../lib/types.js" */

const PER_PAGE = 25;

function kinds() {
  /** @type {(query: string, text: string) => Node} */
  const link = (query, text) => el("a", { href: `#/board?${query}` }, text);
  return facts([
    [
      "First sight",
      [
        "A maze that nobody has seen, always of the same length. ",
        link("preset=normal", "See the board"),
      ],
    ],
    [
      "Average of five",
      [
        "Five first sight runs, without the best and the worst. ",
        link("preset=normal&average=true", "See the averages"),
      ],
    ],
    [
      "The ruins",
      [
        "A pair’s time on a new maze of one level. ",
        link("preset=ruins-1&mode=ruins", "See the first level"),
      ],
    ],
    [
      "Daily maze",
      ["One maze for all, and one ranked attempt each. ", link("day=today", "See today’s")],
    ],
    ["Set seed", "One known maze, practised as often as you like."],
  ]);
}

/** @type {Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, PER_PAGE);
  return showRecords(root, signal, async () => {
    const query = { ...pager.range, averages: true };
    const boards = await getList(withQuery("api/boards", query), signal);
    setTitle("Boards");
    const list = section(
      { id: "boards", title: "Last played" },
      pager.isEmpty(boards.items)
        ? empty(
            "No records yet",
            el("a", { href: "#/" }, "Join"),
            " with a name and finish a maze, and the first is yours.",
          )
        : boardsTable(boards.items),
      pager.links("boards", boards),
    );
    const guide = section({ id: "kinds", title: "Kinds of board" }, kinds(), playerFinder());
    return {
      content: [
        pageHead(
          { title: "Boards" },
          el("p.lead", "Runs share a board only if they were equally hard."),
        ),
        el("div.columns.with-sidebar", list, guide),
      ],
    };
  });
}
