// The pieces that a page is laid out with.
import { el } from "../lib/dom.js";
import { emblem } from "./maze_art.js";

/** @import { Child } from "../lib/dom.js" */
/** @typedef {{text: string, href: string, isCurrent: boolean}} Choice */

/**
 * @param {{kicker?: Child, title: Child, seed?: string}} words `seed` gives it an emblem
 * @param {...Child} below
 */
export function pageHead({ kicker, title, seed }, ...below) {
  return el(
    "header",
    { class: "page-head" },
    seed && emblem(seed),
    el(
      "div",
      null,
      kicker && el("p", { class: "kicker" }, kicker),
      el("h1", null, title),
      ...below,
    ),
  );
}

/**
 * @param {{id: string, title: string, aside?: Child}} head `id` becomes the heading's
 * @param {...Child} content
 */
export function section({ id, title, aside }, ...content) {
  return el(
    "section",
    { class: "section", "data-key": id, "aria-labelledby": id },
    el("div", { class: "section-head" }, el("h2", { id }, title), aside && el("p", null, aside)),
    ...content,
  );
}

/**
 * In the place of a list that has nothing in it.
 * @param {string} headline
 * @param {...Child} advice
 */
export function empty(headline, ...advice) {
  return el("div", { class: "empty" }, el("strong", null, headline), el("p", null, ...advice));
}

/**
 * @param {string} text
 * @param {"" | "now" | "good" | "bad"} [tone]
 */
export function tag(text, tone = "") {
  return el("span", { class: `tag ${tone}`.trim() }, text);
}

/** @param {[string, Child][]} pairs those with no value are left out */
export function facts(pairs) {
  const rows = pairs
    .filter(([, value]) => value)
    .map(([term, value]) =>
      el("div", { "data-key": term }, el("dt", null, term), el("dd", null, value)),
    );
  return el("dl", { class: "facts" }, rows);
}

/**
 * Links between the variants of a page.
 * @param {string} label
 * @param {Choice[]} choices
 */
export function switcher(label, choices) {
  const links = choices.map(({ text, href, isCurrent }) => {
    const id = `${label} ${text}`.toLowerCase().replace(/\W+/g, "-");
    return el("a", { id, href, "data-focus": id, "aria-current": String(isCurrent) }, text);
  });
  return el("nav", { class: "switcher", "data-key": label, "aria-label": label }, links);
}

/**
 * A box that scrolls by itself, also by keyboard, so that the page need not scroll sideways.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return el("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);
}
