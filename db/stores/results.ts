/** Finished matches, whole: who played, what they were asked, what they typed and how it was judged. */
import type { MatchResult } from '../../protocol/writes.ts';
import type { Connection } from '../engines/connection.ts';
import { newestMatches, readMatches } from './matches.ts';

/** Of results that do not say when their room was opened, those that are this far apart were not one sitting. */
const SITTINGS_APART = 3 * 60 * 60_000;

/** The newest first, without their answers. */
export async function recentMatches(db: Connection, most: number): Promise<MatchResult[]> {
  const matches: MatchResult[] = [];
  for await (const match of readMatches(db, await newestMatches(db, most))) {
    matches.push({ ...match, players: match.players.map((player) => ({ ...player, answers: [] })) });
  }
  return matches;
}

/** The oldest first, of every room that has had the code: it is free again once a room closes. */
export function matchIdsIn(db: Connection, code: string): Promise<{ id: string }[]> {
  return db.sql.selectFrom('matches').select('id').where('room', '=', code.toUpperCase()).orderBy('ended_at').execute();
}

export async function matchesIn(db: Connection, code: string): Promise<MatchResult[]> {
  return matchesById(db, await matchIdsIn(db, code));
}

export async function matchesById(db: Connection, wanted: { id: string }[]): Promise<MatchResult[]> {
  const matches: MatchResult[] = [];
  for await (const match of readMatches(db, wanted)) matches.push(match);
  return matches;
}

/** The time of opening is the room's mark, and is not compared with other times: the clock may have been set since. */
export function inRoomOpenedAt(openedAt: number, matches: MatchResult[]): MatchResult[] {
  return matches.filter(({ roomOpenedAt, endedAt }) =>
    roomOpenedAt === undefined ? endedAt >= openedAt : roomOpenedAt === openedAt,
  );
}

/** Of a code's matches, oldest first, those that were played together with the last. */
export function lastSitting(matches: MatchResult[]): MatchResult[] {
  const openedAt = matches.at(-1)?.roomOpenedAt;
  if (openedAt !== undefined) return inRoomOpenedAt(openedAt, matches);
  const first = matches.findLastIndex(
    (match, index) => match.startedAt - (matches[index - 1]?.endedAt ?? 0) > SITTINGS_APART,
  );
  return matches.slice(Math.max(first, 0));
}
