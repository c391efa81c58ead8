// Chooses the view from the address: #pool=NAME, #new, or nothing for all pools.
import { creation } from './create.js';
import { detail } from './detail.js';
import { html } from './dom.js';
import { follow } from './live.js';
import { overview } from './overview.js';
import { clearOldReply } from './reply.js';

function viewAt(address) {
  if (address.has('pool')) return detail(address.get('pool'), address.get('pid') ?? '');
  return address.has('new') ? creation() : overview();
}

function show() {
  const view = viewAt(new URLSearchParams(location.hash.slice(1)));
  document.getElementById('bobbin-view').replaceChildren(view.element);
  follow(view);
}

// The Web Console's own head has none, and a phone would lay the page out as a desktop does.
document.head.append(html('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }));
addEventListener('hashchange', () => {
  document.querySelector('#bobbin dialog')?.close();
  clearOldReply();
  show();
  scrollTo(0, 0);
  document.querySelector('#bobbin h2').focus();
});
show();
