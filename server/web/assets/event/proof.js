// What lets anyone check an event's results, and take them away.
import { el } from "../lib/dom.js";
import { command } from "../parts/command.js";
import { facts, section } from "../parts/layout.js";

/** @import { EventPage } from "../lib/types.js" */

/** @param {EventPage} event */
export function proof({ summary, commitment, secret }) {
  const stem = `event-${summary.id.slice(0, 8)}`;
  /** @type {(route: string, file: string, text: string) => Node} */
  const download = (route, file, text) =>
    el("a", { class: "button", href: `api/events/${summary.id}/${route}`, download: file, "data-key": route }, text);
  const verify = `mazerace event verify ${stem}.json --commitment ${commitment}`;
  return section(
    { id: "proof", title: "Check the results" },
    el(
      "p",
      null,
      "Every maze comes from one secret, and the commitment is its SHA-256. Note it before the play: " +
        "with the secret, it proves that no maze was changed since. It does not prove that the host kept the secret.",
    ),
    facts([
      ["Commitment", el("code", { class: "digest" }, commitment)],
      ["Secret", secret ? el("code", { class: "digest" }, secret) : "Revealed at the close, with the bundle of all replays."],
      ["Verify the bundle", secret && command(verify, "the command to verify")],
    ]),
    el(
      "p",
      { class: "actions" },
      download("standings.csv", `${stem}.csv`, "Download the standings (CSV)"),
      secret && download("bundle", `${stem}.json`, "Download the bundle"),
    ),
  );
}
