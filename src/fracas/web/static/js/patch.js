// @ts-check
// Drawing by key. A page describes all of itself afresh from its state, and only what differs is
// changed, so an update never takes away focus, a caret, scroll, an open fold or a press under way.
//
// A description is made with `h` or `svg`, and is thrown away where it has a match on the page. So
// its handlers reach their element through the event, what is typed goes into the state, and it
// holds no element that is already on the page.

/**
 * @typedef {object} Recipe What `h` made an element from.
 * @property {string} selector
 * @property {Record<string, unknown>} properties
 */
/** @typedef {Node | string | false | null | undefined | any[]} Child Lists may nest. */

/** @type {WeakMap<Node, Recipe>} */
export const recipes = new WeakMap();

/** What the user changes with no attribute to show it. One that is not described is left alone. */
const ENTERED = ["value", "checked"];

/**
 * Children as one list, without those that are empty.
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
export const present = (children) =>
  children.flatMap((child) => (Array.isArray(child) ? present(child) : child || []));

/**
 * Make an element's children like these. Each keeps the node of the sibling that has its selector
 * and its `key` (or `data-key`); those with no key are matched in order.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const nodes = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  patchChildren(parent, nodes);
}

/**
 * @param {Element} parent
 * @param {Node[]} described
 */
function patchChildren(parent, described) {
  const unmatched = byIdentity([...parent.childNodes]);
  const wanted = described.map((fresh) => {
    const old = unmatched.get(identity(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const old of [...unmatched.values()].flat()) old.remove();
  arrange(parent, wanted);
}

/** @param {ChildNode[]} nodes */
function byIdentity(nodes) {
  /** @type {Map<string, ChildNode[]>} */
  const groups = new Map();
  for (const node of nodes) {
    const name = identity(node);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(node);
  }
  return groups;
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const recipe = recipes.get(node);
  const key = recipe?.properties.key ?? node.getAttribute("data-key") ?? "";
  return `${recipe?.selector ?? node.nodeName} ${key}`;
}

/**
 * A node that is moved loses the focus, so the others go round the one that has it.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function arrange(parent, wanted) {
  let place = parent.firstChild;
  for (const node of wanted) {
    if (node === place || node.contains(document.activeElement)) place = node.nextSibling;
    else parent.insertBefore(node, place);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    const picked = fresh instanceof HTMLSelectElement ? fresh.selectedIndex : -1;
    copyAttributes(old, fresh);
    copyProperties(old, fresh);
    patchChildren(old, [...fresh.childNodes]);
    if (old instanceof HTMLSelectElement) assign(old, "selectedIndex", picked);
  } else assign(old, "nodeValue", fresh.nodeValue);
  return old;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    // The content security policy refuses a style that is set as an attribute.
    else if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyProperties(old, fresh) {
  const recipe = recipes.get(fresh);
  if (!recipe) return;
  for (const name of Object.keys({ ...recipes.get(old)?.properties, ...recipe.properties })) {
    const entered = ENTERED.includes(name) && name in recipe.properties;
    if (entered || name.startsWith("on")) assign(old, name, Reflect.get(fresh, name));
  }
  recipes.set(old, recipe);
}

/**
 * Only if it differs: to set even the same text ends a selection in it.
 * @param {Node} node
 * @param {string} name
 * @param {unknown} value
 */
function assign(node, name, value) {
  if (Reflect.get(node, name) !== value) Reflect.set(node, name, value);
}
