// Asks before an action. What the dialog shows stays as it is while the page behind it refreshes.
import { fill, html } from './dom.js';
import { refresh } from './live.js';
import { clearReply, reply } from './reply.js';
import { CONFLICT } from './server.js';
import { button } from './widgets.js';

/** Runs `act` if the user presses `verb`. The dialog closes when that succeeds, and says why if it does not. */
export function ask({ title, body, verb, tone = 'danger', act }) {
  const around = document.activeElement.closest('.card');
  const refusal = html('div', { role: 'alert' });
  // The second half of the double click that opened the dialog may land here.
  const confirm = html('button', { class: tone, onclick: ({ detail }) => detail < 2 }, verb);
  const close = button('Close', () => dialog.close());
  const form = html('form', { class: 'stack', autocomplete: 'off', onsubmit },
    html('h3', { id: 'bobbin-question' }, title), body, refusal, html('div', { class: 'buttons' }, confirm, close));
  const dialog = html('dialog', { 'aria-labelledby': 'bobbin-question', onclose }, form);

  async function onsubmit(event) {
    event.preventDefault();
    if (confirm.ariaDisabled) return;
    confirm.ariaDisabled = 'true';
    try {
      await act();
      dialog.close();
      refresh();
    } catch (error) {
      fill(refusal, html('p', { class: 'notice bad' }, error.message,
        error.status === CONFLICT && '. Nothing was done; close this and look again.'));
      confirm.ariaDisabled = null;
      if (!dialog.open) reply('bad', error.message);
    }
  }

  function onclose() {
    dialog.remove();
    // The row that it was opened from may have gone.
    if (document.activeElement === document.body) around?.focus({ preventScroll: true });
  }

  clearReply();
  document.getElementById('bobbin').append(dialog);
  dialog.showModal();
  (form.querySelector('input') ?? close).focus();
}
