// The running tasks. Each opens a dialog with its stack, from which it can be interrupted.
import { ask } from './dialog.js';
import { fill, html } from './dom.js';
import { count, duration, ownerName } from './format.js';
import { replyWith } from './reply.js';
import { post, read } from './server.js';
import { badge, button, card, dotted, note, table } from './widgets.js';

function openTask(pool, { id, task, owner, thread }) {
  const stack = html('pre', { tabindex: 0, 'aria-label': 'Stack' }, 'Reading…');
  const readStack = () => read('stack', { pool, task: id })
    .then(({ frames }) => fill(stack, frames.join('\n')), (error) => fill(stack, error.message));
  ask({
    title: task,
    body: [
      note(`Task ${id} of ${ownerName(owner)}, on ${thread}. `, button('Read again', readStack, { class: 'link' })),
      stack,
    ],
    verb: 'Interrupt',
    act: async () => replyWith(await post('interrupt-task', { pool, task: id })),
  });
  readStack();
}

export function runningTasks({ info, running, runningCount, stuckCount }) {
  const name = (task) => [
    button(dotted(task.task), () => openTask(info.name, task), { class: 'link' }), ' ',
    running.indexOf(task) < stuckCount && badge('STUCK'),
    task.awaitsQueuedTask && note('waits for a task that is queued in this pool'),
  ];
  return card('Running tasks',
    table([
      ['Task (press for its stack)', name, 'text'],
      ['Owner', ({ owner }) => dotted(ownerName(owner)), 'text'],
      ['Thread', ({ thread }) => thread, 'text wide'],
      ['Age', ({ age }) => duration(age), 'number'],
    ], running, 'Nothing is running.', ({ id }) => id),
    runningCount > running.length && note(`and ${count(runningCount - running.length)} younger ones`));
}
