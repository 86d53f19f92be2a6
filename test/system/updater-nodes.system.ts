// The updater and the `buzzline` command on a machine with three nodes. Ada and Bob stay connected throughout.
import fs from 'node:fs';
import t from 'tap';
import { needsRedis, RedisServer } from '../cluster/redis.ts';
import { MysqlServer, needsMysql } from '../db/engines.ts';
import { oddPack } from '../server/buzzline.ts';
import { newCommand } from './repository.ts';
import { Site } from './site.ts';

t.test('three nodes', { ...needsRedis(), ...needsMysql(), bail: true }, async (t) => {
  const site = await Site.install(t);
  const [redis, mysql] = await Promise.all([RedisServer.start(), MysqlServer.start()]);
  t.teardown(() => Promise.all([redis.stop(), mysql.stop('SIGKILL')]));
  site.set('buzzline.env', { BUZZLINE_REDIS: redis.url, BUZZLINE_DATABASE: await mysql.newDatabase() });
  const doors = [await site.addNode(1), await site.addNode(2), await site.addNode(3)];
  const { repository } = site;
  const ofEach = (field) => Promise.all(['1', '2', '3'].map(async (n) => (await site.status('--node', n))[field]));
  let [first, second, ada, bob] = [];

  async function allServe(t, commit) {
    t.same(await ofEach('commit'), [commit, commit, commit]);
    for (const player of [ada, bob]) {
      player.type('/look');
      await t.resolves(player.see('Name odd thing number'), `${player.name} is still in the match`);
    }
  }

  await t.test('the first commit starts them all, and they are one show', async (t) => {
    first = repository.push('First');
    t.match(await site.run('update'), { code: 0, output: 'The server is stopped' });
    t.match(await site.run('forget', 'Ada'), { code: 1, output: 'No node answers' });
    t.match(await site.run('update', '--force'), { code: 0, output: 'is live' });
    t.match(await site.run('update'), { code: 0, output: 'The updater and the units are now' });
    fs.writeFileSync(site.path('odd.json'), JSON.stringify({ format: 1, ...oddPack() }));
    t.match(await site.run('import', site.path('odd.json')), { code: 0, output: 'mysql://' });
    [ada] = await doors[1].room('feud pack=odd seconds=600', 'Ada');
    bob = await doors[2].player('Bob');
    bob.type(ada.code);
    await bob.see('Rejoin key');
    ada.type('/start');
    await bob.see('Guess 1');
    await allServe(t, first);
  });

  await t.test('a command is aimed at one node, and a reload at each in turn', async (t) => {
    t.match(await site.run('drain'), { code: 1, output: 'Say which node' });
    for (const wrong of [['--node', '4'], ['--node=../1'], ['--node']])
      t.match(await site.run('status', ...wrong), { code: 1, output: "machine's nodes: 1 2 3" }, wrong.join(' '));
    t.match(await site.run('drain', '--node=2'), { code: 0, output: 'Moved 1 room' });
    t.match(await ofEach('cluster'), [{ draining: false }, { draining: true }, { draining: false }]);
    t.match(await site.run('--node', '2', 'drain', '--undo'), { code: 0 });

    const hasChanged = async (...args) => {
      const before = await ofEach('pid');
      t.match(await site.run(...args), { code: 0 });
      return (await ofEach('pid')).map((pid, at) => pid !== before[at]);
    };
    t.same(await hasChanged('reload', '--node', '3'), [false, false, true]);
    t.same(await hasChanged('reload'), [true, true, true]);
    await allServe(t, first);
  });

  await t.test('a commit that fails on the second node is taken off the first, and spares the third', async (t) => {
    const before = await ofEach('pid');
    const failing = 'if (process.env.BUZZLINE_STATE_DIR?.endsWith("node-2")) throw new Error("No")';
    const commit = repository.push('Fail on one', { 'server/app/serve.ts': failing });
    t.match(await site.run('update'), { code: 1, output: /Process \d+ is serving[\s\S]*Going back/ });
    t.match((await site.status()).updater.failure, { commit, why: 'it did not start on node 2' });
    t.same((await ofEach('pid')).slice(1), before.slice(1));
    await allServe(t, first);
  });

  await t.test('a good commit reaches them all, and so does a rollback', async (t) => {
    second = repository.push('Add /trip', newCommand('trip', 'throw new Error("No")'));
    t.match(await site.run('update'), { code: 0, output: 'is live' });
    await allServe(t, second);

    const unit = site.path('opt/releases', first, 'systemd/buzzline@.service');
    fs.renameSync(unit, `${unit}.away`);
    t.match(
      await site.run('rollback'),
      { code: 1, output: 'no earlier release' },
      'but not to before there were nodes',
    );
    fs.renameSync(`${unit}.away`, unit);
    t.match(await site.run('rollback'), { code: 0 });
    await allServe(t, first);
  });

  await t.test("one node's crash ends a probation, though another's count has just been set back", async (t) => {
    site.write('crashes-1', '2');
    t.match(await site.run('update', '--force'), { code: 0, output: 'is live' });
    t.same(await site.run('update'), { code: 0, output: '' });
    site.write('crashes-1', '0');
    site.write('crashes-3', '1');
    t.match(await site.tenMinutesLater(), { code: 1, output: 'it crashed on node 3' });
    await allServe(t, first);
  });

  await t.test('a stopped node is passed over, and the errors of another end a probation', async (t) => {
    site.systemctl('stop', 'buzzline@1.service');
    t.match(await site.run('announce', 'Still here'), { code: 0 });
    await ada.see('Still here');
    t.match(await site.run('update', '--force'), { code: 0, output: 'is live' });
    t.same(await site.run('update'), { code: 0, output: '' });
    bob.type('/trip', '/trip', '/trip', '/trip', '/trip', '/look');
    await bob.see('Name odd thing number');
    t.match(await site.run('update'), { code: 1, output: 'it logged 5 errors on node 3' });
    t.match(await site.run('status', '--node', '1'), { code: 1, output: 'No server is running' });
    site.systemctl('restart', 'buzzline@1.service');
    await allServe(t, first);
  });
});
