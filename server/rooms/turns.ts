/**
 * Rooms take turns, so that a busy one cannot hold up the rest. A room deals with each thing at once, until it has had
 * its share of one turn of the event loop. What comes after that waits in the room's lane, and these hold:
 *
 * - Nothing overtakes in a lane, not even the room's own timer.
 * - While anything waits, the room's clock says when that thing came. So waiting makes no answer late and no buzz slow.
 */
import type { Logger } from 'pino';
import type { Clock } from './clock.ts';

export const SHARE_MS = 5;

interface Waiting {
  at: number;
  work(): void;
  next: Waiting | null;
}

export class Turns {
  readonly #clock: Clock;
  readonly #log: Logger;
  /** The lanes that have used time in this turn or have work waiting, in the order in which they are served. */
  readonly #busy = new Set<Lane>();
  #isDue = false;

  constructor(clock: Clock, log: Logger) {
    this.#clock = clock;
    this.#log = log;
  }

  laneFor(code: string): Lane {
    return new Lane(
      this.#clock,
      (lane) => this.#note(lane),
      (error) => this.#log.error({ err: error, room: code }, 'fault in a room'),
    );
  }

  /** Does all that is waiting, in every room, at once. */
  finish(): void {
    for (const lane of this.#busy) {
      this.#busy.delete(lane);
      lane.finish();
    }
  }

  #note(lane: Lane): void {
    this.#busy.add(lane);
    if (this.#isDue) return;
    this.#isDue = true;
    setImmediate(() => this.#serve());
  }

  /** Those that wait get as long, between them, as the others have just had: a busy server must not starve them. */
  #serve(): void {
    const lanes = [...this.#busy];
    this.#busy.clear();
    this.#isDue = false;
    const spent = lanes.reduce((sum, lane) => sum + lane.takeSpent(), 0);
    const behind = lanes.filter(({ isBehind }) => isBehind);
    const allowed = Math.max(SHARE_MS, spent);
    const share = Math.max(SHARE_MS, allowed / behind.length);
    const until = this.#clock.now() + allowed;
    let served = 0;
    while (served < behind.length && (served === 0 || this.#clock.now() < until)) behind[served++]?.workFor(share);
    for (const lane of [...behind.slice(served), ...behind.slice(0, served)]) if (lane.isBehind) this.#note(lane);
  }
}

/** One room's work, and the clock that the room goes by. */
export class Lane implements Clock {
  waiting = 0;
  readonly #clock: Clock;
  readonly #isBusy: (lane: Lane) => void;
  readonly #fault: (error: unknown) => void;
  #first: Waiting | null = null;
  #last: Waiting | null = null;
  #chore: (() => void) | null = null;
  /** Null unless something is waiting, or is having its turn. */
  #time: number | null = null;
  #spent = 0;

  constructor(clock: Clock, isBusy: (lane: Lane) => void, fault: (error: unknown) => void) {
    this.#clock = clock;
    this.#isBusy = isBusy;
    this.#fault = fault;
  }

  get isBehind(): boolean {
    return this.#time !== null || this.#chore !== null;
  }

  now(): number {
    return this.#time ?? this.#clock.now();
  }

  resumeFrom(time: number): void {
    this.#clock.resumeFrom(time);
  }

  date(): number {
    return this.#clock.date();
  }

  alarm(at: number, ring: () => void): () => void {
    return this.#clock.alarm(at, () => this.take(ring));
  }

  /** The clock counts whole milliseconds, so most work is seen to take none and leaves no trace. On average it is right. */
  take(work: () => void): void {
    const at = this.#clock.now();
    if (this.#time !== null || this.#spent >= SHARE_MS) {
      this.#add({ at, work, next: null });
      return;
    }
    work();
    const spent = this.#clock.now() - at;
    if (spent <= 0) return;
    this.#spent += spent;
    this.#isBusy(this);
  }

  /** For work that need not keep its place in the lane. Only the latest is done. */
  afterNextTurn(chore: () => void): void {
    this.#chore = chore;
    this.#isBusy(this);
  }

  /** The time that it has used in the turn that is ending. */
  takeSpent(): number {
    const spent = this.#spent;
    this.#spent = 0;
    return spent;
  }

  workFor(ms: number): void {
    const until = this.#clock.now() + ms;
    for (let due = this.#first; due; due = this.#clock.now() < until ? this.#first : null) {
      this.#first = due.next;
      if (!due.next) this.#last = null;
      this.waiting--;
      this.#time = due.at;
      this.#guard(due.work);
    }
    const chore = this.#chore;
    this.#chore = null;
    this.#time ??= this.#clock.now();
    if (chore) this.#guard(chore);
    if (!this.#first) this.#time = null;
  }

  /** Does all that is waiting. Whatever comes next is dealt with at once. */
  finish(): void {
    while (this.isBehind) this.workFor(Number.POSITIVE_INFINITY);
    this.#spent = 0;
  }

  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fault(error);
    }
  }

  #add(waiting: Waiting): void {
    if (this.#last) this.#last.next = waiting;
    else this.#first = waiting;
    this.#last = waiting;
    this.#time ??= waiting.at;
    if (this.waiting++ === 0) this.#isBusy(this);
  }
}
