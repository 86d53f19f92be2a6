/** A WebSocket and the session behind it. All that a tick has for it goes out as one frame. */
import type { RawData, WebSocket } from 'ws';
import { cleanText } from '../../../protocol/text.ts';
import { type Hello, readFrame } from '../../../protocol/wire/frames.ts';
import { drawingOf } from '../../../protocol/wire/kept.ts';
import { type Message, text } from '../../../protocol/wire/messages.ts';
import { closeCodes, type Reply, VERSION } from '../../../protocol/wire/replies.ts';
import type { Connection, Encryption } from '../../session/connection.ts';
import { fetchSession, greet } from '../../session/resume.ts';
import type { Session } from '../../session/session.ts';
import type { Connections, OpenConnection } from '../connections.ts';
import { type Pace, STILL_TOO_FAST, TOO_FAST } from '../gate.ts';
import { MOST_UNREAD_BYTES } from '../telnet/outbox.ts';
import { Pulse } from './pulse.ts';

const HELLO_MS = 10_000;
const GOODBYE_MS = 1500;
/** The standard's code for "connect again in a moment". */
const RESTARTING = 1012;

type Frame = ReturnType<typeof readFrame>;

export class WebConnection implements Connection, OpenConnection, Pace {
  readonly hasButtons = true;
  readonly reconnects = true;
  readonly address: string;
  readonly encryption: Encryption | undefined;
  flushDue = false;
  linesFullAt = 0;
  droppedFullAt = 0;
  readonly #socket: WebSocket;
  readonly #connections: Connections;
  readonly #pulse: Pulse;
  #session: Session | null = null;
  /** What has come after the hello, while the session is being fetched from another node. */
  #early: Frame[] | null = null;
  /** The replies for the next frame, as JSON, each after a comma. */
  #gathered = '';
  #state: 'open' | 'closing' | 'closed' = 'open';
  /** When the socket was opened; then, when it was closed. */
  #since = performance.now();
  #closeCode: number | null = null;

  constructor(socket: WebSocket, address: string, connections: Connections, encrypted = false) {
    this.encryption = encrypted ? {} : undefined;
    this.address = address;
    this.#socket = socket;
    this.#connections = connections;
    this.#pulse = new Pulse(this.#since);
    connections.add(this);
    socket.on('message', (data, isBinary) => connections.guard(this, () => this.#receive(data, isBinary)));
    socket.on('ping', (data) => this.#admits() && socket.pong(data));
    socket.on('pong', () => (this.#pulse.heardPong(performance.now()) ? this.#session?.measured() : this.#admits()));
    // A frame that is too long, or is not WebSocket at all: `ws` has told the client so, and is closing.
    socket.on('error', () => this.#shut(performance.now()));
    socket.on('close', () => this.#gone());
  }

  send(reply: Reply): void {
    if (this.#state !== 'open') return;
    if (reply.type === 'prompt') this.#pulse.onTheClock = reply.ms !== undefined;
    this.#gathered += serialised(reply);
    this.#connections.needsFlush(this);
  }

  close(why?: 'replaced'): void {
    if (this.#state !== 'open') return;
    if (why) this.#closeCode = closeCodes[why];
    this.#state = 'closing';
    this.#connections.needsFlush(this);
  }

  measure(on: boolean): void {
    this.#pulse.measure(on, performance.now());
  }

  roundTrip(): number {
    return this.#pulse.roundTrip();
  }

  hidesSecrets(): boolean {
    return true;
  }

  set(): Message[] {
    return [text("Those settings are for terminals. This page follows your device's own.", 'quiet')];
  }

  flush(now: number): void {
    if (this.#state === 'closed') return;
    if (this.#gathered !== '') this.#socket.send(`[${this.#gathered.slice(1)}]`);
    this.#gathered = '';
    if (this.#state === 'open') return;
    this.#socket.close(this.#closeCode ?? this.#whyClosed());
    this.#shut(now);
  }

  tick(now: number): void {
    if (this.#state === 'closed' && now - this.#since > GOODBYE_MS) this.#socket.terminate();
    if (this.#state !== 'open') return;
    if (!this.#session && now - this.#since > HELLO_MS) this.#refuse('No hello came in time.', RESTARTING);
    else if (this.#socket.bufferedAmount > MOST_UNREAD_BYTES) this.#giveUp('does not read');
    else if (this.#pulse.isDead(now)) this.#giveUp('does not answer');
    else if (this.#pulse.launch(now)) this.#socket.ping();
  }

  #receive(data: RawData, isBinary: boolean): void {
    if (!this.#admits()) return;
    this.#connections.spoke(this);
    this.#take(isBinary ? BINARY : readFrame(data.toString()));
  }

  #take(frame: Frame): void {
    if (this.#early) this.#early.push(frame);
    else if (frame.type === 'malformed') this.#complain(frame.problem);
    else if (frame.type === 'hello') this.#hello(frame);
    else if (frame.type === 'ping') this.send({ type: 'pong' });
    else if (this.#session) this.#session.line(cleanText(frame.text), frame.number);
    else this.#complain('Send a hello first.');
  }

  /** Every frame counts as a line, whatever is in it. */
  #admits(): boolean {
    if (this.#state !== 'open') return false;
    const now = performance.now();
    const fate = this.#connections.gate.line(this, now);
    this.#pulse.heard(now);
    if (fate === 'warn') this.send(text(TOO_FAST, 'warning'));
    if (fate === 'disconnect') this.#refuse(STILL_TOO_FAST, closeCodes.ended);
    return fate === 'take';
  }

  #hello(hello: Hello): void {
    if (this.#session) {
      this.#complain('Send only one hello.');
    } else if (hello.version !== VERSION) {
      this.#refuse(`This server speaks version ${VERSION}.`, closeCodes.outdated);
    } else {
      const fetching = fetchSession(this.#connections.services, hello);
      if (fetching) this.#welcomeAfter(fetching, hello);
      else this.#welcome(hello);
      // A handover would leave the session half-way back to its seat.
      void Promise.resolve(fetching)
        .then(() => this.#session?.answered())
        .finally(this.#connections.expect());
    }
  }

  #welcomeAfter(fetching: Promise<void>, hello: Hello): void {
    const early: Frame[] = [];
    this.#early = early;
    const carryOn = () => {
      this.#early = null;
      if (this.#state === 'open') this.#welcome(hello);
      for (const frame of early) if (this.#state === 'open') this.#take(frame);
    };
    void fetching.then(() => this.#connections.guard(this, carryOn));
  }

  #welcome(hello: Hello): void {
    const earlier = this.#gathered;
    this.#gathered = '';
    this.#session = greet(this.#connections.services, this, hello);
    // The token is known only now, but the welcome goes before what the session has said.
    const { token, lastLine } = this.#session.state;
    const taken = hello.screens && token === hello.token ? (lastLine ?? undefined) : undefined;
    const welcome = serialised({ type: 'welcome', version: VERSION, token: token ?? '', taken });
    this.#gathered = earlier + welcome + this.#gathered;
    this.#connections.needsFlush(this);
  }

  #complain(problem: string): void {
    this.send({ type: 'error', text: problem });
  }

  #refuse(problem: string, closeCode: number): void {
    this.#complain(problem);
    this.#closeCode = closeCode;
    this.close();
  }

  /** A session that still counts on this connection has not asked for it to close: the server is going. */
  #whyClosed(): number {
    return !this.#session || this.#session.connection === this ? RESTARTING : closeCodes.ended;
  }

  #giveUp(fault: string): void {
    this.#connections.services.log.info({ session: this.#session?.id }, `disconnected a client that ${fault}`);
    this.#state = 'closed';
    this.#socket.terminate();
  }

  #gone(): void {
    this.#connections.remove(this);
    this.#shut(performance.now());
  }

  #shut(now: number): void {
    this.#state = 'closed';
    this.#since = now;
    this.#session?.disconnected(this);
  }
}

const BINARY = { type: 'malformed', problem: 'A frame must be text, not binary.' } as const;

let lastReply: Reply | null = null;
let lastJson = '';

/** A broadcast is one object, sent round the whole room before the next, so remembering the last is enough. */
function serialised(reply: Reply): string {
  if (reply !== lastReply) {
    lastReply = reply;
    lastJson = drawingOf(reply, 'json', asJson);
  }
  return lastJson;
}

function asJson(reply: Reply): string {
  return `,${JSON.stringify(withoutSketch(reply))}`;
}

function withoutSketch(reply: Reply): Reply {
  if (reply.type !== 'text' || !reply.picture) return reply;
  const { sketch: _, ...picture } = reply.picture;
  return { ...reply, picture };
}
