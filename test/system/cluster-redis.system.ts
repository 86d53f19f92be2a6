// Redis as operators set it up: with a password, behind TLS, and under Sentinel.
import path from 'node:path';
import t from 'tap';
import { Cluster, needsCluster, scoresIn } from '../cluster/nodes.ts';
import { PASSWORD, RedisServer } from '../cluster/redis.ts';
import { sharedServer, stopSharedServer } from '../db/engines.ts';
import { Buzzline, eventually, freePort } from '../server/buzzline.ts';

t.teardown(stopSharedServer);

const fixture = (name) => path.join(import.meta.dirname, '../server/net/fixtures', name);

async function startRedis(t, ...how) {
  const redis = await RedisServer.start(...how);
  t.teardown(() => redis.stop());
  return redis;
}

t.test('an address that has never worked is refused, and one that has is only down', needsCluster(), async (t) => {
  const redis = await startRedis(t);
  const app = await Buzzline.install(t, { BUZZLINE_DATABASE: await (await sharedServer()).newDatabase() });
  const wrong = await app.runAside('serve', '--redis', redis.url.replace(PASSWORD, 'not-the-one'));
  t.match(wrong, /Cannot use redis:\/\/127\.0\.0\.1:\d+ \(WRONGPASS/);
  t.notMatch(wrong, 'not-the-one');

  app.env.BUZZLINE_REDIS = redis.url;
  await app.serve();
  await app.stop();
  await redis.stop();
  await app.serve();
  await app.match('hangman', 'Ann');
  t.match(await app.runAside('status'), 'OUT OF REACH');
  await redis.start();
  await eventually('it to join', async () => (await app.status()).cluster.problem === null);
  t.notMatch(app.output + (await app.runAside('status', '--json')), PASSWORD);
});

t.test('a node does not join those of another format', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 1);
  const card = { format: 99, name: 'later:5020', commit: 'later', players: 0, rooms: 0, draining: false };
  await cluster.redis.command('set', 'buzzline:node:9000', 'later 1');
  await cluster.redis.command('hset', 'buzzline:cards', '9000', JSON.stringify(card));
  const second = await cluster.install();
  await second.serve();
  t.match((await second.status()).cluster.problem, 'later:5020 is of a release that this one cannot work with');
});

t.test('a node draws a number that no other has, or has left anything under', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 1);
  const leftByTheDead = Array.from({ length: 7000 }, (_, at) => [at + 1, '{}']).flat();
  await cluster.nodes[0].stop();
  await cluster.redis.command('hset', 'buzzline:cards', ...leftByTheDead);
  await cluster.nodes[0].serve();
  t.ok((await cluster.nodes[0].status()).cluster.node > 7000);
});

t.test('rediss:// checks the certificate', needsCluster(), async (t) => {
  const port = await freePort();
  const files = [`tls-cert-file ${fixture('first.crt')}`, `tls-key-file ${fixture('first.key')}`];
  await startRedis(t, [`tls-port ${port}`, 'tls-auth-clients no', ...files]);
  const BUZZLINE_REDIS = `rediss://:${PASSWORD}@127.0.0.1:${port}/3`;
  const cluster = await Cluster.start(t, 2, { BUZZLINE_REDIS, NODE_EXTRA_CA_CERTS: fixture('first.crt') });
  const [a, b] = cluster.nodes;
  t.equal((await cluster.match([a, 'Ann'], [b, 'Raj'])).length, 2);
  const untrusting = await Buzzline.install(t, { BUZZLINE_DATABASE: cluster.database, BUZZLINE_REDIS });
  t.match(await untrusting.runAside('serve'), /Cannot use rediss:.*certificate/);
});

t.test('under Sentinel, the master dies in mid-match', needsCluster(), async (t) => {
  const master = await startRedis(t, ['repl-diskless-sync-delay 0']);
  const replica = await startRedis(t, [`replicaof 127.0.0.1 ${master.port}`, `masterauth ${PASSWORD}`]);
  await eventually('the replica', async () => (await replica.command('info')).includes('master_link_status:up'));
  const watching = [
    `monitor show 127.0.0.1 ${master.port} 1`,
    `auth-pass show ${PASSWORD}`,
    'down-after-milliseconds show 1000',
  ];
  const sentinel = await startRedis(
    t,
    watching.map((line) => `sentinel ${line}`),
    ['--sentinel'],
  );
  const sentinels = `127.0.0.1:${await freePort()},127.0.0.1:${sentinel.port}`;
  const BUZZLINE_REDIS = `redis+sentinel://:${PASSWORD}@${sentinels}/show?sentinelPassword=${PASSWORD}`;
  const cluster = await Cluster.start(t, 2, { BUZZLINE_REDIS });
  const [a, b] = cluster.nodes;
  const [ann, raj] = await cluster.match([a, 'Ann'], [b, 'Raj']);
  raj.type('giraffe');
  await raj.see('Guess 2');

  await master.stop();
  await raj.see(/lost touch[\s\S]*Guess 2/);
  await cluster.whole();
  await ann.see(/lost touch[\s\S]*Guess 1/);
  for (const player of [ann, raj]) player.type('pass');
  await ann.see('Final scores');
  t.same((await cluster.results()).map(scoresIn), ['Raj 40, Ann 0']);
  t.match(await replica.command('info'), 'role:master');
  t.notMatch(a.output + b.output, PASSWORD);
  t.same(cluster.errors(), []);
});
