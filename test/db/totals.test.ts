import path from 'node:path';
import t from 'tap';
import { backUp, restore } from '../../db/backup.ts';
import { forget } from '../../db/stores/forget.ts';
import { matchRow } from '../../db/stores/matches.ts';
import { prune } from '../../db/stores/prune.ts';
import { leaders, placingsOf } from '../../db/stores/standings.ts';
import { reconcile } from '../../db/stores/totals.ts';
import { store } from '../../db/stores/writes.ts';
import { onBothEngines, stopSharedServer } from './engines.ts';
import { operator, result, server, times } from './samples.ts';

t.teardown(stopSharedServer);

const claim = (player, historyFrom) => ({ type: 'password', player, hash: 'hash', historyFrom });
const lines = (board) => board.map(({ name, played, wins, best }) => `${name} ${played} ${wins} ${best}`);

/** The board, and that a count from the placings would change nothing. */
async function holds(t, db, expected, message) {
  t.same(lines(await leaders(db, 'feud', 0)), expected, message);
  t.same(lines(await leaders(db, 'feud', 1)), expected);
  t.equal(await reconcile(db), 0);
}

onBothEngines(t, 'totals follow every change to the placings', async (t, place) => {
  const { connection: db } = await operator(t, place);
  const first = result({ ann: 90, Bob: 10, Cy: 5 }, { endedAt: 100 });
  const second = result({ Ann: 30, Bob: 20.5 }, { endedAt: 200 });
  await store(db, [first, first, second, result({ Ann: 99, Bob: 0 }, { ranked: false, endedAt: 200 })]);
  await store(db, [second, result({ Bob: -5, Cy: -3 }, { endedAt: 300 })]);
  await holds(t, db, ['Ann 2 2 90', 'Cy 2 1 5', 'Bob 3 0 20.5'], 'a result that comes again counts once');

  await store(db, [result({ ann: 8, Bob: 10, Cy: 5 }, { id: first.result.id, endedAt: 100, edition: 1 })]);
  await holds(t, db, ['Ann 2 1 30', 'Bob 3 1 20.5', 'Cy 2 1 5'], "a host's change can lower a best score");

  await store(db, [claim('Cy', 250)]);
  await store(db, [result({ Cy: 70 }, { endedAt: 240 })]);
  await holds(t, db, ['Ann 2 1 30', 'Bob 3 1 20.5', 'Cy 1 1 -3'], "an earlier holder's results do not count");

  const file = path.join(place.stateDir, 'backup.gz');
  await backUp(db, file);
  await forget(db, 'Cy', true);
  await holds(t, db, ['Ann 2 1 30', 'Bob 3 1 20.5'], 'forgetting oneself');
  await prune(db, 150);
  await holds(t, db, ['Ann 1 1 30', 'Bob 2 0 20.5'], 'pruning');
  await forget(db, 'ANN');
  await holds(t, db, ['Bob 2 0 20.5'], 'being forgotten');

  await store(db, [result({ Zed: 1 })]);
  await restore(db, file);
  await holds(t, db, ['Ann 2 1 30', 'Bob 3 1 20.5', 'Cy 1 1 -3'], 'restoring');
});

onBothEngines(t, 'a match that several servers store at once counts once', async (t, place) => {
  const servers = [await operator(t, place), await operator(t, place), await operator(t, place)];
  for (const write of times(15, () => result({ Ann: 2, Bob: 1 }))) {
    await Promise.all(servers.map(({ connection }) => store(connection, [write, result({ Bob: 3, Ann: 0 })])));
  }
  await holds(t, servers[0].connection, ['Bob 60 45 3', 'Ann 60 15 2']);
});

onBothEngines(t, 'what an earlier release did is counted before the first leaderboard is given', async (t, place) => {
  const { connection: db } = await operator(t, place);
  await store(db, [result({ Ann: 5, Bob: 4, Cy: 3, Zed: 2 }, { endedAt: 100 })]);

  const crowd = times(2500, (n) => result({ [`p${n}`]: n }, { game: 'quiz' }));
  const since = [result({ Ann: 1, Di: 9 }), ...crowd].map((write) => write.result);
  await db.put('matches', [matchRow(since[0])]);
  await db.put('placings', since.flatMap(placingsOf));
  await db.sql.deleteFrom('placings').where('player', '=', 'zed').execute();
  await db.sql.updateTable('placings').set({ score: 7 }).where('player', '=', 'bob').execute();
  await db.put('players', [{ player: 'cy', password_hash: 'hash', history_from: 150, ssh_keys: null }]);

  const records = await server(t, place);
  t.same(lines(await records.top('feud', 0)), ['Di 1 1 9', 'Ann 2 1 5', 'Bob 1 0 7']);
  t.match(await records.top('quiz', 0), [{ name: 'p2499' }, { name: 'p2498' }]);
  t.equal(await reconcile(db), 0);
});

onBothEngines(t, 'banned names leave no gap in the ten', async (t, place) => {
  const { connection: db } = await operator(t, place);
  const bans = ['p12', 'p11'].map((value) => ({ type: 'ban', target: { kind: 'name', value }, banned: true }));
  await store(db, [result(Object.fromEntries(times(13, (n) => [`p${n}`, n]))), ...bans]);
  await holds(
    t,
    db,
    times(10, (n) => `p${10 - n} 1 0 ${10 - n}`),
  );
});
