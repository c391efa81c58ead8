// The largest owners, and what can be done about one.
import { ask } from './dialog.js';
import { html } from './dom.js';
import { count, isBounded, ownerName } from './format.js';
import { replyWith } from './reply.js';
import { post, under } from './server.js';
import { button, card, dotted, note, table } from './widgets.js';

function limit({ pid, stored }, { owner, running, waiting }) {
  const field = ({ key }, label) =>
    html('label', {}, label, html('input', { name: key, value: stored[key], placeholder: 'as for any owner' }));
  const fields = [field(running, 'Threads that it may hold'), field(waiting, 'Tasks that it may have waiting')];
  ask({
    title: `Limit ${owner}`,
    body: [
      fields,
      note('A number, or a share such as 50%. Its running tasks carry on. The limits are saved with the settings.'),
    ],
    verb: 'Limit',
    tone: 'primary',
    async act() {
      const changes = fields.map(({ control }) => control)
        .filter(({ value, defaultValue }) => value !== defaultValue).map(({ name, value }) => [name, value]);
      if (changes.length === 0) throw new Error('Nothing was edited.');
      replyWith(await post('update', { pid, ...under('basis', Object.entries(stored)), ...under('set', changes) }));
    },
  });
}

const interrupt = ({ info }, { owner }) => ask({
  title: `Interrupt the running tasks of ${ownerName(owner)}?`,
  body: html('p', {},
    'A task that ignores interrupts carries on. The waiting ones start next, unless you cancel them first.'),
  verb: 'Interrupt',
  act: async () => replyWith(await post('interrupt-owner', { pool: info.name, owner })),
});

const cancel = ({ info }, { owner }) => ask({
  title: `Cancel the waiting futures of ${ownerName(owner)}?`,
  body: html('p', {}, 'Whoever waits for one is told. Tasks that are not futures stay in the queue.'),
  verb: 'Cancel them',
  act: async () => replyWith(await post('cancel-waiting', { pool: info.name, owner })),
});

export function owners(pool) {
  const held = ({ tasks, most }) =>
    [count(tasks), isBounded(most) && html('span', { class: 'quiet' }, ` of ${count(most)}`)];
  const actions = (row) => [['Limit', limit], ['Interrupt', interrupt], ['Cancel waiting', cancel]]
    .filter(([, open]) => row.owner !== '' || open !== limit)
    .map(([label, open]) => button(label, () => open(pool, row), { 'aria-label': `${label}: ${ownerName(row.owner)}` }));
  return card('Largest owners', table([
    ['Owner', ({ owner }) => dotted(ownerName(owner)), 'text'],
    ['Running', ({ running }) => held(running), 'number'],
    ['Waiting', ({ waiting }) => held(waiting), 'number'],
    ['', actions, 'row-actions'],
  ], pool.owners, 'Nobody has a task here.', ({ owner }) => owner));
}
