// What stands in the place of a page that cannot be shown.
import { ApiError } from "../lib/api.js";
import { el, setTitle } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { pageHead } from "./layout.js";

/** @type {Record<number, string>} */
const HEADLINES = {
  403: "This is not open to you",
  404: "A dead end",
  422: "Too large for the web",
};

/** @param {unknown} error */
export function problem(error) {
  const headline = (error instanceof ApiError && HEADLINES[error.status]) || "That did not work";
  const cause = error instanceof Error ? error.message : String(error);
  setTitle(headline);
  return el(
    "div.problem",
    pageHead(
      { title: headline, seed: headline },
      el("p.lead", sentence(cause)),
      el("p", el("a.button", { href: "#/" }, "Back to the start")),
    ),
  );
}

export function noRecords() {
  setTitle("No records");
  return pageHead(
    { title: "This server keeps no records", seed: "no records" },
    el("p.lead", "So it has no boards, histories or events. Its races can be watched."),
    el("p", el("a.button", { href: "#/" }, "See the live rooms")),
  );
}
