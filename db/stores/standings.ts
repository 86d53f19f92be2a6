/** Players' records, from their placings and totals. Results from before a name's `history_from` were someone else's. */
import { sql } from 'kysely';
import { fold } from '../../protocol/text.ts';
import type { MatchResult } from '../../protocol/writes.ts';
import type { Connection } from '../engines/connection.ts';
import type { Schema } from '../schema.ts';
import { storedBans } from './access.ts';
import { withDrawCorrected } from './chess-draws.ts';
import type { Queued } from './history.ts';

export interface Tally {
  played: number;
  wins: number;
  best: number;
}

const LEADERS = 10;
const RECENT_KEYS = 20;
const TALLY = [
  sql<number>`count(*)`.as('played'),
  sql<number>`sum(won)`.as('wins'),
  sql<number>`max(score)`.as('best'),
];

export function placingsOf({ id, game, endedAt, ranked, players }: MatchResult): Schema['placings'][] {
  return players
    .filter((player) => !player.bot)
    .map(({ name, score, won, keyHash }) => ({
      player: fold(name),
      game,
      match_id: id,
      name,
      ended_at: Math.round(endedAt),
      score,
      won: Number(won && players.length > 1),
      ranked: Number(ranked),
      key_hash: keyHash,
    }));
}

function placings(db: Connection) {
  const historyFrom = sql<number>`coalesce((select history_from from players where players.player = placings.player), 0)`;
  return db.sql.selectFrom('placings').where('ended_at', '>=', historyFrom);
}

export function statsOf(db: Connection, name: string): Promise<(Tally & { game: string })[]> {
  return placings(db)
    .select('game')
    .select(TALLY)
    .where('player', '=', fold(name))
    .groupBy('game')
    .orderBy('game')
    .execute();
}

/** Of all time if `since` is 0. Otherwise the totals say who has played since, and only their placings are read. */
export async function leaders(db: Connection, game: string, since: number): Promise<(Tally & { name: string })[]> {
  const banned = new Set((await storedBans(db)).flatMap(({ kind, value }) => (kind === 'name' ? fold(value) : [])));
  const totals = db.sql.selectFrom('totals').where('game', '=', game);
  const lately = placings(db)
    .select(['player', sql<string>`min(name)`.as('name')])
    .select(TALLY)
    .where('player', 'in', totals.select('player').where('last_at', '>=', since))
    .where((row) => row.and({ game, ranked: 1 }))
    .where('ended_at', '>=', since)
    .groupBy('player');
  const tallies = since > 0 ? lately : totals.select(['player', 'name', 'played', 'wins', 'best']);
  const { rows } = await sql<Tally & { player: string; name: string }>`select * from ${tallies} as tallies
    order by wins desc, best desc, played, player limit ${sql.lit(LEADERS + banned.size)}`.execute(db.sql);
  return rows
    .filter(({ player }) => !banned.has(player))
    .slice(0, LEADERS)
    .map(({ name, played, wins, best }) => ({ name, played, wins, best }));
}

/** The hashes that the name's results used last, each with the end of the first result that had it. */
export function recentKeyHashes(db: Connection, name: string): Promise<{ hash: string; endedAt: number }[]> {
  return placings(db)
    .select([sql<string>`key_hash`.as('hash'), sql<number>`min(ended_at)`.as('endedAt')])
    .where('player', '=', fold(name))
    .where('key_hash', 'is not', null)
    .groupBy('key_hash')
    .orderBy(sql`max(ended_at)`, 'desc')
    .limit(RECENT_KEYS)
    .execute();
}

/** How many each has won of the ranked matches that all of them played, stored or still queued. */
export async function winsAmong(db: Connection, game: string, queued: Queued): Promise<Map<string, number>> {
  const players = [...queued.keys()];
  const writes = queued.get(players[0] ?? '') ?? [];
  const lately = writes.flatMap((write) =>
    write.type === 'result' && write.result.game === game && write.result.ranked
      ? [withDrawCorrected(write.result)]
      : [],
  );
  const theirs = (rows: ReturnType<typeof placings>) => rows.where('player', 'in', players).where('game', '=', game);
  const together = theirs(placings(db))
    .select('match_id')
    .groupBy('match_id')
    .having(sql`count(*)`, '=', players.length);
  const rows = await theirs(db.sql.selectFrom('placings'))
    .select(['player', sql<number>`count(*)`.as('wins')])
    .where((row) => row.and({ won: 1, ranked: 1 }))
    .where('match_id', 'in', together)
    // A queued result may be stored by now.
    .where('match_id', 'not in', ['', ...lately.map((result) => result.id)])
    .groupBy('player')
    .execute();
  const wins = new Map(rows.map((row) => [row.player, row.wins]));
  for (const result of lately) {
    const present = placingsOf(result).filter((row) => queued.has(row.player));
    if (present.length < players.length) continue;
    for (const { player, won } of present) wins.set(player, (wins.get(player) ?? 0) + won);
  }
  return wins;
}
