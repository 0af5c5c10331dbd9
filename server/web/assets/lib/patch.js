// Makes what is shown match a fresh drawing by changing only what differs, so that a refresh keeps
// the focus, the selection and every scroll position.
//
// An element stands for an earlier one of the same tag and `data-key` (or else ID, or else class).
// One with `data-keep` has state of its own, and is left as it is.

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? (node.id || node.getAttribute("class"));
  return `${node.nodeName} ${key}`;
}

/**
 * @param {Node} shown
 * @param {Node} fresh
 */
function patchNode(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.hasAttribute("data-keep")) return;
  // The router adds a tabindex to the heading that it focuses.
  for (const name of shown.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "tabindex") shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  patchChildren(shown, [...fresh.childNodes]);
}

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const wanted = fresh.map((node) => {
    const sought = identity(node);
    const at = spare.findIndex((shown) => identity(shown) === sought);
    if (at < 0) return node;
    const [shown] = spare.splice(at, 1);
    patchNode(shown, node);
    return shown;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/**
 * @param {HTMLElement} root
 * @param {Node[]} fresh its children
 */
export function patch(root, fresh) {
  const focused = document.activeElement;
  patchChildren(root, fresh);
  // Moving a row takes the focus from it.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    (focused.isConnected ? focused : root).focus({ preventScroll: true });
}
