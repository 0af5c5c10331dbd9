// The ladder of ratings, of people or of bots.
import { get, withQuery } from "../lib/api.js";
import { el, playerLink, setTitle } from "../lib/dom.js";
import { showRecords } from "../lib/refresh.js";
import { playerFinder } from "../parts/finder.js";
import { empty, facts, pageHead, section, switcher } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";
import { tierWords } from "../parts/ratings.js";
import { medal, table } from "../parts/table.js";

/** @import { Ladder, RatingRow } from "../parts/ratings.js" */

const PER_PAGE = 25;

/** @type {import("../parts/table.js").Column<RatingRow>[]} */
const COLUMNS = [
  { heading: "Place", kind: "place", cell: (row) => medal(row.place) },
  { heading: "Player", kind: "subject", cell: (row) => playerLink(row.name) },
  { heading: "Tier", kind: "folds muted", cell: tierWords },
  { heading: "Games", kind: "figure extra muted", cell: (row) => row.games },
  { heading: "Rating", kind: "figure", cell: (row) => el("strong", row.rating) },
];

/** @param {boolean} bots */
function about(bots) {
  const wayIn = bots
    ? ["Run ", el("code", "mazerace bot"), " with ", el("code", "--rated"), "."]
    : [el("a", { href: "#/" }, "Join"), " under a name, and choose Rated race."];
  return section(
    { id: "about", title: "How it works" },
    facts([
      ["Getting one", wayIn],
      ["Races", "The queue groups 2 to 8 players of like rating, on a secret maze."],
      ["Changes", "Only places count. Beating a stronger player gains more."],
      ["Newcomers", "A rating is provisional until the fifth race."],
    ]),
  );
}

/** @type {import("../lib/types.js").Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, PER_PAGE);
  const bots = route.query.get("bots") === "true";
  const name = route.query.get("name");
  /** @type {(fields: object) => Promise<Ladder>} */
  const read = (fields) => get(withQuery("api/ratings", { bots, ...fields }), signal);
  setTitle("Ratings");

  return showRecords(root, signal, async () => {
    const own = name ? (await read({ limit: 1, name })).own : undefined;
    if (own) pager.range.offset = own.place - 1 - ((own.place - 1) % PER_PAGE);
    const { rows, total } = await read(pager.range);
    const sought = rows.find((row) => row.name === own?.name);
    const who = switcher("Who", [
      { text: "People", href: "#/ratings", isCurrent: !bots },
      { text: "Bots", href: "#/ratings?bots=true", isCurrent: bots },
    ]);
    const ladder = section(
      { id: "players", title: "Ladder", aside: total > 0 && `${total.toLocaleString("en")} rated` },
      total > 0 && playerFinder(),
      pager.isEmpty(rows)
        ? empty("No ratings yet", "The first rated race puts its racers here.")
        : table("Ladder", COLUMNS, rows, (row) => row.name, sought),
      pager.links("players", { items: rows, total }, { name: null }),
    );
    return {
      content: [
        pageHead(
          { title: "Ratings" },
          el("p.lead", "Everyone who has played a rated race, the best first."),
          el("div.switches", who),
        ),
        el("div.columns.with-sidebar", ladder, about(bots)),
      ],
    };
  });
}
