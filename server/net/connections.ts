/** Every open connection, of either kind: it flushes those with output, and ticks them all on one timer. */
import type { SessionServices } from '../session/session.ts';
import { Gate, type GateFlags } from './gate.ts';

const TICK_MS = 250;
/** In one turn of the event loop, beyond those who have just spoken. A write takes some tens of microseconds. */
export const FLUSHES_A_TURN = 200;

export interface OpenConnection {
  readonly address: string;
  /** Set by the connections while a flush is due. */
  flushDue: boolean;
  flush(now: number): void;
  /** It is not ticked before this time. */
  readonly idleUntil?: number;
  /** Countdowns, probes and the like. */
  tick(now: number): void;
  close(): void;
}

export class Connections {
  readonly services: SessionServices;
  readonly gate: Gate;
  readonly open = new Set<OpenConnection>();
  /** Sockets that are not connections yet, and hellos that are not answered yet. A handover would lose them. */
  readonly arriving = new Set<object>();
  #due: OpenConnection[] = [];
  #speakers: OpenConnection[] = [];
  #isTurnDue = false;
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS).unref();

  constructor(services: SessionServices, flags: GateFlags) {
    this.services = services;
    this.gate = new Gate(flags, services.records, services.log);
  }

  add(connection: OpenConnection): void {
    this.open.add(connection);
    this.gate.opened(connection.address);
  }

  remove(connection: OpenConnection): void {
    if (this.open.delete(connection)) this.gate.closed(connection.address);
  }

  /** Counts a socket as arriving, until what this returns is called. */
  expect(): () => void {
    const arrived = () => void this.arriving.delete(arrived);
    this.arriving.add(arrived);
    return arrived;
  }

  needsFlush(connection: OpenConnection): void {
    if (connection.flushDue) return;
    connection.flushDue = true;
    this.#due.push(connection);
    this.#askForTurn();
  }

  /** It has just sent something, so its reply does not wait behind what a crowd is being told. */
  spoke(connection: OpenConnection): void {
    this.#speakers.push(connection);
    this.#askForTurn();
  }

  /** Flushes until nothing is due: a connection that closes makes news for others. */
  drain(): void {
    while (this.#due.length > 0) this.#flush(this.#due.splice(0));
  }

  /** A fault in one connection closes that connection, and no other. */
  guard(connection: OpenConnection, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.services.log.error({ err: error, address: connection.address }, 'fault in a connection');
      connection.close();
    }
  }

  close(): void {
    clearInterval(this.#ticker);
    for (const connection of [...this.open]) connection.close();
    this.drain();
  }

  #askForTurn(): void {
    if (this.#isTurnDue) return;
    this.#isTurnDue = true;
    setImmediate(() => this.#takeTurn());
  }

  /** The share grows with the speakers, so that a busy server does not starve those who only listen. */
  #takeTurn(): void {
    this.#isTurnDue = false;
    const speakers = this.#speakers.splice(0);
    this.#flush(speakers);
    this.#due = this.#due.filter(({ flushDue }) => flushDue);
    this.#flush(this.#due.splice(0, FLUSHES_A_TURN + speakers.length));
    if (this.#due.length > 0) this.#askForTurn();
  }

  #flush(connections: OpenConnection[]): void {
    const now = performance.now();
    for (const connection of connections) {
      if (!connection.flushDue) continue;
      // What a flush itself adds goes out with it, so the flag is cleared afterwards.
      this.guard(connection, () => connection.flush(now));
      connection.flushDue = false;
    }
  }

  #tick(): void {
    const now = performance.now();
    for (const connection of this.open)
      if ((connection.idleUntil ?? 0) <= now) this.guard(connection, () => connection.tick(now));
    this.gate.sweep(now);
  }
}
