// Refreshes the view once a second, and says how old its figures are when that fails or hangs.
import { fill, html } from './dom.js';
import { duration } from './format.js';
import { button } from './widgets.js';

const REFRESH_MS = 1000;
const PATIENCE_MS = 3000;

const age = html('span', { id: 'bobbin-age' });
const problem = html('div', { id: 'bobbin-problem', role: 'alert' });
let view;
let timer;
let pending; // the request whose answer counts, until it has come
let readAt;
let failure;

/** A view's heading, which stays in sight along with the age of its figures. */
export const header = (...title) => html('header', {}, html('div', { class: 'title' }, title, age), problem);

/** Asking again would only bring up the browser's login box again. */
const needsReload = () => [401, 403].includes(failure?.status);

/** Keeps a view, which has `read()` and `show(answer)`, up to date in place of the last one. */
export function follow(next) {
  view = next;
  readAt = Date.now();
  failure = undefined;
  refresh();
  showAge();
}

export async function refresh() {
  clearTimeout(timer);
  const request = (pending = { askedAt: Date.now() });
  try {
    const answer = await view.read();
    if (request !== pending) return;
    view.show(answer);
    readAt = request.askedAt;
    failure = undefined;
  } catch (error) {
    if (request !== pending) return;
    failure = error;
  }
  pending = undefined;
  showAge();
  if (!document.hidden && !needsReload()) timer = setTimeout(refresh, REFRESH_MS);
}

function showAge() {
  const seconds = Math.floor((Date.now() - readAt) / 1000);
  const stalled = failure !== undefined || (pending !== undefined && Date.now() - pending.askedAt > PATIENCE_MS);
  const stale = stalled || Date.now() - readAt > REFRESH_MS + PATIENCE_MS;
  view.element.classList.toggle('stale', stale);
  age.className = `badge ${stale ? 'bad' : 'good'}`;
  fill(age, stale ? `${duration(Math.max(1, seconds))} old` : 'live');
  fill(problem, stalled && html('p', { class: 'notice bad' },
    html('b', {}, 'Not updating. '),
    failure?.message ?? 'The server is not answering: it may be paused or overloaded, or waiting for you to log in.',
    needsReload() && button('Reload', () => location.reload())));
}

// On a timer of its own, as a request to a frozen server neither ends nor fails.
setInterval(showAge, REFRESH_MS / 2);
document.addEventListener('visibilitychange', () => document.hidden || needsReload() || refresh());
