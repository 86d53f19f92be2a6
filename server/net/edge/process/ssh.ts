/**
 * Ends SSH. A connection gets one session, and that one shell, which is the game. `ssh2` itself refuses whatever has no
 * listener here: commands, subsystems, variables, and the forwarding of ports, sockets, agents and X11.
 */
import type { Socket } from 'node:net';
import ssh2, { type Algorithms, type Connection, type ServerChannel } from 'ssh2';
import { introduction, type Pty, StandIn } from '../../../../protocol/telnet/stand-in.ts';
import { type Rate, take } from '../../../session/allowance.ts';
import { SIGN_IN_MS } from '../../handshakes.ts';
import { MOST_UNREAD_BYTES } from '../../telnet/outbox.ts';
import { hostKey } from './host-key.ts';
import { relay, type Visitor } from './relay.ts';
import { packetSizeOf, pinger } from './ssh-private.ts';
import { fingerprintOf, type Identity, signIn } from './ssh-sign-in.ts';

/** Finite-field exchanges would let a stranger hold the edge up for a good part of a second. */
const ALGORITHMS = {
  kex: {
    append: [],
    prepend: [],
    remove: [
      'diffie-hellman-group-exchange-sha256',
      'diffie-hellman-group14-sha256',
      'diffie-hellman-group15-sha512',
      'diffie-hellman-group16-sha512',
      'diffie-hellman-group17-sha512',
      'diffie-hellman-group18-sha512',
    ],
  },
  hmac: ['hmac-sha2-256-etm@openssh.com', 'hmac-sha2-512-etm@openssh.com', 'hmac-sha2-256', 'hmac-sha2-512'],
  compress: ['none'],
} satisfies Algorithms;
const KEY_EXCHANGES: Rate = { burst: 10, everyMs: 10_000 };
/** In KiB. The server's own guards never see packets that carry no keys. */
const INPUT: Rate = { burst: 2048, everyMs: 30 };
/** A client says how much a packet may hold. With 0, `ssh2` would send empty ones for ever. */
const SMALLEST_PACKET = 256;

// TCP's keep-alive finds a client that has vanished, as for telnet. The answers to these would spoil the round trips.
ssh2.Server.KEEPALIVE_CLIENT_INTERVAL = 0;

export class SshEnd {
  readonly fingerprint: string;
  readonly #server: ssh2.Server;
  /** `ssh2` announces a client while it reads that client's greeting, and does not say which socket it is on. */
  #reading: Visitor | null = null;

  constructor(stateDir: string, keyFile?: string) {
    const { text, key } = hostKey(stateDir, keyFile);
    this.fingerprint = fingerprintOf(key);
    this.#server = new ssh2.Server({ hostKeys: [text], ident: 'Buzzline', algorithms: ALGORITHMS }, (client) => {
      if (this.#reading) serve(client, this.#reading);
    });
  }

  accept(visitor: Visitor): void {
    const { socket } = visitor;
    this.#server.injectSocket(socket);
    let [kibibytes, fullAt]: [number, number | null] = [0, 0];
    socket.prependListener('data', () => {
      this.#reading = visitor;
      for (; fullAt !== null && kibibytes < socket.bytesRead / 1024; kibibytes++)
        fullAt = take(INPUT, fullAt, performance.now());
      if (fullAt === null || socket.writableLength > MOST_UNREAD_BYTES) socket.destroy();
    });
    socket.once('end', () => socket.destroy()).once('finish', () => socket.destroy());
  }
}

function serve(client: Connection, visitor: Visitor): void {
  const hangUp = () => void visitor.socket.destroy();
  let identity: Identity = {};
  let exchangesFullAt: number | null = 0;
  visitor.allow(SIGN_IN_MS);
  client.on('error', hangUp);
  client.on('rekey', () => {
    exchangesFullAt = take(KEY_EXCHANGES, exchangesFullAt ?? 0, performance.now());
    if (exchangesFullAt === null) hangUp();
  });
  signIn(client, (proved) => (identity = proved), hangUp);
  client.once('session', (acceptSession) => {
    const session = acceptSession();
    let pty: Pty | null = null;
    let standIn: StandIn | undefined;
    // `accept` is missing if the client wants no reply.
    session.once('pty', (accept, _reject, asked) => {
      pty = { name: 'term' in asked ? String(asked.term) : '', columns: asked.cols };
      accept?.();
    });
    session.on('window-change', (_accept, _reject, { cols }) => {
      if (pty) pty.columns = cols;
      standIn?.resize(cols);
    });
    session.once('shell', async (accept) => {
      const channel = accept();
      if (packetSizeOf(channel) < SMALLEST_PACKET) return hangUp();
      channel.on('error', hangUp);
      const terminal = introduction(pty).toString('base64');
      const server = await visitor.admit({ speaks: 'telnet', terminal, ...identity });
      if (!server) return;
      standIn = play(client, visitor.socket, channel, server, pty);
      if (channel.readableEnded) server.end();
    });
  });
}

function play(client: Connection, socket: Socket, channel: ServerChannel, server: Socket, pty: Pty | null): StandIn {
  /** What `ssh2` has taken and not sent, as it does without limit during a key exchange. */
  let held = 0;
  const standIn: StandIn = new StandIn(pty, {
    toServer: (bytes) => server.writable && server.write(bytes),
    toScreen(bytes) {
      // A packet is written in several parts.
      socket.cork();
      const before = socket.writableLength;
      channel.write(bytes);
      held = socket.writableLength === before ? held + bytes.length : 0;
      socket.uncork();
      if (held + socket.writableLength > MOST_UNREAD_BYTES) socket.destroy();
    },
    ping: pinger(client, () => standIn.pong()),
  });
  relay({
    socket,
    client: channel,
    server,
    fromClient: (bytes) => standIn.typed(bytes),
    fromServer: (bytes) => standIn.received(bytes),
    finish() {
      channel.exit(0);
      channel.end();
    },
  });
  return standIn;
}
