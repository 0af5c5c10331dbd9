// The time until a date by the server's clock, which runs down between refreshes.
import { el } from "../lib/dom.js";
import { dateTime, span } from "../lib/format.js";
import { serverNow } from "../lib/server.js";

/** @param {number} date in seconds since 1970 */
export function countdown(date) {
  const attributes = { class: "countdown-left", "data-until": date, title: dateTime(date) };
  return el("span", attributes, span(date - serverNow()));
}

setInterval(() => {
  for (const element of document.querySelectorAll("[data-until]")) {
    const text = span(Number(element.getAttribute("data-until")) - serverNow());
    if (element.textContent !== text) element.textContent = text;
  }
}, 1000);
