// What lets anyone check an event's results, and take them away.
import { el } from "../lib/dom.js";
import { command } from "../parts/command.js";
import { facts, section } from "../parts/layout.js";

/** @import { EventPage } from "../lib/types.js" */

/** @param {EventPage} event */
export function proof({ summary, commitment, secret }) {
  /** @type {(route: string, text: string) => Node} */
  const download = (route, text) =>
    el(
      "a.button",
      { href: `api/events/${summary.id}/${route}`, download: true, "data-key": route },
      text,
    );
  const forExcel = () =>
    el("a", { href: `api/events/${summary.id}/standings.csv?bom=true`, download: true }).click();
  const bundle = `event-${summary.id.slice(0, 8)}.json`; // as the server names it
  const verify = `mazerace event verify ${bundle} --commitment ${commitment}`;
  return section(
    { id: "proof", title: "Check the results" },
    el(
      "p",
      "Every maze comes from one secret, and the commitment is its SHA-256. If you note it " +
        "before the first game, it proves that no maze was changed since, though not that the " +
        "host kept the secret.",
    ),
    facts([
      ["Commitment", el("code.digest", commitment)],
      [
        "Secret",
        secret
          ? el("code.digest", secret)
          : "Revealed at the close, with the bundle of all replays.",
      ],
      ["To verify", secret && command(verify, "the command to verify")],
    ]),
    el(
      "p.actions",
      download("standings.csv", "Download the standings (CSV)"),
      el("button.button", { type: "button", onclick: forExcel, "data-key": "bom" }, "For Excel"),
      secret && download("bundle", "Download the bundle"),
    ),
  );
}
