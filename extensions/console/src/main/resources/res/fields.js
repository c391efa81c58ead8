// The fields of the settings form. Each holds the stored value until the user types another, which no refresh touches.
import { fill, html } from './dom.js';
import { groupedFields } from './keys.js';
import { dotted, note } from './widgets.js';

export function settingsFields(onEdit) {
  const typed = new Map();
  let pool = { stored: new Map(), inForce: new Map(), parts: [] };

  const groups = html('div', { oninput: ({ target }) => typed.set(target.dataset.key, target.value) });
  const otherKey = html('input', { placeholder: 'another key', 'aria-label': 'Another key' });
  const otherValue = html('input', { placeholder: 'its value', 'aria-label': 'Its value' });
  const element = html('div', { oninput: onEdit }, groups, html('div', { class: 'other' }, otherKey, otherValue));

  const storedOf = (key) => pool.stored.get(key) ?? '';
  const textOf = (key) => typed.get(key) ?? storedOf(key);

  function field({ key, meaning, choices }) {
    const id = `bobbin-${encodeURIComponent(key)}`;
    const inForce = pool.inForce.get(key) ?? '';
    const differs = pool.refused && textOf(key) !== '' && textOf(key) !== inForce;
    return html('div', { class: 'field', 'data-id': key },
      html('label', { for: id }, dotted(key)),
      html('input', {
        id,
        class: textOf(key) === storedOf(key) ? '' : 'edited',
        placeholder: key === 'name' && pool.isNew ? 'required' : 'default',
        list: choices && `${id}:choices`,
        'data-key': key,
        'aria-describedby': `${id}:force ${id}:meaning`,
      }),
      html('span', { id: `${id}:force`, class: differs ? 'in-force differs' : 'in-force' }, inForce),
      html('div', { id: `${id}:meaning`, class: 'quiet' }, meaning),
      choices && html('datalist', { id: `${id}:choices` }, [...new Set(choices)].map((value) => html('option', { value }))));
  }

  function draw() {
    const present = [...pool.stored.keys(), ...pool.inForce.keys(), ...typed.keys()];
    const valueOf = (key) => (textOf(key) || pool.inForce.get(key))?.trim().toLowerCase();
    fill(groups, groupedFields(present, valueOf, pool.parts).map(([group, fields]) =>
      html('div', { role: 'group', 'aria-label': group, 'data-id': group },
        html('div', { class: 'field heading' },
          html('h4', {}, group), note(pool.isNew ? '' : 'stored'), note(pool.inForce.size > 0 && 'in force')),
        fields.map(field))));
    groups.querySelectorAll('input').forEach((input) => {
      if (input.value !== textOf(input.dataset.key)) input.value = textOf(input.dataset.key);
    });
  }

  return {
    element,

    /** Takes `{stored, inForce, parts, refused, isNew}`. */
    show(next) {
      pool = next;
      draw();
    },

    /** The keys whose text is not what is stored, with that text. */
    changes() {
      const changes = new Map([...typed].filter(([key, text]) => text !== storedOf(key)));
      return otherKey.value || otherValue.value ? changes.set(otherKey.value, otherValue.value) : changes;
    },

    /** Has the fields that were typed back to their stored values follow those again. */
    dropUndone(stored) {
      typed.forEach((text, key) => text === (stored.get(key) ?? '') && typed.delete(key));
    },

    /** Has the fields that hold these values follow what is stored again. What was typed since stays. */
    forget(values) {
      values.forEach((text, key) => typed.get(key) === text && typed.delete(key));
      if (values.get(otherKey.value) === otherValue.value) otherKey.value = otherValue.value = '';
    },
  };
}
