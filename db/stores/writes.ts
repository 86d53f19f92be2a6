/** Puts a batch of writes in the database. Doing it twice changes nothing. */
import { groupBy } from '../../protocol/groups.ts';
import { fold } from '../../protocol/text.ts';
import type { Write } from '../../protocol/writes.ts';
import { notePackMatches } from '../authoring/pack-matches.ts';
import type { Connection } from '../engines/connection.ts';
import { putBan, putSshKeys } from './access.ts';
import { withDrawCorrected } from './chess-draws.ts';
import { replaceEarlierEdition } from './editions.ts';
import { forget } from './forget.ts';
import { matchRow, putMatches, storedAmong } from './matches.ts';
import { reportRow } from './reports.ts';
import { stamp } from './stamps.ts';
import { placingsOf } from './standings.ts';
import { addToTotals, recount } from './totals.ts';

export async function store(db: Connection, writes: Write[]): Promise<void> {
  let from = 0;
  for (const [index, write] of writes.entries()) {
    if (write.type !== 'forget') continue;
    await storeTogether(db, writes.slice(from, index));
    await forget(db, write.player, write.ownOnly);
    from = index + 1;
  }
  await storeTogether(db, writes.slice(from));
}

/** One transaction, and one statement for each table. */
async function storeTogether(db: Connection, writes: Write[]): Promise<void> {
  if (writes.length === 0) return;
  const all = <Type extends Write['type']>(type: Type) =>
    writes.filter((write): write is Extract<Write, { type: Type }> => write.type === type);
  const results = all('result').map((write) => withDrawCorrected(write.result));

  // Built before the transaction, which on SQLite holds the only lock.
  const seen = all('seen').flatMap(({ players, question, at }) =>
    players.map((name) => ({ player: fold(name), question, at: Math.round(at), first_at: Math.round(at) })),
  );
  const firstEditions = [
    ...groupBy(
      results.filter(({ edition }) => !edition),
      ({ id }) => id,
    ).values(),
  ].flatMap((copies) => copies.slice(0, 1));
  const laterEditions = new Map(results.flatMap((result) => (result.edition ? [[result.id, result]] : [])));
  const matches = firstEditions.map(matchRow);
  const saved = all('saved').map(({ player, game, data }) => ({ player: fold(player), game, data }));
  const appeals = all('appeal').map((appeal) => ({
    ...appeal,
    upheld: Number(appeal.upheld),
    at: Math.round(appeal.at),
  }));
  const players = all('password').map(({ player, hash, historyFrom }) => ({
    player: fold(player),
    password_hash: hash,
    history_from: Math.round(historyFrom ?? 0),
    ssh_keys: null,
  }));
  const claimedAfresh = players.filter((row) => row.history_from > 0).map((row) => row.player);
  const sshKeys = all('ssh keys').filter((write) => !isUnderOldPassword(write, writes));
  const bans = all('ban');
  const visits = all('visit').map(({ player, address, at }) => ({ player: fold(player), address, at: Math.round(at) }));
  const reports = all('report').map(reportRow);

  return db.transaction(async (inside) => {
    await inside.put('seen', seen, { at: 'greater' });
    // A match that is there already may have had someone forgotten since.
    const stored = new Set(
      await storedAmong(
        inside,
        matches.map(({ id }) => id),
      ),
    );
    const isNew = ({ id }: { id: string }) => !stored.has(id);
    await putMatches(inside, matches.filter(isNew));
    const placings = firstEditions.filter(isNew).flatMap(placingsOf);
    await inside.put('placings', placings);
    await addToTotals(inside, placings);
    await notePackMatches(inside, firstEditions.filter(isNew));
    for (const result of laterEditions.values()) await replaceEarlierEdition(inside, result);
    await inside.put('saved', saved, { data: 'new' });
    await inside.put('appeals', appeals);
    await inside.put('players', players, { password_hash: 'new', history_from: 'greater', ssh_keys: 'new' });
    await recount(inside, claimedAfresh);
    for (const write of sshKeys) await putSshKeys(inside, write);
    await inside.put('visits', visits, { address: 'new', at: 'new' });
    await inside.put('reports', reports);
    for (const ban of bans) await putBan(inside, ban);
    if (players.length + sshKeys.length + bans.length > 0) await stamp(inside, 'guards');
  });
}

/** A batch's passwords are stored first, whatever the order that they came in. */
function isUnderOldPassword(keys: Extract<Write, { type: 'ssh keys' }>, writes: Write[]): boolean {
  const later = writes.slice(writes.indexOf(keys));
  return later.some((write) => write.type === 'password' && fold(write.player) === fold(keys.player));
}
