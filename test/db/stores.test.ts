import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import t from 'tap';
import { backUp, restore } from '../../db/backup.ts';
import { openDatabase } from '../../db/database.ts';
import { parseAddress } from '../../db/engines/address.ts';
import { migrationsDone } from '../../db/migrations/migrate.ts';
import { tables } from '../../db/schema.ts';
import { acceptDispute, disputedQuestions, undoDispute } from '../../db/stores/disputes.ts';
import { sweep } from '../../db/stores/revisions.ts';
import { store } from '../../db/stores/writes.ts';
import { csvLines, unguarded } from '../../protocol/csv.ts';
import { needsMysql, onBothEngines, scratchFolder, sharedServer, stopSharedServer } from './engines.ts';
import { bundleOf, drawFor, operator, pack, report, result, server, surveyIds, surveys, until } from './samples.ts';

t.teardown(stopSharedServer);

const rows = (database, table) => database.connection.sql.selectFrom(table).selectAll().execute();
const names = async (database) => (await database.packs.list()).map(({ name }) => name);
const awkward = pack('küche', {
  title: "Rock 'n' roll? 🎸",
  credit: 'back\\slash "quoted"',
  surveys: surveys(2),
  clues: [
    { clue: '日本の首都 🗼', answer: "'; drop table packs; --", accept: ['007'], value: 400, round: 'final', board: 3 },
  ],
  words: [{ word: 'Éclair', hint: 'x'.repeat(2000), level: 'hard' }],
});

t.test('an id follows the text of a question, not its answers, its pack or its punctuation', async (t) => {
  const ids = (name, ...clues) => pack(name, { clues }).clues.map(({ id }) => id);
  const [plain] = ids('a', { clue: 'The capital of Peru', answer: 'Lima' });
  t.same(ids('b', { clue: ' the CAPITAL of Perú?', answer: 'Lima, on the coast' }), [plain]);
  const [first, other, copy] = ids(
    'c',
    ...['Lima', 'Quito', 'Lima'].map((answer) => ({ clue: 'Its capital', answer })),
  );
  t.not(other, first, 'the same words with another answer are another question');
  t.equal(copy, first);
  t.throws(() => pack('d', { surveys: [{ question: 'Q', answers: [{ text: 'A', points: -1 }] }] }), {
    message: /surveys\[0\]\.answers\[0\]\.points is negative/,
  });
});

t.test('text that looks like a formula stays text in CSV, and can be read back exactly', async (t) => {
  t.equal(csvLines([['=1+1', '@x', -200, 'a,b', null]]), `"'=1+1","'@x",-200,"a,b",\r\n`);
  for (const text of ['=1', "'=1", "'tis", '-'])
    t.equal(
      unguarded(
        csvLines([[text]])
          .trim()
          .replaceAll('"', ''),
      ),
      text,
    );
});

t.test('no form of an address shows its password', async (t) => {
  const stateDir = scratchFolder();
  t.match(parseAddress({ stateDir, database: 'mysql://quiz:s3cret%2F@db.example:3307/buzz' }), {
    description: /^mysql:\/\/quiz@db.example:3307\/buzz$/,
    login: { password: 's3cret/', port: 3307 },
  });
  t.equal(parseAddress({ stateDir, database: 'mysql://quiz:s3cret@/buzz?socketPath=/a' }).engine, 'mysql');
  const mistyped = [
    'mysql://q:s3cret#@h/b',
    'mysql://q:12/s3cret@h',
    'mysql:/q:s3cret@h/b',
    'postgres://q:s3cret@h/b',
    'q:s3cret@h/b',
    'mysql://h/b?password=s3cret',
  ];
  for (const database of mistyped) {
    t.throws(() => parseAddress({ stateDir, database }), { name: 'Refusal', message: /^(?!.*s3cret)/ }, database);
  }
});

t.test('a file that cannot be a database is refused with the fix', async (t) => {
  const stateDir = scratchFolder();
  const notes = path.join(stateDir, 'notes.txt');
  fs.writeFileSync(notes, 'Not a database, and long enough to have a header.'.repeat(20));
  for (const database of [notes, stateDir, path.join(notes, 'inside.db')]) {
    await t.rejects(openDatabase({ stateDir, database }), { name: 'Refusal', message: /--database/ });
  }
  await operator(t, { stateDir });
  t.equal(fs.statSync(path.join(stateDir, 'buzzline.db')).mode & 0o777, 0o600);
});

t.test('MySQL refusals name the fix', needsMysql(), async (t) => {
  const { socketPath } = await sharedServer();
  const open = (database) => openDatabase({ stateDir: scratchFolder(), database });
  await t.rejects(open(`mysql://root@localhost/absent?socketPath=${socketPath}`), { message: /CREATE DATABASE/ });
  await t.rejects(open(`mysql://root:s3cret@localhost/a?socketPath=${socketPath}`), {
    message: /^(?!.*s3cret).*the password/,
  });
  await t.rejects(open(`mysql://root@localhost/a?socketPath=${socketPath}.none`), { message: /server is running/ });
});

onBothEngines(t, 'migrations can run twice at once, and again after a failure', async (t, place) => {
  const bundle = bundleOf({ home: { surveys: surveys(3) } });
  const [first] = await Promise.all([1, 2, 3].map(() => operator(t, { ...place, bundle })));
  t.same(await names(first), ['home']);

  await first.connection.sql.schema.dropTable('bans').execute();
  await first.connection.sql.deleteFrom('migrations').execute();
  await first.connection.put('migrations', [{ name: '999-from-the-future' }]);
  const again = await operator(t, place);
  t.same((await migrationsDone(again.connection)).sort(), [
    '001-first-tables',
    '002-any-size',
    '003-moderation',
    '004-chess-draws',
    '005-earlier-packs',
    '006-authors',
    '007-imported-pictures',
    '008-first-showing',
    '009-ssh-keys',
    '010-totals',
    '999-from-the-future',
  ]);
  for (const [table, { row }] of Object.entries(tables)) {
    await t.resolves(again.connection.sql.selectFrom(table).select(Object.keys(row.shape)).execute(), table);
  }
  await t.rejects(backUp(again.connection, path.join(place.stateDir, 'b')), { message: /newer release/ });
});

onBothEngines(t, 'a pack is read back as it was published, until it is replaced or removed', async (t, place) => {
  const database = await operator(t, place);
  const { packs } = database;
  const progress = [];
  t.same(await packs.publish(awkward, { onProgress: (...step) => progress.push(step) }), { changed: true, key: null });
  t.same(progress, [[4, 4]]);
  t.strictSame(await packs.read('KÜCHE'), awkward);
  await t.rejects(packs.read('kuche'), { message: /no pack named "kuche"/ });

  const before = await rows(database, 'packs');
  t.same(await packs.publish(awkward), { changed: false, key: null });
  t.same(await rows(database, 'packs'), before);

  await packs.publish({ ...awkward, words: [] });
  t.match(await packs.list(), [{ name: 'küche', surveys: 2, clues: 1, words: 0 }]);
  t.equal((await rows(database, 'questions')).length, 3, 'the old revision is gone');
  await packs.remove('küche');
  for (const table of ['packs', 'revisions', 'questions', 'shelves']) t.same(await rows(database, table), [], table);
});

onBothEngines(t, 'a private pack keeps its key, and stays private through an update', async (t, place) => {
  const { packs } = await operator(t, place);
  await packs.publish(awkward);
  const { key } = await packs.publish(awkward, { private: true });
  t.match(key, /^\w{10}$/);
  t.same(await packs.publish(awkward, { private: true }), { changed: false, key });
  t.same(await packs.publish({ ...awkward, words: [] }, { private: false }), { changed: true, key });
});

onBothEngines(t, 'an import that stops halfway shows nothing, and is swept away later', async (t, place) => {
  const database = await operator(t, place);
  await database.packs.publish(pack('quiz', { surveys: surveys(1) }));
  const onProgress = () => {
    throw new Error('stopped');
  };
  await t.rejects(database.packs.publish(pack('quiz', { surveys: surveys(1500) }), { onProgress }), /stopped/);
  t.equal((await database.packs.read('quiz')).surveys.length, 1);

  await sweep(database.connection);
  t.equal((await rows(database, 'questions')).length, 1001, 'it might still be running');
  await database.connection.sql
    .updateTable('revisions')
    .set({ touched_at: Date.now() - 3_600_000 })
    .execute();
  await sweep(database.connection);
  t.equal((await rows(database, 'questions')).length, 1);
});

onBothEngines(t, 'bundled packs follow the newest release, and never meet a user’s', async (t, place) => {
  const sizeWith = async (count, release) => {
    const bundle = bundleOf({ home: { surveys: surveys(count) }, mine: { surveys: surveys(count) } }, release);
    return (await (await operator(t, { ...place, bundle })).packs.list()).map((each) => each.surveys);
  };
  const { packs } = await operator(t, place);
  await packs.publish(pack('mine', { surveys: surveys(9) }));
  t.same(await sizeWith(1, '1.9.0'), [1, 9]);
  t.same(await sizeWith(2, '1.9.0'), [2, 9], 'a later commit');
  t.same(await sizeWith(1, '1.9.0'), [2, 9], 'a rollback to the earlier one');
  t.same(await sizeWith(1, '1.10.0'), [1, 9], 'a higher version');
  t.same(await sizeWith(3, '1.9.0'), [1, 9], 'a lower version');
  await t.rejects(packs.publish(pack('home', { surveys: surveys(5) })), { message: /another name with --pack/ });
});

onBothEngines(
  t,
  'an accepted guess reaches a running server, and outlasts an import and an upgrade',
  async (t, place) => {
    const clue = { id: 'c', clue: 'It is gathered from a crocus', answer: 'saffron' };
    const database = await operator(t, { ...place, bundle: bundleOf({ spices: { clues: [clue] } }) });
    const db = database.connection;
    await database.packs.publish(pack('fridge', { surveys: surveys(1) }));
    const records = await server(t, place);
    const accepted = async () => {
      await records.refresh();
      return (await drawFor(records, ['Ann'], { kind: 'surveys', count: 1 })).deal.surveys[0].answers.map(
        (each) => each.accept,
      );
    };
    t.same(await accepted(), [undefined, undefined]);

    const miss = (guess, question = 0) => ({ question, guess, verdict: 'wrong', points: 0 });
    const answers = {
      Ann: [miss('catsup'), miss('eggs'), miss('zafran', 1)],
      Bob: [miss('Catsup!')],
      Robot: [miss('beep')],
    };
    const questions = [
      { id: 's0', text: '' },
      { id: 'c', text: '' },
    ];
    const appeal = { type: 'appeal', id: 'a', question: 's0', answer: 'Milk', guess: 'moo juice', upheld: true, at: 1 };
    await store(db, [result({ Ann: 0, Bob: 0, Robot: 0 }, { questions, answers }), appeal, appeal]);
    const [fridge, spices] = await disputedQuestions(db);
    t.same(
      fridge.disputes.map(({ guess, appeals, rejections }) => [guess, appeals, rejections]),
      [
        ['moo juice', 1, 0],
        ['catsup', 0, 2],
        ['eggs', 0, 1],
      ],
    );

    const [moo, catsup] = fridge.disputes.map(({ code }) => code);
    t.match(await acceptDispute(db, moo), { answer: 'Milk' });
    await t.rejects(acceptDispute(db, catsup), { message: /1 Milk, 2 Ketchup/ });
    await acceptDispute(db, catsup, 1);
    await acceptDispute(db, catsup, 2);
    await acceptDispute(db, spices.disputes[0].code);
    t.same(await accepted(), [['moo juice'], ['catsup']]);

    const reordered = {
      ...surveys(1)[0],
      answers: [
        { text: 'ketchup', points: 70, accept: ['red sauce'] },
        { text: 'Milk', points: 5 },
      ],
    };
    await database.packs.publish(pack('fridge', { surveys: [reordered] }));
    await undoDispute(db, moo);
    t.same(await accepted(), [['red sauce', 'catsup'], undefined]);

    const upgraded = async (edit) => {
      const { packs } = await operator(t, {
        ...place,
        bundle: bundleOf({ spices: { clues: [{ ...clue, ...edit }] } }),
      });
      return (await packs.read('spices')).clues[0].accept;
    };
    t.same(await upgraded({ value: 400 }), ['zafran']);
    t.equal(await upgraded({ answer: 'pollen' }), undefined, 'a form lapses with the answer that it stood for');
  },
);

async function filled(t, place) {
  const database = await operator(t, place);
  await database.packs.publish(awkward, { private: true });
  await database.packs.publish(pack('large', { surveys: surveys(2000, 'large') }));
  await store(database.connection, [
    result({ Zoë: 12.5, Bob: -200 }),
    { type: 'seen', players: ['Zoë'], question: 's0', at: 1_900_000_000_000 },
    { type: 'saved', player: 'Zoë', game: 'hangman', data: '{"a":"\u2028\n"}' },
    { type: 'password', player: 'Zoë', hash: 'scrypt$1', historyFrom: 5 },
    { type: 'ban', target: { kind: 'address', value: '2001:db8::/64' }, banned: true },
    { type: 'appeal', id: 'a', question: 's0', answer: null, guess: 'x', upheld: false, at: 1 },
    { type: 'ban', target: { kind: 'name', value: 'Pest' }, banned: true, until: 9e12, address: '2001:db8::/64' },
    { type: 'visit', player: 'Zoë', address: '203.0.113.9', at: 1 },
    report('r', { lines: ['"hi"'] }),
  ]);
  return database;
}

async function everything(database) {
  const held = Object.keys(tables).filter((table) => table !== 'stamps');
  return Promise.all(held.map(async (table) => (await rows(database, table)).map((row) => JSON.stringify(row)).sort()));
}

onBothEngines(t, 'a backup moves everything to SQLite and back, and a running server notices', async (t, place) => {
  const source = await filled(t, place);
  const original = await everything(source);
  const file = path.join(place.stateDir, 'backup');
  t.match(await backUp(source.connection, file), { packs: 2, questions: 2004, matches: 1 });
  t.equal(fs.statSync(file).mode & 0o777, 0o600);
  const other = await operator(t, { stateDir: scratchFolder() });
  await restore(other.connection, file);
  t.same(await everything(other), original);
  await backUp(other.connection, file);

  await source.packs.remove('large');
  await source.packs.publish(pack('later', { surveys: surveys(1) }));
  await store(source.connection, [{ type: 'password', player: 'Zoë', hash: 'changed', historyFrom: null }]);
  const records = await server(t, place);
  await restore(source.connection, file);
  t.same(await everything(source), original);
  await until(() => records.passwordHash('zoe') === 'scrypt$1');
  t.match(await surveyIds(records, ['Ann'], 1), [/^large/]);
});

onBothEngines(t, 'a damaged backup is refused, and changes nothing', async (t, place) => {
  const database = await filled(t, place);
  const file = path.join(place.stateDir, 'backup');
  await backUp(database.connection, file);
  await database.packs.remove('large');
  const before = await everything(database);
  const whole = fs.readFileSync(file);
  const text = gunzipSync(whole).toString();
  const lines = text.split('\n');
  const damaged = {
    empty: '',
    'not one': 'hello',
    'cut short': whole.subarray(0, whole.length - 5),
    'a flipped bit': Buffer.from(whole).fill(whole[900] ^ 1, 900, 901),
    'a line lost': gzipSync(lines.toSpliced(2, 1).join('\n')),
    'no last line': gzipSync(lines.toSpliced(-2, 1).join('\n')),
    'a wrong type': gzipSync(text.replace('"history_from":5', '"history_from":true')),
    'from a newer release': gzipSync(text.replace('"version":1', '"version":2')),
  };
  for (const [fault, bytes] of Object.entries(damaged)) {
    fs.writeFileSync(file, bytes);
    await t.rejects(restore(database.connection, file), { name: 'Refusal' }, fault);
  }
  await t.rejects(restore(database.connection, `${file}.absent`), { message: /Cannot read/ });
  t.same(await everything(database), before);

  fs.writeFileSync(file, 'my notes');
  await t.rejects(backUp(database.connection, file), { message: /exists and is not a backup/ });
  await t.rejects(backUp(database.connection, path.join(file, 'inside')), { message: /Cannot write/ });
  t.same(await everything(database), before, 'the connection is still good');
});
