const firstBackoff = 200;
const maxDoublings = 5;
/** Keeps a long Retry-After from holding a caller that set no time limit. */
const longestWait = 60_000;

/**
 * Calls `attempt` until it gives a lasting answer. When the attempts run out, the last outcome stands.
 *
 * @param {() => Promise<Response>} attempt
 * @param {number} maxAttempts
 * @param {AbortSignal} signal
 * @returns {Promise<Response>}
 */
export async function withRetries(attempt, maxAttempts, signal) {
  for (let count = 1; count < maxAttempts; count++) {
    let wait = backoff(count);
    try {
      const response = await attempt();
      if (!(await isTransient(response))) return response;
      wait += retryAfter(response);
      if (wait > longestWait) return response;
      await response.body?.cancel();
    } catch (error) {
      // The Fetch standard reports every network failure as a TypeError.
      if (!(error instanceof TypeError)) throw error;
    }
    await sleep(wait, signal);
  }
  return attempt();
}

/**
 * Reading the answer within an attempt makes a connection that is lost halfway a failed attempt. Streams stay streams.
 *
 * @param {Response} response
 */
export async function readWhole(response) {
  if (response.headers.get('Content-Type')?.match(/[/+]json(;|$)/)) await response.clone().arrayBuffer();
  return response;
}

/** @param {Response} response */
async function isTransient(response) {
  // The other 409, a key that was used for another request, never clears.
  if (response.status === 409) return (await response.clone().text()).includes('"IDEMPOTENCY_KEY_IN_USE"');
  return [429, 502, 503, 504].includes(response.status);
}

/**
 * Half of the wait is random, so that callers who failed together do not come back together.
 *
 * @param {number} count
 */
function backoff(count) {
  return (firstBackoff * 2 ** Math.min(count - 1, maxDoublings) * (1 + Math.random())) / 2;
}

/** @param {Response} response */
function retryAfter(response) {
  const value = response.headers.get('Retry-After') ?? '';
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return wait > 0 ? wait : 0;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
async function sleep(milliseconds, signal) {
  signal.throwIfAborted();
  await new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, milliseconds);
    signal.addEventListener('abort', wake);
  });
  signal.throwIfAborted();
}
