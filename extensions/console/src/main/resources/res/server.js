// The plug-in's requests. A refusal becomes an Error with the server's message.
const { root, csrfToken } = document.getElementById('bobbin').dataset;

async function call(path, options) {
  // From the origin, as fetch refuses an address that is relative to one with a password in it.
  const response = await fetch(`${location.origin}${root}/${path}`, { signal: AbortSignal.timeout(30_000), ...options });
  if (!response.headers.get('Content-Type')?.startsWith('application/json')) {
    throw new Error(`the plug-in does not answer (HTTP ${response.status})`);
  }
  const body = await response.json();
  if (!response.ok) throw new Error(body.message);
  return body;
}

export const readPools = () => call('pools.json');

export const readPool = (pool) => call(`pool.json?${new URLSearchParams({ pool })}`);

export function updatePool(pool, changes) {
  const body = new URLSearchParams([['pool', pool], ...changes.map(([key, value]) => [`set.${key}`, value])]);
  return call('update', { method: 'POST', headers: { 'X-CSRF-Token': csrfToken }, body });
}

export const addressOf = (pool) => `#${new URLSearchParams({ pool })}`;
