// Builds elements. Strings always become text nodes, so a pool's name or an exception's message is never markup.

function build(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children.flat().filter((child) => child !== undefined && child !== false && child !== ''));
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Makes an element's children match the given ones, keeping the nodes that are there where it can. A refresh thus
 * loses neither a click that is under way nor selected text, and leaves an open <details> open.
 */
export function fill(element, ...children) {
  patchChildren(element, html('div', {}, ...children));
}

function patchChildren(shown, wanted) {
  const nodes = [...wanted.childNodes];
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
  nodes.forEach((node, i) => (shown.childNodes[i] ? patch(shown.childNodes[i], node) : shown.append(node)));
}

function patch(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName) {
    shown.replaceWith(wanted);
  } else if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data !== wanted.data) shown.data = wanted.data;
  } else {
    shown.getAttributeNames().filter((name) => name !== 'open' && !wanted.hasAttribute(name))
      .forEach((name) => shown.removeAttribute(name));
    wanted.getAttributeNames().forEach((name) => shown.setAttribute(name, wanted.getAttribute(name)));
    patchChildren(shown, wanted);
  }
}

export const card = (title, ...body) => html('section', { class: 'card' }, html('h3', {}, title), ...body);

/** A table with a column for each [heading, row => cell, class]. */
export function table(columns, rows, whenEmpty) {
  if (rows.length === 0) return html('p', { class: 'quiet' }, whenEmpty);
  const line = (tag, content) =>
    html('tr', {}, columns.map((column) => html(tag, { class: column[2] ?? '' }, content(column))));
  return html('table', {},
    html('thead', {}, line('th', ([heading]) => heading)),
    html('tbody', {}, rows.map((row) => line('td', ([, cell]) => cell(row)))));
}

const TONES = { ACTIVE: 'good', INVALID: 'bad', STARVED: 'bad', STUCK: 'bad', REJECTING: 'bad' };

export const toneOf = (word) => TONES[word] ?? 'warn';

/** A status or a kind of alert. */
export const badge = (word) => html('span', { class: `badge ${toneOf(word)}` }, word.replace('_', ' '));
