/**
 * The edge: a process that ends SSH and TLS, and relays what is inside. When the server that started it goes, it drains:
 * it ends with its last connection, or as soon as no server of any release is left in the state folder.
 */
import type { Socket } from 'node:net';
import { Refusal } from '../../../../protocol/refusal.ts';
import { dormantSocket } from '../../handover/handles.ts';
import { Handshakes } from '../../handshakes.ts';
import { ADMIN_SOCKET, dialSocket } from '../../socket-path.ts';
import type { Header, Order, Report } from '../protocol.ts';
import { dialServer, type Visitor } from './relay.ts';
import type { SshEnd } from './ssh.ts';
import { TlsEnd } from './tls.ts';

/** For the server's goodbyes to pass through. */
const LAST_WORDS_MS = 1000;
const LOOK_FOR_SERVER_MS = 500;

const handshakes = new Handshakes();
const open = new Set<Socket>();
let stateDir = '';
let ssh: SshEnd | undefined;
let tls: TlsEnd | undefined;

function report(news: Report): void {
  if (process.connected) process.send?.(news, undefined, undefined, () => {});
}

async function start(order: Extract<Order, { type: 'start' }>): Promise<void> {
  try {
    ({ stateDir } = order);
    if (order.credentials) tls = new TlsEnd(order.credentials);
    if (order.ssh) ssh = new (await import('./ssh.ts')).SshEnd(stateDir, order.sshHostKey);
    // A connection's state is its own, so one that trips a library must not cut off everyone else.
    process.on('uncaughtException', (error) => report({ type: 'fault', stack: error.stack ?? String(error) }));
    report({ type: 'ready', fingerprint: ssh?.fingerprint ?? null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report({ type: 'refused', reason: error.message });
    process.disconnect();
  }
}

function take({ ticket, service, address, early }: Extract<Order, { type: 'take' }>, handle: unknown): void {
  const socket = dormantSocket({ handle });
  open.add(socket);
  socket.on('error', () => {});
  socket.once('close', () => {
    open.delete(socket);
    if (!process.connected && open.size === 0) process.exit(0);
  });
  socket.unshift(Buffer.from(early, 'base64'));
  handshakes.begin(socket, () => report({ type: 'settled', ticket }));
  const visitor: Visitor = {
    socket,
    allow: (ms) => handshakes.allow(socket, ms),
    async admit(header: Omit<Header, 'address'>) {
      const server = await dialServer(stateDir, { ...header, address });
      if (server && !socket.destroyed) {
        handshakes.end(socket);
        return server;
      }
      server?.destroy();
      socket.destroy();
      return null;
    },
  };
  if (service === 'ssh') ssh?.accept(visitor);
  else tls?.accept(visitor, service === 'https' ? 'http' : 'telnet');
}

function endSoon(): void {
  setTimeout(() => process.exit(0), LAST_WORDS_MS);
}

/** The admin socket is the one that every release listens on. */
function lookForServer(): void {
  dialSocket(stateDir, ADMIN_SOCKET).then(
    (socket) => socket.destroy(),
    ({ code }: NodeJS.ErrnoException) => (code === 'ENOENT' || code === 'ECONNREFUSED') && endSoon(),
  );
}

process.title = 'buzzline-edge';
process.on('message', (order: Order, handle) => {
  if (order.type === 'start') void start(order);
  if (order.type === 'renew') tls?.renew(order.credentials);
  if (order.type === 'take') take(order, handle);
});
process.on('disconnect', () => {
  if (open.size === 0) process.exit(0);
  setInterval(lookForServer, LOOK_FOR_SERVER_MS);
});
// Ctrl-C and systemd signal the server and its edge together.
process.on('SIGTERM', endSoon).on('SIGINT', endSoon);
process.on('SIGHUP', () => {});
