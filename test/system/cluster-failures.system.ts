// One failure at a time, and what each player is told.
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Cluster, FEUD, needsCluster, scoresIn } from '../cluster/nodes.ts';
import { sharedServer, stopSharedServer } from '../db/engines.ts';
import { eventually } from '../server/buzzline.ts';
import { WebClient } from '../server/net/web-client.ts';

t.teardown(stopSharedServer);

const clockOf = (page) => page.replies.findLast(({ type, ms }) => type === 'prompt' && ms).ms;
const isOut = (node) => eventually('it to notice', async () => (await node.status()).cluster.problem);

async function finish(cluster, players, scores, nodes = undefined) {
  for (const player of players) player.type('pass');
  for (const player of players) await player.see(new RegExp(`Final scores\\W+${scores.replaceAll(/,? /g, '\\s+')}`));
  const stored = (await cluster.results(nodes)).filter(({ room }) => room === cluster.code);
  return stored.map(scoresIn);
}

/** Ann has 40 points, and Redis knows. */
async function midMatch(cluster, ...players) {
  const seated = await cluster.match(...players);
  cluster.code = seated[0].code;
  seated[0].type('giraffe');
  await seated[0].see('Guess 2');
  await cluster.copied(cluster.code, '"giraffe"');
  return seated;
}

t.test('a room outlives its node, with its clocks where they were', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 3);
  const [a, b, c] = cluster.nodes;
  const [ann, raj] = await midMatch(cluster, [a, 'Ann'], [b, 'Raj']);
  const watcher = await WebClient.hello(c, { name: 'Wat', room: ann.code, as: 'spectator' });
  const [lone] = await a.match(FEUD, 'Lone');
  const page = await WebClient.hello(a, { name: 'Eve', room: lone.code, as: 'spectator' });
  await cluster.copied(lone.code, 'Eve');
  await cluster.copied(ann.code, 'Wat');
  raj.type('/look');
  watcher.type('/look');
  await watcher.see(({ type, ms }) => type === 'prompt' && ms);
  await sleep(200);
  const before = clockOf(watcher);

  await a.stop('SIGKILL');
  await raj.see('The server that was running your room has stopped');
  await watcher.see('has stopped');
  const { ms: after } = await watcher.see(({ type, ms }) => type === 'prompt' && ms);
  t.ok(Math.abs(before - after) < 3500, `the lease's five seconds are not on the clock: ${before} ms, then ${after}`);
  await raj.see('Guess 1');
  const annAgain = await c.rejoin(ann.key);
  await annAgain.see('Guess 2');
  t.same(await finish(cluster, [annAgain, raj], 'Ann 40, Raj 0', [b, c]), ['Ann 40, Raj 0']);

  const back = await WebClient.hello(b, { token: page.token, name: 'Eve', room: lone.code, as: 'spectator' });
  t.ok(await back.see(`Room ${lone.code}`), 'a room that nobody had claimed is found by its code');
  await (await c.rejoin(lone.key)).see('Guess 1');

  await a.serve();
  t.equal((await a.status()).rooms, 0, 'the copies in its own file give way');
  t.same(cluster.errors(), []);
});

t.test(
  'a node that is stopped leaves its rooms to the others, and a whole cluster restarts',
  needsCluster(),
  async (t) => {
    const cluster = await Cluster.start(t, 2);
    const [a, b] = cluster.nodes;
    const [ann, raj] = await cluster.match([a, 'Ann'], [b, 'Raj']);
    cluster.code = ann.code;
    ann.type('giraffe');
    await ann.see('+40');
    t.equal(await a.stop(), 0);
    await ann.see('connect again and type');
    await raj.see(/has stopped[\s\S]*Guess 1/);

    await b.stop();
    await cluster.redis.restart();
    await a.serve();
    await b.serve();
    await cluster.whole();
    await eventually('one copy', async () => (await a.status()).rooms + (await b.status()).rooms === 1);
    const back = [await a.rejoin(ann.key), await a.rejoin(raj.key)];
    await back[1].see('Guess 1');
    t.same(await finish(cluster, back, 'Ann 40, Raj 0'), ['Ann 40, Raj 0']);
    t.same(cluster.errors(), []);
  },
);

t.test('a frozen node that wakes says nothing stale, and gives way', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 2);
  const [a, b] = cluster.nodes;
  const [ann, raj] = await midMatch(cluster, [a, 'Ann'], [b, 'Raj']);
  raj.type('pass');
  await cluster.copied(ann.code, '"pass"');
  process.kill(a.pid, 'SIGSTOP');
  // On the stale copy, this would end the match.
  ann.type('pass');
  await raj.see('has stopped');
  await raj.see(/Final scores\W+Ann +40/);
  process.kill(a.pid, 'SIGCONT');
  await ann.see('out of touch for a while');
  await ann.see('The last match');
  t.notMatch(ann.text, 'Final scores');
  t.same((await cluster.results()).map(scoresIn), ['Ann 40, Raj 0']);
  t.equal((await a.status()).rooms, 0);
  ann.type('hello');
  await raj.see('[Ann] hello');
  t.same(cluster.errors(), []);
});

t.test('a node that is cut off pauses its shared rooms, and plays on with the rest', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 2);
  const [a, b] = cluster.nodes;
  const [kit, lou] = await midMatch(cluster, [a, 'Kit'], [a, 'Lou']);
  const [uma, vic] = await midMatch(cluster, [a, 'Uma'], [a, 'Vic']);
  const [ann, raj] = await midMatch(cluster, [a, 'Ann'], [b, 'Raj']);
  a.cable.cut();
  await ann.see('clocks stand still');
  ann.type('volcano');
  await ann.see('Waiting for the other servers, so that went to nobody');
  kit.type('volcano');
  await kit.see('+20');
  await raj.see(/has stopped[\s\S]*Guess 1/);

  // Vic takes his key to the other side, so for a while there are two of that match.
  const vicAgain = await b.rejoin(vic.key);
  vicAgain.type('trombone', 'pass');
  await vicAgain.see(/Final scores\W+Uma +40\s+Vic +30/);
  for (const player of [uma, vic]) player.type('pass');
  await uma.see('finished on another server');
  t.notMatch(uma.text + vic.text, 'Final scores');

  a.cable.mend();
  await ann.see('out of touch for a while');
  await vic.see('taken up from another connection');
  cluster.code = kit.code;
  t.same(await finish(cluster, [kit, lou], 'Kit 60, Lou 0'), ['Kit 60, Lou 0']);
  t.same((await cluster.results()).filter(({ room }) => room === uma.code).map(scoresIn), ['Uma 40, Vic 30']);
  t.same(cluster.errors(), []);
});

t.test('a frozen node forgets nobody late, and one that is cut off still heeds a ban', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 2);
  const [a, b] = cluster.nodes;
  const [zoe, wes] = [await a.player('Zoe'), await b.player('Wes')];
  process.kill(b.pid, 'SIGSTOP');
  t.match(await a.runAside('forget', 'Zoe'), 'Zoe is not forgotten yet');
  zoe.type('/password', 'Sesame2', 'Sesame2');
  await zoe.see('is protected');
  process.kill(b.pid, 'SIGCONT');
  await cluster.whole();
  await cluster.results();

  b.cable.cut();
  await a.runAside('ban', 'Wes');
  await wes.see('You have been banned');
  const other = await b.connect();
  other.type('Zoe');
  await other.see('Zoe is protected');
  t.same(cluster.errors(), []);
});

t.test('a session that is lost between two nodes does not stay in its room for ever', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 1);
  const [a] = cluster.nodes;
  const [ann] = await cluster.room(FEUD, [a, 'Ann']);
  const page = await WebClient.hello(a, { name: 'Eve', room: ann.code });
  await ann.see('Eve is here');
  // As from a node that asks for the session, and stops before the answer comes.
  const parcels = [{ is: 'question', id: '1', name: 'surrender', given: [page.token] }];
  const batch = JSON.stringify({ format: 1, from: 9000, life: 'brief', number: 1, parcels });
  await cluster.redis.command('publish', `buzzline:0:${(await a.status()).cluster.node}`, batch);
  t.ok(await ann.see(/\* Eve (?!is here)/));
});

for (const comesBack of ['empty', 'behind']) {
  t.test(`Redis goes down and comes back ${comesBack}, and no match is lost`, needsCluster(), async (t) => {
    const cluster = await Cluster.start(t, 2);
    const [a, b] = cluster.nodes;
    const [kit, lou] = await midMatch(cluster, [b, 'Kit'], [b, 'Lou']);
    const [ann, raj] = await midMatch(cluster, [a, 'Ann'], [b, 'Raj']);
    if (comesBack === 'behind') await cluster.redis.command('save');
    ann.type('volcano');
    await ann.see('+20');
    await cluster.redis.stop();
    await raj.see('lost touch');
    raj.type('trombone');
    await raj.see('went to nobody');
    await isOut(a);
    t.match(await a.runAside('announce', 'hello'), 'on this node alone');
    cluster.code = kit.code;
    t.same(await finish(cluster, [kit, lou], 'Kit 40, Lou 0'), ['Kit 40, Lou 0']);
    const [newcomer] = await a.match(FEUD, 'New');
    const doubles = [await a.player('Twin'), await b.player('Twin')];
    await a.reload();
    await sleep(comesBack === 'behind' ? 6000 : 0);

    await cluster.redis.start();
    await raj.see('Guess 1');
    await cluster.whole();
    await eventually('one Twin to go', () => doubles.filter(({ closed }) => closed).length === 1);
    await (await b.rejoin(newcomer.key)).see('Guess 1');
    cluster.code = ann.code;
    t.same(await finish(cluster, [ann, raj], 'Ann 60, Raj 0'), ['Ann 60, Raj 0']);
    t.same(cluster.errors(), []);
  });
}

t.test('a result that was announced while the database was down outlives its node', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 2);
  const [a, b] = cluster.nodes;
  const [ann] = await midMatch(cluster, [a, 'Ann']);
  const mysql = await sharedServer();
  await mysql.stop();
  ann.type('pass');
  await ann.see('Final scores');
  await a.stop('SIGKILL');
  await mysql.start();
  await eventually('the result', async () => (await cluster.results([b])).length > 0);
  await a.serve();
  t.same((await cluster.results()).map(scoresIn), ['Ann 40']);
  await eventually(
    'Redis to let go of it',
    async () => (await cluster.redis.command('keys', 'buzzline:results:*')).length === 0,
  );
});
