/** A socket, the console that speaks telnet over it, and the session behind them. */
import type { Socket } from 'node:net';
import { TelnetAdapter } from '../../../protocol/telnet/adapter.ts';
import type { TelnetState } from '../../../protocol/telnet/state.ts';
import type { ConsolePort } from '../../../protocol/terminal/console/terminal.ts';
import { type Message, NO_PROMPT, text } from '../../../protocol/wire/messages.ts';
import type { Connection, Encryption } from '../../session/connection.ts';
import { openSession } from '../../session/lifetime.ts';
import type { Session } from '../../session/session.ts';
import type { Connections, OpenConnection } from '../connections.ts';
import { type Pace, STILL_TOO_FAST, TOO_FAST } from '../gate.ts';
import { handleOf } from '../handover/handles.ts';
import type { ConnectionState } from '../handover/protocol.ts';
import { Outbox } from './outbox.ts';

/** How long a client has to read its goodbye. Closing at once, with its input unread, would reset the connection. */
const GOODBYE_MS = 1500;
const LAST_REPLIES_MS = 2000;
/** A line's reply may come from a busy room or another node. The prompt that it answered is not shown again meanwhile. */
const REPLY_MS = 200;

export class TelnetConnection implements Connection, ConsolePort, OpenConnection, Pace {
  readonly hasButtons = false;
  readonly reconnects = false;
  readonly address: string;
  readonly socket: Socket;
  encryption: Encryption | undefined;
  flushDue = false;
  idleUntil = 0;
  linesFullAt = 0;
  droppedFullAt = 0;
  readonly #connections: Connections;
  readonly #outbox: Outbox;
  readonly #telnet: TelnetAdapter;
  #session: Session | null = null;
  #promptAt = 0;
  #hasReply = false;
  #state: 'open' | 'closing' | 'closed' = 'open';

  /** `negotiated` is what the client has said of its terminal already. */
  static accept(
    socket: Socket,
    address: string,
    connections: Connections,
    encryption?: Encryption,
    negotiated?: Buffer,
  ): void {
    const connection = new TelnetConnection(socket, address, connections);
    connection.encryption = encryption;
    if (negotiated) connection.#receive(negotiated);
    connection.#session = openSession(connections.services, connection);
  }

  /** Carries on from the middle of a line in either direction. The socket has read nothing yet. */
  static restore(socket: Socket, state: ConnectionState, session: Session, connections: Connections): TelnetConnection {
    const connection = new TelnetConnection(socket, session.address, connections, state.console);
    connection.#session = session;
    connection.encryption = state.encryption;
    if (state.unsent !== '') connection.write(Buffer.from(state.unsent, 'base64'));
    socket.resume();
    return connection;
  }

  private constructor(socket: Socket, address: string, connections: Connections, handed?: TelnetState) {
    this.address = address;
    this.socket = socket;
    this.#connections = connections;
    this.#outbox = new Outbox(socket);
    this.#telnet = new TelnetAdapter(this, connections.services.conversation.commandNames, performance.now(), handed);
    connections.add(this);
    socket.on('data', (bytes) => this.#receive(bytes));
    socket.on('end', () => void this.#closeWhenAnswered());
    socket.on('close', () => this.#gone());
    socket.on('error', ignore);
  }

  /** What a handover knows its socket by. */
  get number(): number {
    return this.#session?.id ?? 0;
  }

  /** One that is closing is not worth handing over. */
  get movable(): boolean {
    return this.#state === 'open' && !this.socket.destroyed;
  }

  snapshot(now: number): ConnectionState {
    const unsent = this.#outbox.unsent(handleOf(this.socket)?.writeQueueSize ?? 0);
    const { number, encryption } = this;
    return {
      socket: number,
      console: this.#telnet.snapshot(now),
      unsent: unsent.toString('base64'),
      ...(encryption && { encryption }),
    };
  }

  send(message: Message): void {
    if (this.#state !== 'open') return;
    this.#hasReply = true;
    if (message.type === 'prompt') this.#telnet.console.ask(message, performance.now());
    else this.#telnet.console.show(message);
    this.#connections.needsFlush(this);
  }

  close(): void {
    if (this.#state !== 'open') return;
    this.#state = 'closing';
    this.#connections.needsFlush(this);
  }

  measure(on: boolean): void {
    this.#telnet.measure(on, performance.now());
    this.idleUntil = 0;
  }

  roundTrip(): number {
    return this.#telnet.roundTrip();
  }

  hidesSecrets(): boolean {
    return this.#telnet.console.hidesSecrets();
  }

  set(key: string, value: string): Message[] {
    return this.#telnet.console.set(key, value);
  }

  write(data: string | Uint8Array): void {
    if (this.#state === 'closed') return;
    this.#outbox.add(data);
    this.#connections.needsFlush(this);
    if (this.#outbox.overfull) this.#giveUp();
  }

  line(line: string): void {
    if (this.#state !== 'open') return;
    const now = performance.now();
    const fate = this.#connections.gate.line(this, now);
    this.#promptAt = now + REPLY_MS;
    this.#hasReply = false;
    if (fate === 'take') this.#session?.line(line);
    if (fate === 'warn') this.send(text(TOO_FAST, 'warning'));
    if (fate === 'disconnect') {
      this.send(text(STILL_TOO_FAST, 'warning'));
      this.send(NO_PROMPT);
      this.close();
    }
  }

  hangUp(): void {
    this.close();
  }

  flush(now: number): void {
    if (this.#state === 'open') {
      if (this.#hasReply && !this.#session?.busy) this.#promptAt = 0;
      if (now >= this.#promptAt) this.#telnet.console.settle(now);
      this.#outbox.flush();
      this.idleUntil = now >= this.#promptAt ? this.#telnet.idleUntil() : this.#promptAt;
    } else if (this.#state === 'closing') {
      this.#state = 'closed';
      this.idleUntil = now + GOODBYE_MS;
      this.#outbox.end();
      this.#session?.disconnected(this);
    }
  }

  tick(now: number): void {
    if (this.#state === 'closed') this.socket.destroy();
    if (this.#state !== 'open') return;
    this.#telnet.tick(now);
    if (!this.flushDue) this.#telnet.console.settle(now);
  }

  #receive(bytes: Buffer): void {
    if (this.#state !== 'open') {
      this.socket.pause();
      return;
    }
    this.#promptAt = 0;
    this.#connections.needsFlush(this);
    this.#connections.spoke(this);
    this.#connections.guard(this, () => this.#telnet.receive(bytes, performance.now()));
    this.#session?.measured();
  }

  /** A script may send all its lines, close its side, and read on. */
  async #closeWhenAnswered(): Promise<void> {
    const patience = setTimeout(() => this.close(), LAST_REPLIES_MS);
    await this.#session?.answered();
    clearTimeout(patience);
    this.close();
  }

  #giveUp(): void {
    this.#state = 'closed';
    this.#connections.services.log.info({ session: this.#session?.id }, 'disconnected a client that does not read');
    this.socket.destroy();
  }

  #gone(): void {
    this.#state = 'closed';
    this.#connections.remove(this);
    this.#session?.disconnected(this);
  }
}

/** An error is always followed by `close`. */
function ignore(): void {}
