// The answer to the user's last action. It floats, so that it is in sight wherever the page is scrolled to.
import { html } from './dom.js';
import { button } from './widgets.js';

const element = document.getElementById('bobbin-reply');
let carried = false;

export const hasReply = () => element.hasChildNodes();

export const clearReply = () => element.replaceChildren();

export function reply(tone, message) {
  element.replaceChildren(html('p', { class: `notice ${tone}` },
    html('span', {}, message), button('×', clearReply, { class: 'link', 'aria-label': 'Dismiss' })));
}

/** Shows what came of a change or an action, on the page at `address` if there is one. */
export function replyWith({ applied, lasting, message }, address) {
  reply(applied === false || lasting === false ? 'warn' : 'good', message);
  if (address !== undefined) {
    carried = true;
    location.hash = address;
  }
}

/** A reply belongs to the page that it was given on, or that it was carried to. */
export function clearOldReply() {
  if (!carried) clearReply();
  carried = false;
}

addEventListener('keydown', ({ key }) => key === 'Escape' && clearReply());
