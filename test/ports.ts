import { randomInt } from 'node:crypto';
import dgram from 'node:dgram';
import { once } from 'node:events';
import net from 'node:net';

/** Below the ports that a system lends to outgoing connections and to `listen(0)`, and above those of common servers. */
const [LOWEST, HIGHEST] = [20_000, 32_000];

const opens = (socket) =>
  once(socket, 'listening').then(
    () => true,
    (error) => (['EADDRINUSE', 'EACCES'].includes(error.code) ? false : Promise.reject(error)),
  );

/**
 * A TCP port that stays free until it is used, and while a server on it restarts.
 * Test files run side by side, so each holds the UDP port of the same number as its claim, until it exits.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(LOWEST, HIGHEST);
    const [claim, probe] = [dgram.createSocket('udp4').unref(), net.createServer()];
    if ((await opens(claim.bind(port, '127.0.0.1'))) && (await opens(probe.listen(port, '127.0.0.1')))) {
      await once(probe.close(), 'close');
      return port;
    }
    claim.close();
  }
}
