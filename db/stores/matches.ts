/**
 * Finished matches, each kept whole as JSON. MySQL takes no value past its `max_allowed_packet`, and a match of a
 * thousand players can be tens of megabytes. So a long one is cut into `match_parts`, and its own row keeps an outline,
 * which is also what an earlier release shows after a rollback.
 */
import { sql } from 'kysely';
import { chunks } from '../../protocol/groups.ts';
import type { MatchResult } from '../../protocol/writes.ts';
import { type Connection, LONGEST_TEXT } from '../engines/connection.ts';
import type { Schema } from '../schema.ts';

type Stored = MatchResult & { inParts?: true };

const OUTLINED_PLAYERS = 10;
const MATCHES_AT_ONCE = 100;

export function matchRow(result: MatchResult): Schema['matches'] {
  return { id: result.id, room: result.room, ended_at: Math.round(result.endedAt), result: JSON.stringify(result) };
}

/** Call it inside a transaction. None of the matches may be there already. */
export async function putMatches(db: Connection, rows: Schema['matches'][]): Promise<void> {
  const isLong = (row: Schema['matches']) => row.result.length > LONGEST_TEXT;
  await db.claim(
    'matches',
    rows.map((row) => (isLong(row) ? { ...row, result: outlineOf(JSON.parse(row.result)) } : row)),
  );
  for (const { id, result } of rows.filter(isLong)) {
    await db.put(
      'match_parts',
      piecesOf(result).map((text, part) => ({ match_id: id, part, text })),
    );
  }
}

/** In the order given, a few in memory at a time. */
export async function* readMatches(db: Connection, wanted: { id: string }[]): AsyncGenerator<MatchResult> {
  for (const some of chunks(wanted, MATCHES_AT_ONCE)) {
    const ids = some.map(({ id }) => id);
    const rows = await db.sql.selectFrom('matches').select(['id', 'result']).where('id', 'in', ids).execute();
    for (const { result } of rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
      const stored: Stored = JSON.parse(result);
      yield stored.inParts ? await joinParts(db, stored.id) : stored;
    }
  }
}

/** As many of the first as make a short transaction, and at least one. */
export async function firstFew(db: Connection, ids: string[]): Promise<string[]> {
  const parts = sql`(select count(*) from match_parts where match_id = matches.id)`;
  const size = sql<number>`length(result) + ${parts} * ${sql.lit(LONGEST_TEXT)}`.as('size');
  const rows = await db.sql.selectFrom('matches').select(['id', size]).where('id', 'in', ids).execute();
  const sizes = new Map(rows.map((row) => [row.id, Number(row.size)]));
  let total = 0;
  return ids.filter((id, index) => {
    total += sizes.get(id) ?? 0;
    return index === 0 || total <= LONGEST_TEXT;
  });
}

/** Call it inside a transaction. Returns the matches as they were. */
export async function rewriteMatches(
  db: Connection,
  ids: string[],
  change: (match: MatchResult) => MatchResult,
): Promise<MatchResult[]> {
  // Another server may be rewriting the same match. On SQLite the transaction is the lock.
  const locked = await db.sql
    .selectFrom('matches')
    .select('id')
    .where('id', 'in', ids)
    .$if(db.engine === 'mysql', (rows) => rows.forUpdate())
    .execute();
  const before: MatchResult[] = [];
  for await (const match of readMatches(db, locked)) before.push(match);
  await deleteMatches(db, ids);
  await putMatches(db, before.map(change).map(matchRow));
  return before;
}

/** Call it inside a transaction. */
export async function deleteMatches(db: Connection, ids: string[]): Promise<void> {
  await db.sql.deleteFrom('matches').where('id', 'in', ids).execute();
  await db.sql.deleteFrom('match_parts').where('match_id', 'in', ids).execute();
}

export function newestMatches(db: Connection, most: number): Promise<{ id: string }[]> {
  return db.sql.selectFrom('matches').select('id').orderBy('ended_at', 'desc').limit(most).execute();
}

export async function storedAmong(db: Connection, ids: string[]): Promise<string[]> {
  const stored: string[] = [];
  for (const some of chunks(ids, MATCHES_AT_ONCE)) {
    const rows = await db.sql.selectFrom('matches').select('id').where('id', 'in', some).execute();
    stored.push(...rows.map(({ id }) => id));
  }
  return stored;
}

async function joinParts(db: Connection, id: string): Promise<MatchResult> {
  const parts = await db.sql
    .selectFrom('match_parts')
    .select('text')
    .where('match_id', '=', id)
    .orderBy('part')
    .execute();
  return JSON.parse(parts.map(({ text }) => text).join(''));
}

function outlineOf(result: MatchResult): string {
  const players = result.players.slice(0, OUTLINED_PLAYERS).map((player) => ({ ...player, answers: [] }));
  return JSON.stringify({ ...result, questions: [], players, inParts: true } satisfies Stored);
}

/** Each fits in one statement. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + LONGEST_TEXT;
    // Half of a surrogate pair cannot be stored.
    if ((text.codePointAt(to - 1) ?? 0) > 0xffff) to--;
    pieces.push(text.slice(from, to));
  }
  return pieces;
}
