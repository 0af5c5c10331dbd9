// Paging through a long list. The place is in the address, so it can be shared and gone back to.
import { withQuery } from "../lib/api.js";
import { el } from "../lib/dom.js";

/** @import { Route } from "../lib/types.js" */

const LARGEST_OFFSET = 2 ** 31 - 1;

/**
 * The present page's address, with some fields changed, or dropped by null.
 * @param {Route} route
 * @param {Record<string, string | number | boolean | null>} changes
 */
export function hrefWith(route, changes) {
  return withQuery(`#/${route.parts.join("/")}`, {
    ...Object.fromEntries(route.query),
    ...changes,
  });
}

export class Pager {
  /**
   * @param {Route} route
   * @param {number} limit
   * @param {string} [field] of the address, for a page with several lists
   */
  constructor(route, limit, field = "offset") {
    this.route = route;
    this.field = field;
    const wanted = Math.floor(Number(route.query.get(field))) || 0;
    /** What to ask the server for. */
    this.range = { offset: Math.min(Math.max(wanted, 0), LARGEST_OFFSET), limit };
  }

  /**
   * Returns the links to other pages, or null if the whole list is in view.
   * @param {string} what the list has, as "boards"; also the ID of what takes the focus
   * @param {{items: unknown[], total?: number, hasMore?: boolean}} list
   * @param {Record<string, null>} [changes] other fields that the links drop
   */
  links(what, { items, total, hasMore }, changes) {
    const { offset, limit } = this.range;
    const end = offset + items.length;
    const goesOn = hasMore ?? end < (total ?? 0);
    if (offset === 0 && !goesOn) return null;
    /** @type {(text: string, to: number) => Node} */
    const link = (text, to) => {
      const href = hrefWith(this.route, { [this.field]: to > 0 ? to : null, ...changes });
      return el("a.button", { href, "data-key": text, "data-focus": what }, text);
    };
    const shown = `${offset + 1}–${end}${total === undefined ? "" : ` of ${total}`}`;
    return el(
      "nav.pager",
      { "aria-label": `Pages of ${what}` },
      el("span.muted", items.length > 0 ? shown : "The list ends before this page."),
      offset > 0 && (items.length > 0 ? link("Previous", offset - limit) : link("First page", 0)),
      goesOn && link("Next", end),
    );
  }

  /**
   * Whether the list has nothing at all, rather than nothing this far in.
   * @param {unknown[]} items
   */
  isEmpty(items) {
    return items.length === 0 && this.range.offset === 0;
  }
}
