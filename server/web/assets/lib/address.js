// The pages' own addresses. A link in a sentence often comes with the punctuation that follows it.
import { withQuery } from "./api.js";

const PUNCTUATION = /[.,;:!?)\]>'"’”»…。]$/;
const MOST_PUNCTUATION = 4;
/** A name may end in punctuation of its own, so the page that looks it up tries each spelling. */
const NAME_FIELDS = ["name", "racer"];

/**
 * The text as it is, and then with less and less punctuation at its end.
 * @param {string} text
 */
export function spellings(text) {
  const all = [text];
  while (all.length <= MOST_PUNCTUATION && text.length > 1 && PUNCTUATION.test(text))
    all.push((text = text.slice(0, -1)));
  return all;
}

/** @returns {import("./types.js").Route} */
export function currentRoute() {
  const [path, ...rest] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(rest.join("?"));
  for (const [field, value] of [...query])
    if (!NAME_FIELDS.includes(field)) query.set(field, spellings(value).pop() ?? "");
  return { parts: path.split("/").flatMap((part) => part.match(/^\w+/) ?? []), query };
}

/**
 * @param {string} run
 * @param {string | false} [racer] whose path to show, in a game that may have several
 */
export function runHref(run, racer) {
  return withQuery(`#/run/${run}`, { racer });
}

/**
 * Goes to a page. If it is the present one, it is read again.
 * @param {string} href
 */
export function goTo(href) {
  if (href === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = href;
}
