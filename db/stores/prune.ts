/** Deletes what is older than the operator wants kept. Passwords, bans, saved games and accepted guesses have no age. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Connection } from '../engines/connection.ts';
import { deleteMatches, firstFew } from './matches.ts';
import { deleteGently, rangesOf } from './ranges.ts';
import { reconcile } from './totals.ts';

const MATCHES_AT_ONCE = 100;
const ROWS_SEARCHED_AT_ONCE = 2000;
const DATED = [
  ['placings', 'ended_at'],
  ['pack_matches', 'ended_at'],
  ['seen', 'at'],
  ['appeals', 'at'],
  ['visits', 'at'],
  ['reports', 'at'],
] as const;

/** Returns how many rows went. Matches go before their placings, which are how `forget` finds them. */
export async function prune(db: Connection, before: number): Promise<number> {
  let total = await pruneMatches(db, before);
  for (const [table, time] of DATED) {
    for await (const range of rangesOf(db, table, ROWS_SEARCHED_AT_ONCE)) {
      total += await deleteGently(db, table, sql`${range} and ${sql.ref(time)} < ${before}`);
    }
  }
  if (total > 0) await reconcile(db);
  return total;
}

async function pruneMatches(db: Connection, before: number): Promise<number> {
  const old = db.sql.selectFrom('matches').select('id').where('ended_at', '<', before).limit(MATCHES_AT_ONCE);
  for (let total = 0; ; await nextTurn()) {
    const found = (await old.execute()).map(({ id }) => id);
    if (found.length === 0) return total;
    const ids = await firstFew(db, found);
    await db.transaction((inside) => deleteMatches(inside, ids));
    total += ids.length;
  }
}
