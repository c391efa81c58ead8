// Builds elements. Strings always become text nodes, so a pool's name or an exception's message is never markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element[name] = value;
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child !== undefined && child !== false && child !== ''));
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Makes an element's children match the given ones, keeping the nodes that are there where it can. A refresh thus
 * loses no click that is under way, no selected text and no focus. A node with a `data-id` is kept only for the same
 * id, so that the button under the keyboard never comes to stand for another task.
 */
export function fill(element, ...children) {
  keepingFocus(() => patchChildren(element, html('div', {}, ...children)));
}

/** Runs a change to the page. If that removes what has the focus, the card around it takes over. */
function keepingFocus(change) {
  const focused = document.activeElement;
  const around = focused.closest('.card');
  change();
  if (document.activeElement !== focused) (focused.isConnected ? focused : around)?.focus({ preventScroll: true });
}

/** The children by their ids; those without one, by their place among their like. */
function childrenOf(element) {
  let place = 0;
  return new Map([...element.childNodes].map((node) => [node.dataset?.id ?? place++, node]));
}

function patchChildren(shown, wanted) {
  const old = childrenOf(shown);
  const next = childrenOf(wanted);
  old.forEach((node, id) => node.nodeName === next.get(id)?.nodeName || node.remove());
  let previous;
  next.forEach((node, id) => {
    const kept = old.get(id)?.parentNode ? patch(old.get(id), node) : node;
    const place = previous ? previous.nextSibling : shown.firstChild;
    if (place !== kept) shown.insertBefore(kept, place);
    previous = kept;
  });
}

function patch(shown, wanted) {
  if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
    return shown;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === null) shown.removeAttribute(name);
    else if (value !== shown.getAttribute(name)) shown.setAttribute(name, value);
  }
  shown.onclick = wanted.onclick;
  patchChildren(shown, wanted);
  return shown;
}
