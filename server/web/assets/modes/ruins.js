// The ruins: co-op with an old map, sealed doors, sleepers and strikes.
import { el } from "../lib/dom.js";
import { capitalised } from "../lib/format.js";
import { levelTitle } from "../lib/levels.js";
import { COOP } from "./coop.js";
import { CoopPanel, figures } from "./coop_panel.js";
import { RUINS_LEGEND } from "./quest_map.js";

/** @import { RuneRow } from "../game/wire.js" */

export const MOST_STRIKES = 3;
const COPIES = /** @type {const} */ (["one", "two", "three"]);

/**
 * The navigator's table: the stone that opens a door, by its rune and the number of copies.
 * @param {RuneRow[]} rows
 */
export function runeTable(rows) {
  const headings = ["rune", ...COPIES].map((word) => el("th", { scope: "col" }, capitalised(word)));
  const body = rows.map((row) =>
    el(
      "tr",
      el("th", { scope: "row" }, capitalised(row.rune)),
      COPIES.map((copies) => el("td", { "data-stone": row[copies] }, row[copies])),
    ),
  );
  return el(
    "table.rune-table",
    { "aria-label": "The stone for each door’s runes" },
    el("thead", el("tr", headings)),
    el("tbody", body),
  );
}

class RuinsPanel extends CoopPanel {
  /** @type {CoopPanel["describe"]} */
  describe(progress) {
    const { strikes = 0, level, runes } = progress;
    const struck = `${strikes} of ${MOST_STRIKES}`;
    return [
      figures(progress, ["Strikes", struck], [`Level ${level}`, levelTitle(level)]),
      ...(runes?.length ? [runeTable(runes)] : []),
    ];
  }
}

/** @type {import("../game/mode.js").Mode} */
export const RUINS = {
  ...COOP,
  title: "Ruins",
  hasLevels: true,
  Panel: RuinsPanel,
  legends: { live: RUINS_LEGEND, replay: RUINS_LEGEND },
};
