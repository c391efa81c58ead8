// A running pool's counters, times and history. Nothing here changes the pool.
import { html } from './dom.js';
import { clock, count, duration, limit, ownerName, rejected, timed } from './format.js';
import { card, dotted, note, table } from './widgets.js';

const figure = (label, value, ...notes) =>
  html('div', { class: 'card figure' }, html('h3', {}, label), html('b', {}, value), notes.map((text) => note(text)));

const lastMinute = (label, timing) =>
  figure(`${label} p99, last minute`, timed(timing, 'p99'), `p50 ${timed(timing, 'p50')}`, `max ${timed(timing, 'max')}`);

export function headline({ info, stats, oldestWait }) {
  const outcomes = Object.entries(stats.rejections).filter(([, tasks]) => tasks > 0).sort()
    .map(([outcome, tasks]) => `${count(tasks)} ${outcome.toLowerCase()}`);
  return [
    figure('Busy threads', `${count(stats.activeCount)} / ${limit(info.settings.max)}`,
      `peak ${count(stats.largestActiveCount)}`, `${count(stats.timerCount)} timers pending`),
    figure('Queue', `${count(stats.queueSize)} / ${limit(stats.queueCapacity)}`,
      `peak ${count(stats.largestQueueSize)}`, `oldest wait ${duration(oldestWait)}`),
    lastMinute('Wait', stats.recentWaitTime),
    lastMinute('Run', stats.recentRunTime),
    figure('Completed', count(stats.completedCount),
      `${count(stats.failedCount)} failed`, `${count(stats.overrunCount)} overran`),
    figure('Rejected', count(rejected(stats)),
      outcomes.join(', '), `${count(stats.evictedCount)} evicted, ${count(stats.expiredCount)} expired`),
  ];
}

const TIME_COLUMNS = { min: 'wide', mean: 'wide', p50: '', p90: 'wide', p99: '', p999: 'wide', max: '' };

export const times = ({ stats }) => card('Times', table([
  ['', ([label]) => label, 'text'],
  ...Object.entries(TIME_COLUMNS).map(([field, width]) =>
    [field.replace('p999', 'p99.9'), ([, timing]) => timed(timing, field), `number ${width}`]),
], [
  ['Wait, last minute', stats.recentWaitTime],
  ['Run, last minute', stats.recentRunTime],
  ['Timer lateness, last minute', stats.recentTimerLateness],
  ['Wait, since the start', stats.waitTime],
  ['Run, since the start', stats.runTime],
]));

export const bundles = ({ consumers }) => card('Bundles', table([
  ['Bundle', ({ owner }) => dotted(owner), 'text'],
  ['Pending', ({ pending }) => count(pending), 'number wide'],
  ['Submitted', ({ submitted }) => count(submitted), 'number'],
  ['Rejected', (row) => count(row.rejected), 'number'],
  ['Failed', ({ failed }) => count(failed), 'number'],
], consumers, 'No bundle has used this pool.'));

export const failures = (pool) => card('Last failures', table([
  ['Time', ({ time }) => clock(time), 'time'],
  ['Cause', ({ cause, task, owner }) => [cause, note(`${task} of ${ownerName(owner)}`)], 'text'],
], pool.failures, 'No task has failed.'));

export const events = ({ history }) => card('Events', table([
  ['Time', ({ time }) => clock(time), 'time'],
  ['What', ({ kind, message }) => [html('b', {}, kind.toLowerCase().replace('_', ' ')), ' ', message], 'text'],
], [...history].reverse(), 'Nothing has happened.'));

export const parts = ({ info }) => card('Parts', table([
  ['Kind', ({ kind }) => kind.toLowerCase()],
  ['Name', ({ name }) => name, 'text'],
  ['Bundle', ({ bundle }) => dotted(bundle || 'a stand-in'), 'text'],
], info.parts));
