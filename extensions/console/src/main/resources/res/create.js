// The page that makes a pool.
import { html } from './dom.js';
import { header } from './live.js';
import { replyWith } from './reply.js';
import { addressOf, post, read, under } from './server.js';
import { settingsForm } from './settings.js';
import { card, crumb, heading } from './widgets.js';

async function create(settings) {
  const pool = settings.get('name')?.trim();
  if (!pool) throw new Error('Give the pool a name.');
  const others = [...settings].filter(([key]) => key !== 'name');
  replyWith(await post('create', { pool, ...under('set', others) }), addressOf(pool));
}

export function creation() {
  const form = settingsForm('Create', create);
  return {
    element: html('div', { class: 'creation stack' }, header(crumb(), heading('New pool')), card('Settings', form.element)),
    read: () => read('parts'),
    show: (parts) => form.show({ stored: new Map(), inForce: new Map(), parts, isNew: true }),
  };
}
