/** Checks the totals against the placings, at the start and then once an hour: an earlier release may have written since. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Outage } from '../engines/outage.ts';
import { reconcile } from '../stores/totals.ts';
import type { Link } from './link.ts';

const CHECK_EVERY = 60 * 60_000;
/** The totals are nearly always right, so a long record must not keep the leaderboards away after every start. */
const FIRST_CHECK_PATIENCE = 10_000;

export class Auditor {
  /** Settles when the first check is over, or has been waited for long enough. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #link: Link;
  readonly #log: Logger;
  #checkAt = 0;

  constructor(link: Link, log: Logger) {
    this.#link = link;
    this.#log = log;
  }

  /** Call it often. */
  checkIfDue(): Promise<void> {
    if (this.#link.problem !== null || performance.now() < this.#checkAt) return Promise.resolve();
    const isFirst = this.#checkAt === 0;
    const checking = this.#check();
    if (isFirst)
      this.ready = Promise.race([checking.catch(() => {}), sleep(FIRST_CHECK_PATIENCE, null, { ref: false })]);
    return checking;
  }

  async #check(): Promise<void> {
    const due = this.#checkAt;
    this.#checkAt = Infinity;
    let next = performance.now() + CHECK_EVERY;
    try {
      const players = await reconcile((await this.#link.source()).db);
      if (players > 0) this.#log.info({ players }, 'recounted totals');
    } catch (error) {
      if (error instanceof Outage) next = due;
      throw error;
    } finally {
      this.#checkAt = next;
    }
  }
}
