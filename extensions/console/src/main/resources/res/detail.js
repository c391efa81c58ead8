// One pool: what is wrong, its plots, what it is doing, and its settings.
import { badge, card, fill, html, table, toneOf } from './dom.js';
import { clock, count, duration, limit, rejected, short } from './format.js';
import { plot } from './plot.js';
import { readPool } from './server.js';
import { settingsForm } from './settings.js';

const MOST_ROWS = 50;
const STEADY_ROWS = 12;
const SWAPS = ['SWAPPED', 'RECONFIGURED', 'DEGRADED'];

const series = (field, label, tone) => ({ field, label, tone });

const makePlots = () => [
  plot('Queue depth', [series('queued', 'waiting', 'blue')], short, 2),
  plot('Threads', [series('threads', 'all', 'grey'), series('active', 'busy', 'blue')], short, 2),
  plot('Tasks per second', [series('completed', 'completed', 'blue'), series('rejected', 'rejected', 'red')], short, 2),
  plot('Mean latency', [series('waited', 'wait', 'amber'), series('ran', 'run', 'blue')], duration, 1e-6),
];

const notice = (kind, message) => html('p', { class: `notice ${toneOf(kind)}` }, badge(kind), message);

function notices(info, report) {
  if (!report) return [notice(info.status, info.cause)];
  return [
    ...report.alerts.map(({ kind, message }) => notice(kind, message)),
    ...report.advice.map(({ message }) =>
      html('p', { class: 'notice' }, html('span', { class: 'badge' }, 'ADVICE'), message)),
    report.activity.sizing && html('p', { class: 'notice' }, `Adaptive sizing: ${report.activity.sizing}`),
  ];
}

function figures({ info, stats, activity }) {
  const figure = (label, value, note) =>
    html('div', { class: 'card figure' }, html('h3', {}, label), html('b', {}, value), html('div', { class: 'quiet' }, note));
  const outcomes = Object.entries(stats.rejections).filter(([, tasks]) => tasks > 0).sort()
    .map(([outcome, tasks]) => `${count(tasks)} ${outcome.toLowerCase()}`);
  return [
    figure('Busy threads', `${count(stats.activeCount)} / ${limit(info.settings.max)}`,
      `peak ${count(stats.largestActiveCount)} of ${count(stats.largestPoolSize)}`),
    figure('Queue', `${count(stats.queueSize)} / ${limit(stats.queueCapacity)}`, `peak ${count(stats.largestQueueSize)}`),
    figure('Oldest wait', duration(activity.oldestWait), `${count(stats.timerCount)} timers pending`),
    figure('Completed', count(stats.completedCount), `${count(stats.failedCount)} failed, ${count(stats.overrunCount)} overran`),
    figure('Rejected', count(rejected(stats)), outcomes.join(', ')),
    figure('Dropped from queue', count(stats.evictedCount + stats.expiredCount),
      `${count(stats.evictedCount)} evicted, ${count(stats.expiredCount)} expired`),
  ];
}

function stuckTasks({ stuck }) {
  const entry = ({ task, owner, thread, age, stack }) => html('details', {},
    html('summary', {}, task, html('span', { class: 'quiet' }, ` of ${owner}, on ${thread}, for ${duration(age)}`)),
    html('pre', {}, stack.join('\n')));
  return stuck.length > 0 && card('Stuck tasks', stuck.slice(0, MOST_ROWS).map(entry));
}

function runningTasks({ stats, activity: { running } }) {
  const task = ({ task: name, awaitsQueuedTask }) =>
    [name, awaitsQueuedTask && html('div', { class: 'quiet' }, 'waits for a task that is queued in this pool')];
  const element = card('Running tasks',
    table([
      ['Task', task, 'text'],
      ['Bundle', ({ owner }) => owner, 'text'],
      ['Thread', ({ thread }) => thread, 'text'],
      ['Age', ({ age }) => duration(age), 'number'],
    ], running.slice(0, MOST_ROWS), 'Nothing is running.'),
    running.length > MOST_ROWS && html('p', { class: 'quiet' }, `and ${count(running.length - MOST_ROWS)} younger ones`));
  // Room for every worker, so that the cards below do not jump as tasks come and go.
  element.style.minHeight = `${72 + 27.2 * Math.min(stats.poolSize, STEADY_ROWS)}px`;
  return element;
}

const consumers = ({ activity }) => card('Bundles', table([
  ['Bundle', ({ owner }) => owner, 'text'],
  ...['running', 'pending', 'submitted', 'rejected', 'failed'].map((field) => [field, (row) => count(row[field]), 'number']),
], activity.consumers, 'No bundle has used this pool.'));

const times = ({ stats }) => card('Times since the start', table([
  ['', ([label]) => label],
  ...['min', 'mean', 'p50', 'p90', 'p99', 'p999', 'max'].map((field) =>
    [field.replace('p999', 'p99.9'), ([, timing]) => duration(timing[field]), 'number']),
], [['Wait', stats.waitTime], ['Run', stats.runTime]]));

const failures = ({ activity }) => card('Last failures', table([
  ['Time', ({ time }) => clock(time)],
  ['Cause', ({ cause, task }) => [cause, html('div', { class: 'quiet' }, task)], 'text'],
  ['Bundle', ({ owner }) => owner, 'text'],
], activity.failures, 'No task has failed.'));

const events = ({ history }) => card('Events', table([
  ['Time', ({ time }) => clock(time)],
  ['Kind', ({ kind }) => kind.toLowerCase().replace('_', ' ')],
  ['What', ({ message }) => message, 'text'],
], [...history].reverse(), 'Nothing has happened.'));

const parts = ({ info }) => card('Parts', table([
  ['Kind', ({ kind }) => kind.toLowerCase()],
  ['Name', ({ name }) => name, 'text'],
  ['Bundle', ({ bundle }) => bundle || 'a stand-in', 'text'],
], info.parts));

export function detail(pool) {
  const plots = makePlots();
  const form = settingsForm(pool);
  const status = html('span');
  const noticeList = html('div', { class: 'notices' });
  const figureRow = html('div', { class: 'figures' });
  const plotRow = html('div', { class: 'plots', hidden: '' }, plots.map(({ element }) => element));
  const activity = html('div', { class: 'stack' });
  const wiring = html('div');
  const element = html('div', { class: 'detail stack' },
    html('header', {}, html('a', { href: '#' }, 'All pools'), '›', html('h2', {}, pool), status),
    noticeList, figureRow, plotRow,
    html('div', { class: 'columns' }, activity, html('div', { class: 'stack' }, form.element, wiring)));

  return {
    element,
    async refresh() {
      const { info, report, samples, available } = await readPool(pool);
      const sections = (...makers) => (report ? makers.flatMap((make) => make(report)) : []);
      fill(status, badge(info.status));
      fill(noticeList, notices(info, report));
      fill(figureRow, sections(figures));
      fill(activity, sections(stuckTasks, runningTasks, consumers, times, failures, events));
      fill(wiring, sections(parts));
      form.update(info.settings, available);
      plotRow.hidden = !report;
      const swaps = (report?.history ?? []).filter(({ kind }) => SWAPS.includes(kind))
        .map(({ time, message }) => ({ time: Date.parse(time), message }));
      plots.forEach((one) => one.update(samples, swaps));
    },
  };
}
