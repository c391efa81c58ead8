// All pools at a glance.
import { badge, card, fill, html, table } from './dom.js';
import { count, duration, limit, rejected, short } from './format.js';
import { sparkline } from './plot.js';
import { addressOf, readPools } from './server.js';

function gauge(used, most) {
  const bounded = limit(most) !== '∞' && Number(most) > 0;
  const meter = { value: bounded ? used : 0, max: bounded ? most : 1, high: bounded ? most * 0.9 : 1, optimum: 0 };
  return [html('div', {}, `${count(used)} / ${limit(most)}`), html('meter', meter)];
}

function name({ info }) {
  const note = info.cause || info.refusedEdit || info.parts.map((part) => part.name).join(' · ');
  return [html('a', { href: addressOf(info.name) }, info.name), html('div', { class: 'quiet' }, note)];
}

const ifRunning = (cell) => (pool) => (pool.stats ? cell(pool) : '');

const COLUMNS = [
  ['Pool', name, 'text'],
  ['Status', ({ info, alerts = [] }) => [...new Set([info.status, ...alerts])].map(badge)],
  ['Busy threads', ifRunning(({ info, stats }) => gauge(stats.activeCount, info.settings.max))],
  ['Queue', ifRunning(({ stats }) => gauge(stats.queueSize, stats.queueCapacity))],
  ['Tasks/s', ifRunning(({ samples }) => short(samples.at(-1)?.completed ?? 0)), 'number'],
  ['Last minute', ifRunning(({ samples }) => sparkline(samples, { field: 'completed', tone: 'blue' }))],
  ['Wait p99', ifRunning(({ stats }) => duration(stats.waitTime.p99)), 'number'],
  ['Run p99', ifRunning(({ stats }) => duration(stats.runTime.p99)), 'number'],
  ['Completed', ifRunning(({ stats }) => count(stats.completedCount)), 'number'],
  ['Rejected', ifRunning(({ stats }) => count(rejected(stats))), 'number'],
  ['Failed', ifRunning(({ stats }) => count(stats.failedCount)), 'number'],
];

export function overview() {
  const element = html('div', { class: 'overview' });
  return {
    element,
    async refresh() {
      const { pools, waitingConsumers } = await readPools();
      fill(element,
        card('All pools', table(COLUMNS, pools, 'No pool is configured.')),
        waitingConsumers.map(({ bundle, pool }) =>
          html('p', { class: 'notice warn' }, html('b', {}, bundle), ' waits for a pool named ', html('b', {}, pool))));
    },
  };
}
