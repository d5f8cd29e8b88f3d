// Stands between a client and the server, and spoils the next requests as a test tells it to.
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * `lose` and `cut` let the server act, and then drop all or half of its answer. A status is answered in its place.
 *
 * @typedef {'lose' | 'cut' | { status: number, retryAfter?: string, code?: string }} Fault
 */

/**
 * @param {import('node:test').TestContext} t
 * @param {string} origin
 * @param {Fault[]} faults
 */
export async function startFlakyProxy(t, origin, ...faults) {
  /** @type {{ method?: string, key?: string | string[], at: number }[]} */
  const seen = [];
  const proxy = createServer((request, response) => {
    const { method, headers } = request;
    const fault = faults[seen.length];
    seen.push({ method, key: headers['idempotency-key'], at: performance.now() });
    if (typeof fault === 'object') {
      response.writeHead(fault.status, { 'Content-Type': 'application/json', 'Retry-After': fault.retryAfter ?? '0' });
      response.end(JSON.stringify({ errors: [{ message: 'Not now.', extensions: { code: fault.code } }] }));
      return;
    }
    const upstream = forward(origin + String(request.url), { method, headers }, (answer) => {
      void buffer(answer).then((body) => {
        response.writeHead(answer.statusCode ?? 502, answer.headers);
        if (fault === 'lose') response.destroy();
        else if (fault === 'cut') response.write(body.subarray(0, 5), () => response.destroy());
        else response.end(body);
      });
    });
    request.pipe(upstream);
  }).listen(0, '127.0.0.1');
  t.after(() => {
    proxy.close().closeAllConnections();
  });
  await once(proxy, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (proxy.address());
  return { url: `http://127.0.0.1:${port}/graphql`, seen };
}
