/** One player's conversation with the server. Lines are handled strictly in order, also when one has to wait. */

import type { Logger } from 'pino';
import type { Records } from '../../db/records.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { type Message, NO_PROMPT, type Place, text } from '../../protocol/wire/messages.ts';
import type { WithLobby } from '../../protocol/wire/screens/lobby.ts';
import type { Quote, Request, Rooms, SessionId, Whereabouts } from '../rooms/boundary.ts';
import type { Clock } from '../rooms/clock.ts';
import { placeOf } from './buttons.ts';
import type { Connection } from './connection.ts';
import { type Act, type Limits, OverLimit } from './limits.ts';
import type { Peers } from './peers.ts';
import type { Registry } from './registry.ts';
import { isSecret, type SessionState, type Step } from './state.ts';

const LONGEST_BACKLOG = 200;
/** A command that comes this soon after a line was typed ahead of its reply. */
const TYPED_AHEAD_MS = 200;

/** Most lines are dealt with at once; some wait for a room, for the database, or for a password's hash. */
export type Work = Promise<void> | void;

type Extras = Pick<Place, 'door' | 'invite' | 'form'>;

/** What all sessions share. */
export interface SessionServices {
  clock: Clock;
  records: Records;
  log: Logger;
  limits: Limits;
  rooms: Rooms;
  peers: Peers;
  registry: Registry<Session>;
  /** Where browsers reach this server, if they can. */
  publicUrl(): string | null;
  /** The dialogs and the commands. They reach each other only through this. */
  conversation: { ask(session: Session): void; answer(session: Session, line: string): Work; commandNames: string[] };
}

export class Session {
  readonly state: SessionState;
  readonly services: SessionServices;
  /** Null while a browser is away. */
  connection: Connection | null;
  /** As the room last told it. */
  whereabouts: (Whereabouts & WithLobby) | null = null;
  /** A new password, between its first typing and its second. */
  unconfirmed: string | null = null;
  /** The sessions that this one has invited lately. */
  invited: SessionId[] = [];
  /** The last key to a private pack that the player gave. A form is never sent it, so it need not send it back. */
  packKey: string | undefined;
  /** The latest chat and answers of other players, for `/report`. They are never written down otherwise. */
  readonly heard: Quote[] = [];
  /** When it was opened, or last lost its name or its connection. */
  waitingSince: number;
  ended = false;
  /** How many things rooms have sent it. */
  deliveries = 0;
  /** A page keeps only the last place of a frame, so these go with each until the player's next line. */
  #extras: Extras = {};
  #waits = 0;
  /** The line that is being waited on; empty if it is a secret. */
  #waitingOn = '';
  #toldRoundTrip = 0;
  /** Set when its room has not replied at once, being busy or on another node. */
  #replyDueBy = 0;
  readonly #awaitingIdle: (() => void)[] = [];

  constructor(state: SessionState, services: SessionServices, connection: Connection | null) {
    this.state = state;
    this.services = services;
    this.connection = connection;
    this.waitingSince = services.clock.now();
  }

  get id(): number {
    return this.state.id;
  }

  get address(): string {
    return this.state.address;
  }

  get name(): string {
    return this.state.name ?? '';
  }

  get busy(): boolean {
    return this.#waits > 0;
  }

  /** Takes a cleaned line from the player; a numbered one, only once. */
  line(line: string, number?: number): void {
    if (this.ended || (number !== undefined && number <= (this.state.lastLine ?? 0))) return;
    if (number !== undefined) this.state.lastLine = number;
    if (!this.busy) this.#handle(line);
    else if (this.state.backlog.length < LONGEST_BACKLOG) this.state.backlog.push(line);
    else this.#report(new OverLimit('One moment: I am still working on what you typed before.'));
  }

  /** Does something on the player's behalf, with its refusal or its fault told to them. Their lines wait for it. */
  attempt(action: () => Work): Work {
    try {
      const work = action();
      if (!work) return;
      this.#waits++;
      const done = () => {
        this.#waits--;
        this.carryOn();
      };
      return work.catch((error: unknown) => this.#report(error)).finally(done);
    } catch (error) {
      this.#report(error);
    }
  }

  /** Goes on with the lines that were waiting. */
  carryOn(): void {
    if (!this.busy) this.#waitingOn = '';
    while (!this.busy && !this.ended && this.state.backlog.length > 0) this.#handle(this.state.backlog.shift() ?? '');
    if (!this.busy) for (const resolve of this.#awaitingIdle.splice(0)) resolve();
  }

  /** Done when every line so far has had its reply, also from the room; or when the room cannot be reached. */
  async answered(): Promise<void> {
    if (this.busy) await new Promise<void>((resolve) => this.#awaitingIdle.push(resolve));
    await this.#roomCaughtUp();
  }

  /** Moves to a step of the conversation, and asks its question. By default that is the room's, or else the menu's. */
  ask(step: Step = { at: this.state.room === null ? 'menu' : 'room' }): void {
    this.state.step = step;
    this.services.conversation.ask(this);
  }

  /** A plain line, for the room to make what it will of. */
  sendLine(line: string): void {
    if (this.whereabouts?.chatting && line !== '') this.spend('chat');
    this.askRoom({ type: 'line', text: line });
  }

  /** `/look`, and what a browser sees when it comes back. */
  showAgain(): void {
    this.#extras.form = undefined;
    this.showPlace();
    if (this.state.room !== null) this.askRoom({ type: 'look', screens: this.state.screens });
    if (this.state.step.at !== 'room') this.ask(this.state.step);
  }

  tell(...messages: Message[]): void {
    for (const message of messages) this.connection?.send(message);
  }

  /** For something that was looked up, which a page shows apart from the game. */
  showApart(...messages: Message[]): void {
    this.tell(...messages.map((message) => ({ ...message, apart: true })));
  }

  showPlace(extras: Extras = {}): void {
    if (!this.connection?.hasButtons) return;
    const place = placeOf(this.state, this.whereabouts, this.services.publicUrl());
    Object.assign(this.#extras, extras);
    this.tell(this.state.screens ? { ...place, lobby: this.whereabouts?.lobby, ...this.#extras } : place);
  }

  askRoom(event: Request | null, code = this.state.room): void {
    if (code === null) throw new Refusal('That is for when you are in a room. Pick a game first.');
    this.#toldRoundTrip = this.whereabouts?.buzzer ? (this.connection?.roundTrip() ?? 0) : 0;
    const { deliveries, services } = this;
    services.rooms.send({ code, session: this.state.formerly ?? this.id, event, roundTrip: this.#toldRoundTrip });
    if (event && this.deliveries === deliveries) this.#replyDueBy = services.clock.now() + TYPED_AHEAD_MS;
  }

  /** A buzzer needs everyone's round trip, also of those who have typed nothing lately. */
  measured(): void {
    if (this.whereabouts?.buzzer && this.connection?.roundTrip() !== this.#toldRoundTrip) this.askRoom(null);
  }

  spend(act: Act): void {
    this.services.limits.spend(this, act);
  }

  /** Takes this name. Whoever had it has shown less right to it. */
  claim(name: string, proven: boolean): void {
    const { registry, records, clock, log } = this.services;
    const holder = registry.named(name);
    if (holder !== this) holder?.displace();
    registry.releaseName(this);
    if (this.state.name !== name) this.state.signedInAt = clock.date();
    Object.assign(this.state, { name, proven });
    this.#extras = {};
    registry.holdName(this);
    records.write({ type: 'visit', player: name, address: this.address, at: clock.date() });
    log.info({ session: this.id, player: name, address: this.address }, 'signed in');
  }

  displace(): void {
    this.end('drop', `${this.name} has come back on another connection. Goodbye.`);
  }

  /** It goes on elsewhere, so its room is told nothing. Any stale connection is closed as one that was replaced. */
  surrender(): void {
    const { connection } = this;
    this.connection = null;
    connection?.close('replaced');
    this.withdraw();
    this.end('drop');
  }

  /** Stops listening to its room, if it is in one, and tells the room `how` it has gone. */
  withdraw(how?: 'leave' | 'drop'): void {
    const { room, step } = this.state;
    this.state.room = null;
    this.whereabouts = null;
    if (step.at === 'room') this.state.step = { at: 'menu' };
    this.connection?.measure(false);
    if (how && room !== null) this.askRoom({ type: how }, room);
    this.state.formerly = null;
  }

  disconnected(connection: Connection): void {
    if (this.connection !== connection) return;
    this.connection = null;
    this.waitingSince = this.services.clock.now();
    if (!connection.reconnects) this.end('drop');
  }

  end(how: 'leave' | 'drop', farewell?: string): void {
    if (this.ended) return;
    this.ended = true;
    if (farewell) this.tell(text(farewell, 'host'), NO_PROMPT);
    const { connection } = this;
    this.connection = null;
    connection?.close();
    this.services.registry.remove(this);
    this.withdraw(how);
  }

  /** The line being waited on is done again by the next process, unless a password may be among the lines. */
  snapshot(): SessionState {
    const lines = this.#waitingOn ? [this.#waitingOn, ...this.state.backlog] : this.state.backlog;
    const secret = isSecret(this.state.step) || lines.some((line) => /^(\/?(password|forget)|\/name)\b/i.test(line));
    return { ...this.state, backlog: secret ? [] : lines };
  }

  async #roomCaughtUp(): Promise<void> {
    this.#replyDueBy = 0;
    if (this.state.room !== null) await this.services.rooms.caughtUp(this.state.room).catch(() => {});
  }

  #handle(line: string): void {
    // A command that the session answers itself would overtake the room's reply.
    if (line.startsWith('/') && this.state.room !== null && this.services.clock.now() < this.#replyDueBy) {
      this.state.backlog.unshift(line);
      this.attempt(() => this.#roomCaughtUp());
      return;
    }
    const wasSecret = isSecret(this.state.step);
    if (this.state.name !== null) this.#extras = {};
    this.attempt(() => this.services.conversation.answer(this, line));
    if (this.busy && !wasSecret) this.#waitingOn = line;
  }

  #report(error: unknown): void {
    const { log, limits } = this.services;
    if (!(error instanceof Refusal)) {
      log.error({ err: error, session: this.id, room: this.state.room }, 'fault in a session');
      this.tell(text('Sorry: something went wrong on my side. Please try that again.', 'warning'));
    } else if (error instanceof OverLimit && !limits.tolerates(this)) {
      log.info({ session: this.id, address: this.address }, 'disconnected for going past the limits');
      this.end('drop', 'That is too much, too fast. Goodbye.');
    } else {
      this.tell(text(error.wording, 'warning'));
    }
  }
}
