/** Results between Redis and the database. One stays in Redis, under its node, until the database has it. */
import type { Entry } from '../../db/live/local.ts';
import { readMatches } from '../../db/stores/matches.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { MatchResult } from '../../protocol/writes.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

const DATABASE_PATIENCE_MS = 2000;

export function resultEntry(result: MatchResult): Entry {
  return [nameOf(result), JSON.stringify(result)];
}

export class Results {
  readonly #parts: NodeParts;
  /** Those that are in this process's queue. */
  readonly #queued = new Set<string>();
  #isClearing = false;

  constructor(parts: NodeParts) {
    this.#parts = parts;
    parts.lease.on('beat', () => void this.#clear());
  }

  write(result: MatchResult): void {
    this.#parts.services.records.write({ type: 'result', result });
    this.#queued.add(nameOf(result));
  }

  /** Queues those that Redis has under this node and that came from another process. `isPending` are this one's own. */
  async takeUp(isPending: (result: MatchResult) => boolean): Promise<void> {
    const listed = await this.#parts.lease.run('landed', 'list').catch(or([]));
    const results = listed.map((json) => MatchResult.parse(JSON.parse(json)));
    for (const result of results.sort((a, b) => (a.edition ?? 0) - (b.edition ?? 0)))
      if (!this.#queued.has(nameOf(result)) && !isPending(result)) this.write(result);
  }

  /** The database keeps the first result that it is given for a match. While it is down there is no telling. */
  async stands({ id, endedAt }: MatchResult): Promise<boolean> {
    const { records } = this.#parts.services;
    try {
      if (!(await records.landsWithin(DATABASE_PATIENCE_MS))) return true;
      const stored = await records.query((db) => readMatches(db, [{ id }]).next());
      return stored.done || stored.value.endedAt === endedAt;
    } catch (error) {
      if (error instanceof Refusal) return true;
      throw error;
    }
  }

  async #clear(): Promise<void> {
    const { lease, services } = this.#parts;
    if (this.#isClearing || this.#queued.size === 0) return;
    this.#isClearing = true;
    const names = [...this.#queued];
    try {
      if (!(await services.records.landsWithin(DATABASE_PATIENCE_MS))) return;
      await lease.run('landed', 'clear', names);
      for (const name of names) this.#queued.delete(name);
    } catch (error) {
      if (!(error instanceof Refusal)) services.log.error({ err: error }, 'fault in storing results');
    } finally {
      this.#isClearing = false;
    }
  }
}

function nameOf({ id, edition = 0 }: MatchResult): string {
  return `result:${id}:${edition}`;
}
