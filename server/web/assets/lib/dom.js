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
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | null} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * An attribute that is true is present, and one that is false or null is left out. `onclick` and
 * the like take functions.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = null, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = null, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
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
 * Isolated, so that a right-to-left name does not reorder what is around it.
 * @param {string} name
 */
export function nameOf(name) {
  return el("bdi", null, name);
}

/** @param {string} name */
export function playerLink(name) {
  return el(
    "a",
    { class: "name", href: `#/player?${new URLSearchParams({ name })}` },
    nameOf(name),
  );
}
