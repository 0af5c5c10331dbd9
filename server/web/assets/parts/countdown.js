// The time until a date by the server's clock, which runs down between refreshes.
import { el, setText } from "../lib/dom.js";
import { dateTime, span } from "../lib/format.js";
import { serverNow } from "../lib/server.js";

/** @param {number} date in seconds since 1970 */
export function countdown(date) {
  const attributes = { "data-until": date, title: dateTime(date) };
  return el("span.countdown-left", attributes, span(date - serverNow()));
}

setInterval(() => {
  for (const element of document.querySelectorAll("[data-until]"))
    setText(element, span(Number(element.getAttribute("data-until")) - serverNow()));
}, 1000);
