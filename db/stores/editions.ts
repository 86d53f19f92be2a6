/** A host may change a match's marks after it is stored. */
import { fold } from '../../protocol/text.ts';
import type { MatchResult } from '../../protocol/writes.ts';
import type { Connection } from '../engines/connection.ts';
import type { Schema } from '../schema.ts';
import { without } from './anonymous.ts';
import { rewriteMatches } from './matches.ts';
import { placingsOf } from './standings.ts';
import { recount } from './totals.ts';

/** Call it inside a transaction. Someone who has been forgotten since stays forgotten, and so does a pruned match. */
export async function replaceEarlierEdition(db: Connection, result: MatchResult): Promise<void> {
  let placings: Schema['placings'][] = [];
  await rewriteMatches(db, [result.id], (stored) => {
    if ((stored.edition ?? 0) >= (result.edition ?? 0)) return stored;
    const known = new Set(stored.players.map(({ name }) => fold(name)));
    const forgotten = result.players.map(({ name }) => fold(name)).filter((name) => !known.has(name));
    const unchanged = new Set(placingsOf(stored).map(marksOf));
    placings = placingsOf(result).filter((row) => known.has(row.player) && !unchanged.has(marksOf(row)));
    return forgotten.reduce((match, name) => without(match, name), result);
  });
  for (const { player, game, match_id, score, won, ranked } of placings) {
    await db.sql
      .updateTable('placings')
      .set({ score, won, ranked })
      .where((row) => row.and({ player, game, match_id }))
      .execute();
  }
  await recount(
    db,
    placings.map(({ player }) => player),
  );
}

function marksOf({ player, score, won, ranked }: Schema['placings']): string {
  return [player, score, won, ranked].join();
}
