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
    "header.page-head",
    seed && emblem(seed),
    el("div", kicker && el("p.kicker", kicker), el("h1", title), ...below),
  );
}

/**
 * @param {{id: string, title: string, aside?: Child}} head `id` becomes the heading's
 * @param {...Child} content
 */
export function section({ id, title, aside }, ...content) {
  return el(
    "section.section",
    { "data-key": id, "aria-labelledby": id },
    el("div.section-head", el("h2", { id }, title), aside && el("p", aside)),
    ...content,
  );
}

/**
 * Stands in for a list that has nothing in it.
 * @param {string} headline
 * @param {...Child} advice
 */
export function empty(headline, ...advice) {
  return el("div.empty", el("strong", headline), el("p.muted", ...advice));
}

/**
 * @param {string} text
 * @param {"" | "now" | "good" | "bad"} [tone]
 */
export function tag(text, tone = "") {
  return el("span", { class: `tag ${tone}`.trim() }, text);
}

/**
 * @param {[string, Child][]} pairs a term that has no value is left out
 * @param {string} [className]
 */
export function facts(pairs, className = "facts") {
  const rows = pairs
    .filter(([, value]) => value || value === 0)
    .map(([term, value]) => el("div", { "data-key": term }, el("dt", term), el("dd", value)));
  return el(`dl.${className}`, rows);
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
  return el("nav.switcher", { "data-key": label, "aria-label": label }, links);
}

/**
 * A box that scrolls by itself, also by keyboard, so that the page need not scroll sideways.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return el("div.scroller", { role: "group", "aria-label": label, tabindex: 0 }, content);
}
