// Chooses the view from the address (#pool=NAME, or nothing for all pools) and refreshes it once a second.
import { detail } from './detail.js';
import { overview } from './overview.js';

const REFRESH_MS = 1000;
const problem = document.getElementById('bobbin-problem');
let view;
let timer;

function show() {
  const pool = new URLSearchParams(location.hash.slice(1)).get('pool');
  view = pool === null ? overview() : detail(pool);
  document.getElementById('bobbin-view').replaceChildren(view.element);
  refresh();
}

async function refresh() {
  const refreshing = view;
  clearTimeout(timer);
  let failure = '';
  try {
    if (!document.hidden) await refreshing.refresh();
  } catch (error) {
    failure = `Not updating: ${error.message}`;
  }
  if (refreshing !== view) return;
  problem.textContent = failure;
  problem.hidden = !failure;
  timer = setTimeout(refresh, REFRESH_MS);
}

addEventListener('hashchange', show);
show();
