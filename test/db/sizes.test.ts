// Nothing that the limits let a player do is too large to store, also on the smallest `max_allowed_packet` in use.

import fs from 'node:fs';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import t from 'tap';
import { backUp, restore } from '../../db/backup.ts';
import { matchRow } from '../../db/stores/matches.ts';
import { matchesIn, recentMatches } from '../../db/stores/results.ts';
import { fold } from '../../protocol/text.ts';
import { needsMysql, onBothEngines, scratchFolder, sharedServer, stopSharedServer } from './engines.ts';
import { drawFor, operator, result, server, show, times, written } from './samples.ts';

t.teardown(stopSharedServer);
t.before(async () => needsMysql().skip ?? (await sharedServer()).query('set global max_allowed_packet = 1048576'));

/** Of three and four bytes a character, so that every cut is tried against a surrogate pair. */
function longMatch() {
  const names = times(300, (n) => `p${n}`);
  const answers = times(60, (question) => ({ question, guess: `${'語😀'.repeat(30)}'"`, verdict: 'wrong', points: 0 }));
  return result(Object.fromEntries(names.map((name, n) => [name, n])), {
    questions: times(60, (n) => ({ id: `q${n}`, text: `Clue ${n}` })),
    answers: Object.fromEntries(names.map((name) => [name, answers])),
  });
}

function firstReleaseBackup(table, row) {
  const file = path.join(scratchFolder(), 'backup.gz');
  const lines = [
    { buzzline: 'backup', version: 1, migrations: ['001-first-tables'] },
    { table, rows: [row] },
    { end: 1 },
  ];
  fs.writeFileSync(file, gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join('')));
  return file;
}

t.test('no character folds to more than a name’s column allows for', async (t) => {
  let longest = 0;
  for (let point = 0x80; point < 0x30000; point++)
    longest = Math.max(longest, [...fold(String.fromCodePoint(point))].length);
  t.equal(longest, 18);
  t.equal(fold('Annͺ'), 'ann', 'nor to a last space, which MySQL would ignore');
});

onBothEngines(t, 'the longest name is stored everywhere', async (t, place) => {
  const name = 'ﷺ'.repeat(20);
  const records = await server(t, place);
  show(records, [name], ['q']);
  records.write(result({ [name]: 1, Bob: 0 }));
  records.write({ type: 'saved', player: name, game: 'feud', data: 'kept' });
  records.write({ type: 'password', player: name, hash: 'hash', historyFrom: null });
  records.write({ type: 'ban', target: { kind: 'name', value: name }, banned: true });
  t.match(await records.stats(name), [{ wins: 1 }]);
  t.same((await drawFor(records, [name], null, { saved: true })).saved, ['kept']);
  t.has(records.health(), { queued: 0, dropped: 0 });
});

onBothEngines(t, 'a match of megabytes is stored, listed, backed up and restored whole', async (t, place) => {
  const records = await server(t, place);
  const write = longMatch();
  for (const _ of ['once', 'and again']) {
    records.write(write);
    await written(records);
  }
  t.equal((await readAll(await records.spreadsheet('BCDF', 0))).split('\r\n').length, 300 * 60 + 2);
  const { connection } = await operator(t, place);
  t.equal((await recentMatches(connection, 1))[0].players.length, 300);
  const file = path.join(place.stateDir, 'backup.gz');
  await backUp(connection, file);
  await restore(connection, file);
  t.ok(JSON.stringify(await matchesIn(connection, 'BCDF')) === JSON.stringify([write.result]));
});

onBothEngines(t, 'a long match that the first release backed up in one row is restored', async (t, place) => {
  const { connection } = await operator(t, place);
  const { result: match } = longMatch();
  await restore(connection, firstReleaseBackup('matches', matchRow(match)));
  t.ok(JSON.stringify(await matchesIn(connection, 'BCDF')) === JSON.stringify([match]));
});

t.test('a row that cannot fit is refused with the setting to raise', needsMysql(), async (t) => {
  const place = { stateDir: scratchFolder(), database: await (await sharedServer()).newDatabase() };
  const { connection } = await operator(t, place);
  const file = firstReleaseBackup('questions', { revision: 1, position: 0, id: 'q', body: 'x'.repeat(1_500_000) });
  await t.rejects(restore(connection, file), { name: 'Refusal', message: /raise its max_allowed_packet to 2M/ });
});
