// The plug-in's requests. A failure is an Error with a sentence for the user, and the HTTP status if there was one.
const { root, csrfToken } = document.getElementById('bobbin').dataset;

export const CONFLICT = 409;

const PATIENCE_MS = 30_000;
const LOG_IN = 'You are logged out, or the server has restarted. Reload the page and log in again; '
  + 'the launcher prints a new password at each start.';

const failure = (message, status) => Object.assign(new Error(message), { status });

async function call(path, options, whenSilent) {
  // From the origin, as fetch refuses an address that is relative to one with a password in it.
  const response = await fetch(`${location.origin}${root}/${path}`, {
    headers: { 'X-CSRF-Token': csrfToken },
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  }).catch(() => Promise.reject(failure(whenSilent)));
  if (response.status === 401 || response.redirected) throw failure(LOG_IN, 401);
  if (!response.headers.get('Content-Type')?.startsWith('application/json')) {
    throw failure(`Bobbin's console does not answer (HTTP ${response.status}). Is its bundle running?`);
  }
  const body = await response.json();
  if (!response.ok) throw failure(body.message, response.status);
  return body;
}

export const read = (what, parameters) => call(`${what}.json?${new URLSearchParams(parameters)}`, {},
  'The server cannot be reached. If it was restarted, reload the page and log in with its new password.');

export const post = (what, parameters) => call(what, { method: 'POST', body: new URLSearchParams(parameters) },
  'The server did not answer, so this may or may not have been done. Look before you try again.');

/** A map's entries as parameters, each under a prefix. */
export const under = (prefix, entries) =>
  Object.fromEntries([...entries].map(([key, value]) => [`${prefix}.${key}`, value]));

/** The address of a pool's page. The PID decides, since two configurations may claim one name. */
export const addressOf = (pool, pid) => `#${new URLSearchParams(pid ? { pool, pid } : { pool })}`;
