/** Every open connection, of either kind: it flushes those with output once a tick, and ticks them all on one timer. */
import type { SessionServices } from '../session/session.ts';
import { Gate, type GateFlags } from './gate.ts';

const TICK_MS = 250;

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
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS).unref();
  readonly #flushSoon = () => this.flush();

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
    if (this.#due.push(connection) === 1) setImmediate(this.#flushSoon);
  }

  flush(): void {
    const due = this.#due;
    const now = performance.now();
    this.#due = [];
    for (const connection of due) {
      // What a flush itself adds goes out with it, so the flag is cleared afterwards.
      this.guard(connection, () => connection.flush(now));
      connection.flushDue = false;
    }
  }

  /** Flushes until nothing is due: a connection that closes makes news for others. */
  drain(): void {
    while (this.#due.length > 0) this.flush();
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
    this.flush();
  }

  #tick(): void {
    const now = performance.now();
    for (const connection of this.open)
      if ((connection.idleUntil ?? 0) <= now) this.guard(connection, () => connection.tick(now));
    this.gate.sweep(now);
  }
}
