/**
 * `totals` is the sum of each player's ranked placings in each game, from their `history_from` on. The placings are the
 * truth, and the totals can always be made again from them.
 *
 * - A new placing is added by the one transaction that stores its match.
 * - Any other change to a player's placings or `history_from` recounts that player.
 * - An earlier release does neither, so `reconcile` finds what differs, whatever the cause.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { chunks } from '../../protocol/groups.ts';
import type { Connection } from '../engines/connection.ts';
import type { Schema } from '../schema.ts';
import { type Condition, rangesOf } from './ranges.ts';

const PLAYERS_AT_ONCE = 250;
const PLACINGS_AT_ONCE = 2000;
const COLUMNS = sql`player, game, name, played, wins, best, last_at`;
const ADDING = { name: 'lesser', played: 'sum', wins: 'sum', best: 'greater', last_at: 'greater' } as const;

/** Call it inside the transaction that claims their matches. */
export async function addToTotals(db: Connection, placings: Schema['placings'][]): Promise<void> {
  const ranked = placings.filter((placing) => placing.ranked);
  const historyFrom = new Map<string, number>();
  for (const some of chunks([...new Set(ranked.map(({ player }) => player))].sort(), PLAYERS_AT_ONCE)) {
    const { rows } = await sql<Pick<Schema['players'], 'player' | 'history_from'>>`
      select player, history_from from players where ${among(some)} ${locking(db)}`.execute(db.sql);
    for (const row of rows) historyFrom.set(row.player, row.history_from);
  }
  const rows = ranked
    .filter(({ player, ended_at }) => ended_at >= (historyFrom.get(player) ?? 0))
    .map(({ player, game, name, won, score, ended_at }) => {
      return { player, game, name, played: 1, wins: won, best: score, last_at: ended_at };
    })
    // Servers that lock rows in the same order seldom deadlock.
    .sort((a, b) => Number(a.player > b.player) - Number(a.player < b.player));
  await db.put('totals', rows, ADDING);
}

/** Call it inside the transaction that changed them. */
export async function recount(db: Connection, players: string[]): Promise<void> {
  for (const some of chunks(players, PLAYERS_AT_ONCE)) await recountWhere(db, among(some));
}

/** Call it inside a transaction. */
export async function recountEveryone(db: Connection): Promise<void> {
  for await (const range of rangesOf(db, 'placings', PLACINGS_AT_ONCE)) await recountWhere(db, range);
}

/** Goes through everyone a few at a time, and writes only where a total is wrong. Returns how many players that was. */
export async function reconcile(db: Connection): Promise<number> {
  let corrected = 0;
  for await (const range of rangesOf(db, 'placings', PLACINGS_AT_ONCE)) {
    // A total that is right comes twice.
    const { rows } = await sql<{ player: string }>`select distinct player
      from (${sums(range)} union all select ${COLUMNS} from totals where ${range}) as both_ways
      group by ${COLUMNS} having count(*) = 1`.execute(db.sql);
    for (const some of chunks(rows, PLAYERS_AT_ONCE)) {
      await db.transaction((inside) => recountWhere(inside, among(some.map(({ player }) => player))));
      await nextTurn();
    }
    corrected += rows.length;
  }
  return corrected;
}

async function recountWhere(db: Connection, whose: Condition): Promise<void> {
  await db.sql.deleteFrom('totals').where(whose).execute();
  const { rows } = await sql<Schema['totals']>`${sums(whose)} ${locking(db)}`.execute(db.sql);
  await db.claim('totals', rows);
}

function sums(whose: Condition) {
  return sql`select player, game, min(name) as name, count(*) as played, sum(won) as wins, max(score) as best,
      max(ended_at) as last_at
    from placings left join players using (player)
    where ${whose} and ranked = 1 and ended_at >= coalesce(history_from, 0)
    group by player, game`;
}

function among(players: string[]): Condition {
  return sql`player in (${sql.join(players)})`;
}

/** A plain read on MySQL would miss what another server has stored since the transaction began. */
function locking(db: Connection) {
  return sql.raw(db.engine === 'mysql' ? 'for update' : '');
}
