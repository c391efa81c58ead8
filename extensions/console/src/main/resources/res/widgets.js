// The pieces that the views are made of.
import { html } from './dom.js';

const TONES = {
  ACTIVE: 'good', ADVICE: 'blue', SIZING: 'blue', INVALID: 'bad', STARVED: 'bad', STUCK: 'bad', REJECTING: 'bad',
};

const toneOf = (word) => TONES[word] ?? 'warn';

/** A status or a kind of alert. */
export const badge = (word) => html('span', { class: `badge ${toneOf(word)}` }, word.replace('_', ' '));

export const notice = ({ kind, message }) => html('p', { class: `notice ${toneOf(kind)}` }, badge(kind), ' ', message);

export const note = (...text) => html('div', { class: 'quiet' }, ...text);

/** A long name, which breaks after its dots if it has to. */
export const dotted = (name) => name.split(/(?<=[.$])/).flatMap((part) => [html('wbr'), part]);

export const button = (label, onclick, attributes) => html('button', { type: 'button', onclick, ...attributes }, label);

export const crumb = () => [html('a', { href: '#' }, 'All pools'), html('span', { 'aria-hidden': true }, '›')];

export const heading = (text) => html('h2', { tabindex: -1 }, text);

export const card = (title, ...body) =>
  html('section', { class: 'card', 'data-id': title, tabindex: -1 }, html('h3', {}, title), ...body);

/** A table with a column for each [heading, row => cell, class]. `idOf` names the rows that come and go. */
export function table(columns, rows, whenEmpty, idOf) {
  if (rows.length === 0) return note(whenEmpty);
  const cells = (tag, content) => columns.map((column) => html(tag, { class: column[2] }, content(column)));
  return html('table', {},
    html('thead', {}, html('tr', {}, cells('th', ([heading]) => heading))),
    html('tbody', {}, rows.map((row) => html('tr', { 'data-id': idOf?.(row) }, cells('td', ([, cell]) => cell(row))))));
}
