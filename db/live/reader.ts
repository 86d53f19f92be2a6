/**
 * What players and authors ask to see. A query that fails or is slow is refused, and says nothing of the database's
 * health: that is for the regular look at it to judge.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Refusal } from '../../protocol/refusal.ts';
import { Slots } from '../../protocol/slots.ts';
import type { Connection } from '../engines/connection.ts';
import { Outage } from '../engines/outage.ts';
import { type Link, within } from './link.ts';

export const LOOKUP_PATIENCE = 5000;
const LONG_PATIENCE = 10_000;
export const OUT_OF_REACH = 'The records cannot be reached just now: try again in a minute.';

type Query<Result> = (db: Connection) => Promise<Result>;

export class Reader {
  readonly #link: Link;
  readonly #log: Logger;
  /** So long queries take one connection of MySQL's pool, and none runs out of time while it waits for the others. */
  readonly #turns = new Slots(1);
  readonly #waiting = new Map<string, Promise<unknown>>();

  constructor(link: Link, log: Logger) {
    this.#link = link;
    this.#log = log;
  }

  brief<Result>(query: Query<Result>): Promise<Result> {
    return this.#ask(LOOKUP_PATIENCE, query);
  }

  /**
   * All who ask the same `question` before its turn comes get the same answer, which they must not change. One that
   * has begun is not shared, since it may miss a match that has ended since.
   */
  long<Result>(question: (string | number)[], query: Query<Result>): Promise<Result> {
    const key = JSON.stringify(question);
    const shared = this.#waiting.get(key) as Promise<Result> | undefined;
    if (shared) return shared;
    const answer = this.#turns.run(async () => {
      // Whoever asked in the same turn of the event loop joins in.
      await nextTurn();
      this.#waiting.delete(key);
      return this.#ask(LONG_PATIENCE, (db) => query(db.apart));
    });
    this.#waiting.set(key, answer);
    return answer;
  }

  async #ask<Result>(patience: number, query: Query<Result>): Promise<Result> {
    const { db } = await this.#link.source().catch(inPlainWords);
    return within(patience, query(db)).catch((error: unknown) => {
      if (error instanceof Outage && this.#link.problem === null) {
        this.#log.warn({ reason: error.message }, 'a look-up was given up');
      }
      return inPlainWords(error);
    });
  }
}

/** An outage's own sentence is for the operator, and names the database. */
export function inPlainWords(error: unknown): never {
  throw error instanceof Outage ? new Refusal(OUT_OF_REACH) : error;
}
