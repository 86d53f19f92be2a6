/**
 * Removes a person from all that is stored, in many short transactions. A placing goes only with the rewriting of its
 * match, so a run that was cut short is finished by the next.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { fold } from '../../protocol/text.ts';
import type { MatchResult } from '../../protocol/writes.ts';
import type { Connection } from '../engines/connection.ts';
import { isPlayer, without } from './anonymous.ts';
import { firstFew, rewriteMatches } from './matches.ts';
import { deleteGently } from './ranges.ts';
import { stamp } from './stamps.ts';
import { recount } from './totals.ts';

const BY_PLAYER = ['visits', 'saved', 'reports', 'seen'] as const;
const MATCHES_AT_ONCE = 40;
/** A match keeps only the start of a long guess, and marks the cut. An appeal has all of it. */
const CUT = /(?<=.{20})\.\.\.$/;

/** With `ownOnly`, results from before the name was claimed afresh stay: they were somebody else's. */
export async function forget(db: Connection, name: string, ownOnly = false): Promise<void> {
  const player = fold(name);
  const row = await db.sql.selectFrom('players').select('history_from').where('player', '=', player).executeTakeFirst();
  const since = ownOnly ? (row?.history_from ?? 0) : 0;
  await db.transaction(async (inside) => {
    if (since > 0)
      await inside.sql
        .updateTable('players')
        .set({ password_hash: null, ssh_keys: null })
        .where('player', '=', player)
        .execute();
    else await inside.sql.deleteFrom('players').where('player', '=', player).execute();
    await recount(inside, [player]);
    await stamp(inside, 'guards');
  });
  for (const table of BY_PLAYER) await deleteGently(db, table, sql`player = ${player}`);
  await deleteGently(db, 'reports', sql`reporter = ${player}`);
  while (await leaveSomeMatches(db, player, since)) await nextTurn();
}

/** Whether there is anything to forget. */
export async function isKnown(db: Connection, name: string): Promise<boolean> {
  const player = fold(name);
  const queries = [
    ...[...BY_PLAYER, 'players' as const, 'placings' as const, 'totals' as const].map((table) =>
      db.sql.selectFrom(table).select('player').where('player', '=', player).limit(1),
    ),
    db.sql.selectFrom('reports').select('player').where('reporter', '=', player).limit(1),
  ];
  for (const query of queries) if (await query.executeTakeFirst()) return true;
  return false;
}

/** False if they were in none. */
async function leaveSomeMatches(db: Connection, player: string, since: number): Promise<boolean> {
  const theirs = db.sql.selectFrom('placings').select(['game', 'match_id']).where('player', '=', player);
  const placings = await theirs.where('ended_at', '>=', since).limit(MATCHES_AT_ONCE).execute();
  const game = placings[0]?.game;
  if (game === undefined) return false;
  // Of one game, so that the placings are found by their whole key.
  const ids = await firstFew(
    db,
    placings.filter((row) => row.game === game).map((row) => row.match_id),
  );
  // On MySQL a transaction reads as of its first plain read, so this one must begin by locking.
  await db.transaction(async (inside) => {
    const before = await rewriteMatches(inside, ids, (match) => without(match, player));
    await removeAppeals(inside, before, player);
    await inside.sql
      .deleteFrom('placings')
      .where((row) => row.and({ player, game }))
      .where('match_id', 'in', ids)
      .execute();
    await recount(inside, [player]);
  });
  return true;
}

/** An appeal names nobody. It is theirs if it was made during their match, for a guess that they alone gave. */
async function removeAppeals(db: Connection, matches: MatchResult[], player: string): Promise<void> {
  const asking = matches.filter(({ questions }) => questions.length > 0);
  if (asking.length === 0) return;
  const appeals = await db.sql
    .selectFrom('appeals')
    .select(['id', 'question', 'guess', 'at'])
    .where((row) =>
      row.or(asking.map((match) => row.between('at', Math.floor(match.startedAt), Math.ceil(match.endedAt)))),
    )
    .execute();
  for (const { id, question, guess, at } of appeals) {
    const givers = asking
      .filter(({ startedAt, endedAt }) => Math.floor(startedAt) <= at && at <= Math.ceil(endedAt))
      .flatMap((match) => whoGave(match, question, guess));
    if (givers.length > 0 && givers.every((seat) => isPlayer(seat, player)))
      await db.sql.deleteFrom('appeals').where('id', '=', id).execute();
  }
}

function whoGave({ questions, players }: MatchResult, question: string, guess: string): MatchResult['players'] {
  const index = questions.findIndex(({ id }) => id === question);
  if (index < 0) return [];
  const isIt = (kept: string) => kept === guess || (CUT.test(kept) && guess.startsWith(kept.replace(CUT, '')));
  return players.filter(({ answers }) => answers.some((answer) => answer.question === index && isIt(answer.guess)));
}
