// A result as one line with a link, and the button that passes it on.
import { runHref } from "../../lib/address.js";
import { el } from "../../lib/dom.js";
import { againstPar, duration, ordinal } from "../../lib/format.js";
import { copy } from "../../parts/command.js";

/**
 * @param {import("./verdict.js").Outcome} outcome
 * @returns {string | undefined} undefined if there is no replay to see yet
 */
export function replayHref({ results: { run, secret_until }, info, own }) {
  return run && !secret_until && !info.event ? runHref(run, own?.name) : undefined;
}

/**
 * @param {import("./verdict.js").Outcome} outcome
 * @param {string} [dailyLine] the server's own words for the day's result
 * @returns {string} "" if nobody finished
 */
export function lineToShare(outcome, dailyLine) {
  const { results, game, info, own } = outcome;
  const winner = results.racers.find((one) => one.place === 1);
  const { name, place = 0, time_ms } = own?.place ? own : (winner ?? {});
  if (time_ms === undefined) return "";
  const field = results.racers.length;
  const deed = field === 1 ? "got out" : place === 1 ? "won" : `came ${ordinal(place)} of ${field}`;
  const maze = `${game.outline?.width}×${game.outline?.height} maze`;
  const average = results.average?.time_ms;
  const words =
    `mazerace: ${name} ${deed} in ${duration(time_ms)} ` +
    `(${maze}, ${againstPar(time_ms, results.par_ms)})` +
    (average ? `, for an average of five of ${duration(average)}` : "");
  const href = replayHref(outcome) ?? (info.event ? `#/event/${info.event.id}` : "#/play");
  return `${dailyLine ?? words} ${new URL(href, location.href)}`;
}

/** The line stays on show, so that it can be copied by hand where a browser allows nothing else. */
export function shareBox() {
  const line = el("code");
  const button = el("button.button", { type: "button", "aria-live": "polite" }, "Share");
  button.addEventListener("click", async () => {
    try {
      await navigator.share({ text: line.textContent ?? "" });
    } catch (error) {
      // Sharing needs HTTPS, and most desktops have none.
      if (error instanceof DOMException && error.name === "AbortError") return;
      button.textContent = (await copy(line)) ? "Copied" : "Selected";
    }
  });
  return { element: el("div.share", line, button), line };
}
