// Builds elements. Text only ever becomes text nodes, so nobody's name can turn into markup.

/** @typedef {Node | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => void)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */

/**
 * Strings and numbers become text; null, undefined, booleans and "" are skipped.
 * @param {Child[]} children
 * @returns {Node[]}
 */
export function nodesOf(children) {
  return children.flat().flatMap((child) => {
    if (child instanceof Node) return [child];
    const isText = typeof child === "number" || (typeof child === "string" && child !== "");
    return isText ? [document.createTextNode(String(child))] : [];
  });
}

/**
 * @param {Attributes | Child} part
 * @returns {part is Attributes}
 */
function isAttributes(part) {
  return part?.constructor === Object;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Attributes | Child)[]} parts
 */
function fill(element, parts) {
  for (const [name, value] of parts.filter(isAttributes).flatMap(Object.entries)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(/** @type {Child[]} */ (parts.filter((part) => !isAttributes(part)))));
  return element;
}

/**
 * Builds an element, as in el("a.button.primary", { href }, "Watch"). An attribute that is true is
 * present, and one that is false or null is left out. `onclick` and the like take functions.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector the tag, and then any classes
 * @param {...(Attributes | Child)} parts
 */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {Tag} */ (tag));
  return fill(element, [{ class: classes.join(" ") || null }, ...parts]);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {...(Attributes | Child)} parts
 */
export function svg(tag, ...parts) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);
}

/**
 * @param {string} path in SVG's notation
 * @param {number} [size] the side of the square that the path is drawn in
 */
export function icon(path, size = 20) {
  const viewBox = `0 0 ${size} ${size}`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d: path }));
}

/**
 * The same text is left alone, so that it stays selected and is not read out again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · mazerace` : "mazerace";
}

/**
 * Isolates a name, so that a right-to-left one does not reorder what is around it.
 * @param {string} name
 */
export function nameOf(name) {
  return el("bdi", name);
}

/** @param {string} name */
export function playerLink(name) {
  return el("a.name", { href: `#/player?${new URLSearchParams({ name })}` }, nameOf(name));
}
