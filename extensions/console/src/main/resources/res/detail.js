// One pool: what is wrong, its plots, what it is doing, and its settings.
import { ask } from './dialog.js';
import { fill, html } from './dom.js';
import { bundles, events, failures, headline, parts, times } from './figures.js';
import { duration, short, source } from './format.js';
import { header } from './live.js';
import { owners } from './owners.js';
import { plot } from './plot.js';
import { replyWith } from './reply.js';
import { addressOf, post, read, under } from './server.js';
import { settingsForm } from './settings.js';
import { runningTasks } from './tasks.js';
import { badge, button, card, crumb, heading, note, notice } from './widgets.js';

const SWAPS = ['SWAPPED', 'RECONFIGURED', 'DEGRADED'];
const STEADY_PX = 450;

const series = (field, label, tone) => ({ field, label, tone });

const makePlots = () => [
  plot('Queue depth', [series('queued', 'waiting', 'blue')], short, 2),
  plot('Threads', [series('threads', 'all', 'grey'), series('active', 'busy', 'blue')], short, 2),
  plot('Tasks per second', [series('completed', 'completed', 'blue'), series('rejected', 'rejected', 'red')], short, 2),
  plot('Mean latency', [series('waited', 'wait', 'amber'), series('ran', 'run', 'blue')], duration, 1e-6),
];

const swapsOf = ({ history = [] }) =>
  history.filter(({ kind }) => SWAPS.includes(kind)).map(({ time, message }) => ({ time: Date.parse(time), message }));

/** Keeps cards from shrinking, up to a point, so that those below do not jump as tasks and owners come and go. */
function steadier() {
  const heights = [];
  return ([...cards]) => {
    cards.forEach((one, i) => (one.style.minHeight = `${heights[i] ?? 0}px`));
    cards.forEach((one, i) => (heights[i] = Math.min(one.offsetHeight, STEADY_PX)));
  };
}

const remove = (pool) => ask({
  title: `Delete ${pool.info.name}?`,
  body: html('p', {}, `This removes ${source(pool)}.`,
    pool.stats && ` The pool takes no more tasks, and has ${pool.info.settings.stopTimeout} to finish those that it has.`),
  verb: 'Delete',
  act: async () => replyWith(await post('delete', { pid: pool.pid, ...under('basis', Object.entries(pool.stored)) }), '#'),
});

const origin = (pool) => [
  html('div', { class: 'origin' },
    note(`Stored in ${source(pool)}`), button('Delete pool', () => remove(pool), { class: 'link danger' })),
  pool.info.refusedEdit && html('p', { class: 'notice warn' },
    'What is stored was refused, so the pool runs on its last good settings. '
    + 'Once you mend it, all of it comes into force, and each empty field goes back to its default.'),
];

/** Without a PID it finds the pool by its name, and from then on follows that configuration through any rename. */
export function detail(name, pid) {
  const plots = makePlots();
  const steady = steadier();
  const form = settingsForm('Apply', async (changes, basis) =>
    replyWith(await post('update', { pid, ...under('basis', basis), ...under('set', changes) })));
  const title = heading(name);
  const status = html('span');
  const noticeList = html('div', { class: 'notices measured' });
  const figureRow = html('div', { class: 'figures measured' });
  const plotRow = html('div', { class: 'plots measured', hidden: '' }, plots.map(({ element }) => element));
  const activity = html('div', { class: 'stack measured' });
  const where = html('div', { class: 'notices' });
  const settings = card('Settings', where, form.element);
  const toSettings = button('Settings', () => {
    settings.focus();
    settings.scrollIntoView();
  }, { class: 'link' });

  function show(pool) {
    const { info, stats } = pool;
    const sections = (...makers) => (stats ? makers.map((make) => make(pool)) : []);
    if (info.name !== name || pool.pid !== pid) {
      [name, pid] = [info.name, pool.pid];
      history.replaceState(null, '', addressOf(name, pid));
    }
    fill(title, info.name);
    fill(status, badge(info.status));
    fill(noticeList, pool.notices.map(notice), pool.sizing && notice({ kind: 'SIZING', message: pool.sizing }));
    fill(figureRow, sections(headline));
    fill(activity, sections(owners, runningTasks, times, bundles, failures, events, parts));
    steady(activity.children);
    fill(where, origin(pool));
    form.show({
      stored: new Map(Object.entries(pool.stored)),
      inForce: new Map(Object.entries(stats ? info.settings : {})),
      parts: pool.available,
      refused: info.refusedEdit !== '',
    });
    plotRow.hidden = !stats;
    plots.forEach((one) => one.update(pool.samples ?? [], swapsOf(pool)));
  }

  return {
    element: html('div', { class: 'detail stack' },
      header(crumb(), title, status, toSettings), noticeList, figureRow, plotRow,
      html('div', { class: 'columns' }, activity, settings)),
    read: () => read('pool', { pool: name, pid }),
    show,
  };
}
