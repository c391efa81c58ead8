// All pools at a glance, each with a sentence for whatever is wrong with it.
import { fill, html } from './dom.js';
import { count, duration, isBounded, limit, ownerName, rejected, short, source, timed } from './format.js';
import { header } from './live.js';
import { sparkline } from './plot.js';
import { addressOf, read } from './server.js';
import { badge, heading, note, notice } from './widgets.js';

const LONG_WAIT_SECONDS = 1;
const MOST_HOLDERS = 3;

const figure = (label, ...value) => html('div', {}, note(label), ...value);

function gauge(label, used, most) {
  const bounded = isBounded(most) && Number(most) > 0;
  const meter = { value: bounded ? used : 0, max: bounded ? most : 1, high: bounded ? most * 0.9 : 1, optimum: 0 };
  return figure(label, html('b', {}, `${count(used)} / ${limit(most)}`), html('meter', { ...meter, 'aria-hidden': true }));
}

const figures = ({ info, stats, samples }) => html('div', { class: 'glance' },
  gauge('Busy threads', stats.activeCount, info.settings.max),
  gauge('Queue', stats.queueSize, stats.queueCapacity),
  figure('Tasks/s', html('b', {}, short(samples.at(-1)?.completed ?? 0)),
    sparkline(samples, { field: 'completed', tone: 'blue' })),
  figure('Wait p99', html('b', {}, timed(stats.recentWaitTime, 'p99')), note('last minute')),
  figure('Run p99', html('b', {}, timed(stats.recentRunTime, 'p99')), note('last minute')),
  figure('Rejected', html('b', {}, count(rejected(stats))), note(`${count(stats.failedCount)} failed`)));

/** Says who holds the threads when tasks wait long, though the queue is not full enough for an alert to say so. */
function backlog({ oldestWait, owners = [], notices }) {
  const holders = owners.filter(({ running }) => running.tasks > 0).slice(0, MOST_HOLDERS)
    .map(({ owner, running }) => `${ownerName(owner)} (${running.tasks})`);
  const said = notices.some(({ kind }) => kind === 'SATURATED');
  if (said || holders.length === 0 || oldestWait < LONG_WAIT_SECONDS) return [];
  const message = `a task has waited for ${duration(oldestWait)}; threads are held by ${holders.join(', ')}`;
  return [{ kind: 'BUSY', message }];
}

function row(pool) {
  const { pid, info, stats } = pool;
  const notices = [...backlog(pool), ...pool.notices];
  return html('section', { class: 'card pool', 'data-id': pid },
    html('div', {},
      html('a', { href: addressOf(info.name, pid) }, info.name), ' ', badge(info.status),
      note(stats ? info.parts.map((part) => part.name).join(' · ') : source(pool))),
    stats && figures(pool),
    notices.length > 0 && html('div', { class: 'notices' }, notices.map(notice)));
}

const waiting = ({ bundle, pool }) => notice({ kind: 'WAITING', message: `${bundle} waits for a pool named ${pool}` });

export function overview() {
  const list = html('div', { class: 'stack measured' });
  return {
    element: html('div', { class: 'overview stack' },
      header(heading('All pools'), html('a', { class: 'button', href: '#new' }, 'New pool')), list),
    read: () => read('pools'),
    show: ({ pools, waitingConsumers }) =>
      fill(list, pools.map(row), pools.length === 0 && note('No pool is configured.'), waitingConsumers.map(waiting)),
  };
}
