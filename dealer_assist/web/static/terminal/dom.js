// Views describe elements with `h`, and `patch` changes only what differs. An element therefore
// survives a redraw under a finger, and text is never read as markup.

/**
 * @typedef {{tag: string, attributes: Record<string, unknown>, children: Child[]}} View
 * @typedef {View | string | number} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {(children: any[]) => Child[]} */
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @type {(tag: string, attributes: View["attributes"], ...children: unknown[]) => View} */
export function h(tag, attributes, ...children) {
  return { tag, attributes, children: present(children) };
}

/** @param {unknown[]} names */
export function classes(...names) {
  return present(names).join(" ");
}

/** @type {(parent: Element, ...children: unknown[]) => void} */
export function patch(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && old.localName === child.tag ? old : create(parent, child);
    update(node, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...Object.keys(child.attributes)])) {
    const value = child.attributes[name] ?? false;
    const text = value === true ? "" : String(value);
    if (value === false) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
  patch(node, child.children);
}
