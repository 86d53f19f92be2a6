import fs from 'node:fs';
import path from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import Libsql from 'libsql';
import pino from 'pino';
import t from 'tap';
import { Records } from '../../db/records.ts';
import { lastSitting } from '../../db/stores/results.ts';
import { needsMysql, onBothEngines, scratchFolder, sharedServer, stopSharedServer } from './engines.ts';
import {
  bundleOf,
  drawFor,
  operator,
  pack,
  result,
  server,
  show,
  surveyIds,
  surveys,
  times,
  until,
  written,
} from './samples.ts';

t.teardown(stopSharedServer);

const log = pino({ level: 'silent' });
const ban = (value, banned = true) => ({ type: 'ban', target: { kind: 'name', value }, banned });
const password = (player, hash, historyFrom = null) => ({ type: 'password', player, hash, historyFrom });

onBothEngines(
  t,
  'standings count each result once, and leave out bots, bans and unranked matches',
  async (t, place) => {
    const records = await server(t, place);
    const twice = result({ Ann: 30, Bob: 10 }, { endedAt: 100 });
    records.write(twice);
    await written(records);
    records.write(twice);
    records.write(result({ ann: 5, Bob: 20, Robot: 15 }, { endedAt: 200 }));
    records.write(result({ Bob: 90 }, { endedAt: 300 }));
    records.write(result({ Ann: 70, Bob: 0 }, { ranked: false }));
    records.write(result({ Ann: 1, Bob: 0 }, { game: 'chess' }));
    records.write(result({ Cheat: 99, Robot: 0 }));
    records.write(ban('CHEAT'));
    t.strictSame(await records.top('feud', 0), [
      { name: 'Bob', played: 3, wins: 1, best: 90 },
      { name: 'Ann', played: 2, wins: 1, best: 30 },
    ]);
    t.same(await records.top('feud', 250), [{ name: 'Bob', played: 1, wins: 0, best: 90 }], 'alone is no win');
    t.same(await records.stats('ANN'), [
      { game: 'chess', played: 1, wins: 1, best: 1 },
      { game: 'feud', played: 3, wins: 2, best: 70 },
    ]);
    records.write(result(Object.fromEntries(times(1200, (n) => [`p${n}`, n])), { game: 'crowd' }));
    t.same(
      (await records.top('crowd', 0)).map(({ best }) => best),
      times(10, (n) => 1199 - n),
    );
  },
);

onBothEngines(t, 'a name that is claimed afresh leaves its history behind', async (t, place) => {
  const records = await server(t, place);
  const [early, late] = [100, 200].map((endedAt) => result({ Ann: endedAt, Bob: 0 }, { endedAt }));
  records.write(early);
  records.write(late);
  const keyOf = ({ result }) => ({ hash: result.players[0].keyHash, endedAt: result.endedAt });
  t.same(await records.recentKeyHashes('ann'), [late, early].map(keyOf));
  records.write(password('Ann', 'first', 150));
  records.write(password('Ann', 'second'));
  t.same(await records.recentKeyHashes('ann'), [keyOf(late)]);
  t.same(await records.stats('Ann'), [{ game: 'feud', played: 1, wins: 1, best: 200 }]);
  t.match(await records.top('feud', 0), [
    { name: 'Ann', played: 1 },
    { name: 'Bob', played: 2 },
  ]);
});

onBothEngines(
  t,
  'a draw brings what was saved and the wins of earlier meetings, queued or stored',
  async (t, place) => {
    const records = await server(t, place);
    const draw = (...players) => drawFor(records, players, null, { saved: true });
    const meeting = result({ Ann: 2, Bob: 1 });
    records.write(meeting);
    records.write(result({ Ann: 1, Bob: 2, Cy: 0 }));
    records.write(result({ Ann: 9, Cy: 0 }));
    records.write({ type: 'saved', player: 'Bob', game: 'feud', data: 'old' });
    records.write({ type: 'saved', player: 'Bob', game: 'feud', data: 'new' });
    records.write({ type: 'saved', player: 'Ann', game: 'hangman', data: 'other' });
    t.has(await draw('Ann', 'bob'), { saved: [null, 'new'], wins: [1, 1] });
    await written(records);
    t.has(await draw('Ann', 'bob'), { saved: [null, 'new'], wins: [1, 1] });

    records.write(meeting);
    records.write(result({ Ann: 2, Bob: 1 }));
    records.write({ type: 'saved', player: 'Bob', game: 'feud', data: null });
    t.has(await draw('Ann', 'Bob'), { saved: [null, null], wins: [2, 1] });
    t.equal((await draw('Ann')).wins, null);
  },
);

onBothEngines(t, 'a room’s results are a spreadsheet in which typed text stays text', async (t, place) => {
  const records = await server(t, place);
  const answers = { Zoë: [{ question: 0, guess: '=1+1', verdict: 'wrong', points: -200 }] };
  records.write(result({ Earlier: 1 }, { endedAt: 10 }));
  records.write(result({ Elsewhere: 1 }, { room: 'XXXX' }));
  records.write(
    result({ Zoë: -200, '@Bob': 0 }, { endedAt: 1000, questions: [{ id: 'q', text: 'Two, "or" three?' }], answers }),
  );
  t.same((await readAll(await records.spreadsheet('bcdf', 500))).split('\r\n'), [
    '\ufeffRoom,Game,Ended,Player,Bot,Place,Score,No.,Question,Answer,Verdict,Points,Expected',
    `BCDF,feud,1970-01-01T00:00:01.000Z,Zoë,no,2,-200,1,"Two, ""or"" three?","'=1+1",wrong,-200,`,
    `BCDF,feud,1970-01-01T00:00:01.000Z,"'@Bob",no,1,0,1,"Two, ""or"" three?",,,0,`,
    '',
  ]);
});

onBothEngines(t, 'a room’s results are its own, wherever the clock has been set', async (t, place) => {
  const records = await server(t, place);
  const day = 86_400_000;
  records.write(result({ Strangers: 1 }, { roomOpenedAt: 9 * day, endedAt: 11 * day }));
  records.write(result({ Before: 1 }, { roomOpenedAt: 10 * day, endedAt: 10 * day + 1 }));
  records.write(result({ After: 1 }, { roomOpenedAt: 10 * day, endedAt: 9 * day + 2 }));
  t.same((await readAll(await records.spreadsheet('BCDF', 10 * day))).match(/Strangers|Before|After/g).sort(), [
    'After',
    'Before',
  ]);
});

t.test('matches under one code that are hours apart were in different rooms', async (t) => {
  const matches = [1, 1.5, 30, 31].map((hour) => result({ Ann: 1 }, { endedAt: hour * 3_600_000 }).result);
  t.same(lastSitting(matches), matches.slice(2));
  t.same(lastSitting(matches.slice(0, 2)), matches.slice(0, 2));
});

onBothEngines(t, 'passwords and bans hold at once, and reach a server with another state folder', async (t, place) => {
  const records = await server(t, place);
  const other = await server(t, {
    stateDir: scratchFolder(),
    database: place.database ?? records.health().description,
  });
  for (const write of [password('Zoë', 'hash'), ban('Troll'), ban('Friend'), ban('friend', false)])
    records.write(write);
  const guards = (each) => [each.passwordHash('ZOE'), each.isBanned({ kind: 'name', value: 'troll' }), each.bans()];
  const expected = ['hash', true, [{ kind: 'name', value: 'Troll' }]];
  t.same(guards(records), expected);
  await records.refresh();
  t.same(guards(records), expected, 'a rereading does not lose what is queued');
  await written(records);
  await other.refresh();
  t.same(guards(other), expected);

  other.write(password('zoe', null));
  other.write(ban('TROLL', false));
  await written(other);
  await records.refresh();
  t.same(guards(records), [null, false, []]);
});

onBothEngines(t, 'a write that the database refuses is dropped, and holds up no other', async (t, place) => {
  const logged = [];
  const records = await server(t, place, logged);
  records.write(result({ Ann: 1, Bob: 0 }));
  records.write(result({ Ann: Number.NaN, Bob: 0 }));
  records.write(result({ Ann: 2, Bob: 0 }));
  t.match(await records.stats('Bob'), [{ played: 2 }]);
  t.has(records.health(), { up: true, queued: 0, dropped: 1 });
  t.match(logged, [{ kind: 'result', msg: /refused a write/ }]);
});

onBothEngines(t, 'a successor takes up the queue and the checkpoints only when it begins', async (t, place) => {
  const open = () => Records.open({ ...place, log, bundle: bundleOf({}) });
  const old = await open();
  old.begin();
  const successor = await open();
  t.teardown(() => Promise.all([old.close(), successor.close()]));
  old.write(password('Ann', 'acknowledged'));
  await written(old);

  old.write(result({ Ann: 1, Bob: 0 }));
  old.write(ban('Troll'));
  old.local.save({
    checkpoints: [
      ['a', '1'],
      ['b', '2'],
      ['a', null],
      ['b', '3'],
    ],
  });
  old.secure();
  successor.begin();
  t.same([successor.health().queued, successor.passwordHash('Ann'), successor.bans().length], [2, 'acknowledged', 1]);
  t.same(successor.local.checkpoints.load(), new Map([['b', '3']]));
  t.match(await successor.stats('Ann'), [{ played: 1 }]);
  t.equal(successor.local.queue.load().size, 0);
});

t.test('a full queue drops history before results, and says so', async (t) => {
  const logged = [];
  const records = await server(t, { stateDir: scratchFolder(), queueBytes: 20_000 }, logged);
  records.write(result({ Ann: 1, Bob: 0 }));
  records.write(password('Ann', 'hash'));
  show(
    records,
    ['Ann'],
    times(500, (n) => `q${n}`),
  );
  records.secure();
  const { queued, dropped } = records.health();
  t.same([queued + dropped, queued < 100, records.local.queue.load().size], [502, true, queued]);
  t.match(logged[0], { kinds: ['seen'], msg: /queue is full/ });
  t.match(await records.stats('Ann'), [{ played: 1 }]);
});

t.test('results past the queue’s memory wait in the local file, through a restart too', async (t) => {
  const place = { stateDir: scratchFolder(), queueBytes: 20_000 };
  const first = await server(t, place);
  const other = new Libsql(first.health().description);
  other.exec('begin immediate');
  for (const write of times(200, () => result({ Ann: 1, Bob: 0 }))) first.write(write);
  first.write(result(Object.fromEntries(times(500, (n) => [`p${n}`, n]))));
  t.has(first.health(), { queued: 201, dropped: 0 });
  await first.close();
  other.exec('commit');
  const second = await server(t, place);
  t.match([await second.stats('Ann'), await second.stats('p499')], [[{ played: 200 }], [{ wins: 1 }]]);
  t.has(second.health(), { queued: 0, dropped: 0 });
});

t.test('while another process holds SQLite’s lock, draws go on and writes wait in the local file', async (t) => {
  const place = { stateDir: scratchFolder(), bundle: bundleOf({ home: { surveys: surveys(2) } }) };
  const records = await server(t, place);
  const other = new Libsql(records.health().description);
  other.exec('begin immediate');
  show(records, ['Ann'], ['s0']);
  await until(() => records.local.queue.load().size === 1);
  t.has(await drawFor(records, ['Ann'], { kind: 'surveys', count: 1 }), {
    deal: { surveys: [{ id: 's1' }] },
    notes: { length: 0 },
  });
  other.exec('commit');
  await written(records);
  t.same(other.prepare('select question from seen').all(), [{ question: 's0' }]);
});

t.test('a damaged local file is set aside, and the server starts', async (t) => {
  const stateDir = scratchFolder();
  fs.writeFileSync(path.join(stateDir, 'local.db'), 'damaged'.repeat(500));
  const logged = [];
  const records = await server(t, { stateDir }, logged);
  t.same(records.local.checkpoints.load(), new Map());
  t.match(logged, [{ msg: /set aside/ }]);
});

t.test('play goes on through an outage and a restart, and the writes land afterwards', needsMysql(), async (t) => {
  const mysql = await sharedServer();
  const place = {
    stateDir: scratchFolder(),
    database: await mysql.newDatabase(),
    bundle: bundleOf({ home: { surveys: surveys(3, 'home') } }),
  };
  await (await operator(t, { ...place })).packs.publish(pack('mine', { surveys: surveys(3) }));
  const first = await server(t, place);
  first.write(password('Ann', 'stored'));
  await written(first);

  await mysql.stop();
  first.write(result({ Ann: 1, Bob: 0 }));
  first.write(password('Bob', 'queued'));
  show(first, ['Ann'], ['home0', 'home2']);
  await first.close();
  await t.rejects(server(t, { ...place, stateDir: scratchFolder() }), { name: 'Refusal' }, 'a first start is refused');
  const logged = [];
  const second = await server(t, place, logged);
  t.has(second.health(), { engine: 'mysql', up: false, queued: 4 });
  t.same([second.passwordHash('Ann'), second.passwordHash('Bob')], ['stored', 'queued']);
  await t.resolves(second.checkPack({ pack: 'mine' }, 'surveys'));
  t.match(await drawFor(second, ['Ann'], { kind: 'surveys', count: 1 }, { pack: 'mine' }), {
    deal: { surveys: [{ id: 'home1' }] },
    notes: [/built-in packs/],
  });
  t.match(await second.packs(), [{ name: 'home' }]);
  await t.rejects(second.top('feud', 0), { name: 'Refusal', message: /^The records cannot be reached/ });

  await mysql.start();
  await written(second);
  t.match(await second.stats('Ann'), [{ played: 1, wins: 1 }]);
  t.equal((await surveyIds(second, ['Ann'], 3, { pack: 'mine' })).sort().join(), 's0,s1,s2');
  t.same(logged.map(({ msg }) => msg.match(/is (down|back)/)?.[1]).filter(Boolean), ['down', 'back']);
});
