import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';

/** Takes any mail on loopback. The Go tests cover the protocol, against a full server. */
export async function openMailbox() {
  const arrivals = new EventEmitter();
  const mails = on(arrivals, 'mail');
  const server = createServer((socket) => {
    /** @type {string | null} */
    let content = null;
    socket.write('220 ready\r\n');
    createInterface({ input: socket, crlfDelay: Infinity })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        if (content !== null && line !== '.') {
          content += line.endsWith('=') ? line.slice(0, -1) : `${line}\n`;
          return;
        }
        if (content !== null) arrivals.emit('mail', content);
        content = line === 'DATA' ? '' : null;
        socket.write({ DATA: '354 go on\r\n', QUIT: '221 bye\r\n' }[line] ?? '250 ok\r\n');
      });
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    flags: [`--smtp-url=smtp://127.0.0.1:${port}`, '--mail-from=niaga@example.com'],
    /** Waits for the next mail, and returns the link in it. */
    nextLink: async () => String(/^http\S+/m.exec(String((await mails.next()).value))?.[0]),
  };
}
