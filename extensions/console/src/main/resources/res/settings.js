// The form that changes a pool's settings. It sends only what was edited, and a refresh leaves edited fields alone.
import { card, fill, html } from './dom.js';
import { addressOf, updatePool } from './server.js';

const FIRST = ['core', 'max', 'queue', 'queue.capacity', 'policy', 'growth', 'keepAlive', 'factory'];
const PART_KEYS = ['queue', 'policy', 'factory', 'context'];

const rank = (key) => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length);

export function settingsForm(pool) {
  const fields = new Map(); // key -> {input, inForce}
  const grid = html('div', { class: 'fields' });
  const choices = html('div');
  const otherKey = html('input', { placeholder: 'another key', 'aria-label': 'Another key' });
  const otherValue = html('input', { placeholder: 'value', 'aria-label': 'Its value' });
  const button = html('button', {}, 'Apply');
  const result = html('div', { class: 'result', role: 'status' });
  const form = html('form', { autocomplete: 'off', spellcheck: false },
    grid, choices, html('div', { class: 'fields other' }, otherKey, otherValue),
    html('div', { class: 'actions' }, button, html('span', { class: 'quiet' }, 'An empty value restores the default.')),
    result);

  const isEdited = ({ input, inForce }) => input.value !== inForce;
  const markEdits = () => fields.forEach((field) => field.input.classList.toggle('edited', isEdited(field)));
  const say = (tone, message) => fill(result, html('p', { class: `notice ${tone}` }, message));

  function layOut(keys) {
    [...fields.keys()].filter((key) => !keys.includes(key)).forEach((key) => fields.delete(key));
    keys.filter((key) => !fields.has(key)).forEach((key) => {
      const list = PART_KEYS.includes(key) ? { list: `bobbin-${key}` } : {};
      fields.set(key, { input: html('input', { 'data-key': key, ...list }), inForce: '' });
    });
    grid.replaceChildren(...keys.map((key) => html('label', {}, key, fields.get(key).input)));
  }

  function update(settings, available) {
    const keys = Object.keys(settings).sort((a, b) => rank(a) - rank(b));
    if (keys.length !== fields.size || !keys.every((key) => fields.has(key))) layOut(keys);
    fields.forEach((field, key) => {
      if (!isEdited(field) && field.inForce !== settings[key]) field.input.value = settings[key];
      field.inForce = settings[key];
    });
    markEdits();
    fill(choices, PART_KEYS.map((key) => html('datalist', { id: `bobbin-${key}` },
      available.filter(({ kind }) => kind.toLowerCase() === key).map(({ name }) => html('option', { value: name })))));
  }

  async function apply() {
    const changes = [...fields].filter(([, field]) => isEdited(field)).map(([key, { input }]) => [key, input.value]);
    if (otherKey.value || otherValue.value) changes.push([otherKey.value, otherValue.value]);
    if (changes.length === 0) return say('', 'Nothing was edited.');
    const { applied, lasting, message } = await updatePool(pool, changes);
    say(applied && lasting ? 'good' : 'warn', message);
    fields.forEach((field) => (field.inForce = field.input.value));
    otherKey.value = otherValue.value = '';
    const newName = new Map(changes).get('name')?.trim();
    if (applied && newName) location.hash = addressOf(newName);
  }

  form.addEventListener('input', markEdits);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    button.disabled = true;
    apply().catch((error) => say('bad', error.message)).finally(() => (button.disabled = false));
  });
  return { element: card('Settings', form), update };
}
