// What a release stored opens in every later one. Each folder in fixtures/ was written by a release, and never changes.

import fs from 'node:fs';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import t from 'tap';
import { restore } from '../../db/backup.ts';
import { passwordMatches } from '../../server/session/passwords.ts';
import { onBothEngines, scratchFolder, stopSharedServer } from './engines.ts';
import { drawFor, operator, server } from './samples.ts';

t.teardown(stopSharedServer);

const FIXTURES = path.join(import.meta.dirname, 'fixtures');

async function isWhole(t, place) {
  const { packs } = await operator(t, place);
  t.match(await packs.read('kitchen'), {
    title: 'In the kitchen',
    surveys: [{ id: 's0' }, { answers: [{ text: 'Milk', points: 60, accept: ['moo juice'] }] }],
    clues: [{ category: 'Spices', value: 400, answer: 'saffron' }],
    words: [{ word: 'colander', hint: 'Pasta drains in it' }],
  });
  const records = await server(t, place);
  t.match(await records.packs(), { length: 1, 0: { name: 'kitchen' } }, 'the private pack is still unlisted');
  t.equal((await packs.read('exam')).clues[0].answer, '4');
  const drawn = await drawFor(records, ['Zoë'], { kind: 'surveys', count: 1 }, { saved: true });
  t.match(drawn, { deal: { surveys: [{ id: 's1' }] }, saved: ['kept'] });
  t.match((await drawFor(records, ['Zoë'], { kind: 'boards', count: 1 })).deal.clues, [{ answer: 'saffron' }]);
  t.match(await records.stats('zoe'), [{ game: 'feud', played: 1 }]);
  t.match(await readAll(await records.spreadsheet('BCDF', 0)), 'Name s number 0.,milk,right,60');
  t.ok(await passwordMatches('open sesame', records.passwordHash('Zoë')));
  t.ok(records.isBanned({ kind: 'name', value: 'pest' }));
}

for (const version of fs.readdirSync(FIXTURES)) {
  t.test(`a database of ${version} opens whole`, async (t) => {
    const stateDir = scratchFolder();
    const database = gunzipSync(fs.readFileSync(path.join(FIXTURES, version, 'buzzline.db.gz')));
    fs.writeFileSync(path.join(stateDir, 'buzzline.db'), database);
    await isWhole(t, { stateDir });
  });

  onBothEngines(t, `a backup of ${version} is restored whole`, async (t, place) => {
    await restore((await operator(t, place)).connection, path.join(FIXTURES, version, 'backup.gz'));
    await isWhole(t, place);
  });
}
