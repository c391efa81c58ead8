// The form that saves settings. A save carries the stored settings that its edits began from: its basis.
import { fill, html } from './dom.js';
import { settingsFields } from './fields.js';
import { refresh } from './live.js';
import { clearReply, hasReply, reply } from './reply.js';
import { CONFLICT } from './server.js';
import { button } from './widgets.js';

/** `save(changes, basis)` sends the edits and shows what came of them, or throws. */
export function settingsForm(verb, save) {
  let pool;
  let basis;
  let saving = false;

  const fields = settingsFields(() => {
    clearReply();
    draw();
  });
  const conflict = html('div', { class: 'conflict', role: 'alert', tabindex: -1 });
  const submit = html('button', { class: 'primary' }, verb);
  const pending = html('span', { class: 'quiet' });
  const element = html('form', { class: 'settings', autocomplete: 'off', spellcheck: false, hidden: '', onsubmit },
    fields.element,
    html('div', { class: 'actions' }, conflict, html('div', { class: 'buttons' }, submit, button('Reset', reset), pending)));

  function draw() {
    // While a save is under way, what is stored is about to change, and by this page.
    if (!saving) fields.dropUndone(pool.stored);
    fields.show(pool);
    const edited = [...fields.changes().keys()];
    if (edited.length === 0 && !saving) basis = pool.stored;
    submit.ariaDisabled = saving ? 'true' : null;
    const hint = edited.length > 0 ? `Edited: ${edited.join(', ')}` : 'An empty field has its default.';
    fill(pending, saving ? 'Saving…' : hint);
    fill(conflict, !saving && conflictNotice());
    element.hidden = false;
  }

  function conflictNotice() {
    const { stored } = pool;
    const differences = [...new Set([...basis.keys(), ...stored.keys()])]
      .filter((key) => basis.get(key) !== stored.get(key))
      .map((key) => `${key} ${basis.get(key) ?? 'default'} → ${stored.get(key) ?? 'default'}`);
    const overrule = () => {
      basis = stored;
      submit.focus({ preventScroll: true });
      apply();
    };
    return differences.length > 0 && html('p', { class: 'notice warn' },
      html('b', {}, 'Changed elsewhere since you began: '), `${differences.join(', ')}. Your edits are not saved.`,
      button('Apply mine anyway', overrule));
  }

  function reset() {
    fields.forget(fields.changes());
    clearReply();
    draw();
  }

  async function apply() {
    const changes = fields.changes();
    if (saving) return;
    // The second click of a double click must not replace the reply to the first.
    if (changes.size === 0) return hasReply() || reply('', 'Nothing was edited.');
    saving = true;
    draw();
    let failure;
    await save(changes, basis).catch((error) => (failure = error));
    if (!failure || failure.status === CONFLICT) await refresh();
    if (!failure) {
      fields.forget(changes);
      basis = pool.stored;
    }
    saving = false;
    draw();
    if (failure?.status === CONFLICT && conflict.hasChildNodes()) conflict.focus({ preventScroll: true });
    else if (failure) reply('bad', failure.message);
  }

  function onsubmit(event) {
    event.preventDefault();
    apply();
  }

  return {
    element,
    show(next) {
      pool = next;
      draw();
    },
  };
}
