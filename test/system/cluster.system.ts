// Three real nodes are one Buzzline: whatever can be done on one server can be done across them.

import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { closeCodes } from '../../protocol/wire/replies.ts';
import { Cluster, FEUD, needsCluster, scoresIn } from '../cluster/nodes.ts';
import { stopSharedServer } from '../db/engines.ts';
import { eventually } from '../server/buzzline.ts';
import { get, WebClient } from '../server/net/web-client.ts';

t.teardown(stopSharedServer);

t.test('from any node', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 3);
  const [a, b, c] = cluster.nodes;

  async function protect(player) {
    player.type('/password', 'Sesame1', 'Sesame1');
    await player.see('is protected');
  }

  await t.test('a code, a television, a key and the results link', async (t) => {
    const [host, ann] = await cluster.room(`${FEUD} host=on`, [a, 'Ms Lee'], [b, 'Ann']);
    const tv = await WebClient.hello(c, { as: 'screen', room: host.code });
    await tv.see(`Room ${host.code}`);
    host.type('/start');
    await ann.see('Guess 1');
    ann.type('giraffe');
    await ann.see('+40');
    const annAgain = await c.rejoin(ann.key);
    await ann.disconnection();
    await annAgain.see('Guess 2');
    annAgain.type('pass');
    await tv.see('Final scores');
    const [path] = await host.see(/\/results\/\w+\/\S+/);
    await cluster.results();
    t.match(String((await get(b, path)).body), 'giraffe');
    t.equal(
      (
        await get(
          b,
          path.replace(/.$/, (last) => (last === 'x' ? 'y' : 'x')),
        )
      ).status,
      404,
    );
  });

  await t.test('of twelve who ask for one name at once, one gets it', async (t) => {
    const rivals = await Promise.all(Array.from({ length: 12 }, (_, at) => cluster.nodes[at % 3].connect()));
    for (const rival of rivals) rival.type('Zoe');
    const replies = await Promise.all(rivals.map(async (rival) => (await rival.see(/Welcome, Zoe|is taken/))[0]));
    t.equal(replies.filter((reply) => reply === 'Welcome, Zoe').length, 1);
    const winner = replies.indexOf('Welcome, Zoe');
    rivals[winner].type('/quit');
    await rivals[winner].disconnection();
    await cluster.nodes[(winner + 1) % 3].player('Zoe');
  });

  await t.test('six who ask for a quick match at once meet in one room, which any node lists', async (t) => {
    const players = await Promise.all([0, 1, 2, 3, 4, 5].map((at) => cluster.nodes[at % 3].player(`Quick ${at}`)));
    for (const player of players) player.type('/play feud');
    const codes = await Promise.all(players.map(async (player) => (await player.see(/Room ([A-Z]{4,6})\b/))[1]));
    t.equal(new Set(codes).size, 1);
    for (const [at, node] of cluster.nodes.entries()) {
      const looker = await node.player(`Looker ${at}`);
      looker.type('/rooms', '/who');
      await looker.see(new RegExp(`${codes[0]}.* 6 `));
      await looker.see(/(?=[\s\S]*Quick 0)(?=[\s\S]*Quick 1)(?=[\s\S]*Quick 2)/);
      t.notMatch(looker.text, 'Ms Lee', 'a hosted room is not listed');
    }
  });

  await t.test('an invitation, a mute and a report', async (t) => {
    const [[kit], sam] = [await a.room(FEUD, 'Kit Park'), await b.player('Sam')];
    kit.type('/invite sam');
    await sam.see('Kit Park invites you');
    sam.type(`/join ${kit.code}`, '/mute Kit', '/report Kit rude');
    await sam.see('Kit Park is muted');
    await eventually('the report', () => c.runAside('reports').then((listed) => listed.includes('rude')));
    t.pass('crossed');
  });

  await t.test("a browser's token takes its session to another node, unnoticed", async (t) => {
    const [raj] = await a.room(FEUD, 'Raj');
    const page = await WebClient.hello(b, { name: 'Eve', room: raj.code, screens: true });
    await raj.see('Eve is here');
    raj.type('/start');
    await page.see('Guess 1');
    page.send({ type: 'line', text: 'volcano', number: 1 });
    await page.see('Guess 2');
    const again = await WebClient.connect(c);
    again.send({ type: 'hello', version: 1, token: page.token, screens: true });
    for (const [at, text] of ['volcano', 'giraffe', 'pass'].entries())
      again.send({ type: 'line', text, number: at + 1 });
    t.match(await again.see(({ type }) => type === 'welcome'), { token: page.token, taken: 1 });
    t.equal(await page.closing(), closeCodes.replaced);
    raj.type('pass');
    await raj.see(/Final scores\W+Eve +60/);
    t.notMatch(raj.text, /cut off\.|is back/);
  });

  await t.test('a password holds at once, and wrong ones are counted together', async (t) => {
    const [gran, pop] = await a.room(FEUD, 'Gran', 'Pop');
    await protect(gran);
    gran.close();
    const back = await b.connect();
    back.type('Gran');
    await back.see('is protected');
    await pop.see('Gran was cut off');
    back.type('Sesame1');
    await back.see(`Room ${gran.code}`);

    const replies = [];
    for (let guess = 0; guess < 12; guess++) {
      const stranger = await cluster.nodes[guess % 3].connect();
      stranger.type('Gran', 'guess');
      replies.push((await stranger.see(/not the password|Too many tries/))[0]);
    }
    t.same([replies[9], replies[11]], ['not the password', 'Too many tries']);
  });

  await t.test('an announcement, a ban and forgetting', async (t) => {
    const [ida, lou, max] = await cluster.room(FEUD, [a, 'Ida'], [b, 'Lou'], [c, 'Max']);
    const operator = (...words) => a.runAside(...words);
    await operator('announce', 'Back in five');
    for (const player of [ida, lou, max]) await player.see('Back in five');
    t.match(await operator('ban', 'Lou'), '1 player');
    await lou.see('banned');
    const retry = await c.connect();
    retry.type('Lou');
    await retry.see('That name is banned');

    t.match(await b.runAside('forget', 'Max'), '1 player was disconnected');
    await max.see('has forgotten Max');
    const keyholder = await b.connect();
    keyholder.type(max.key);
    await keyholder.see('No seat is being held');
  });

  await t.test('a match that has only just ended is in the results on every node', async (t) => {
    const [host, pia] = await cluster.room(`${FEUD} host=on`, [a, 'Lee'], [b, 'Pia']);
    host.type('/start');
    await pia.see('Guess 1');
    pia.type('giraffe', 'pass');
    const [link] = await host.see(/\/results\/\w+\/\S+/);
    pia.type('/stats');
    t.match(await (await fetch(`http://127.0.0.1:${c.webPort}${link}`)).text(), 'giraffe');
    await pia.see(/Family Feud +1 /);
  });

  await t.test('a browser that moves to another node while in the lobby is heard in its next room', async (t) => {
    const [owner] = await cluster.room(FEUD, [a, 'Olive']);
    const first = await WebClient.hello(b, { name: 'Rover' });
    await first.see('Welcome, Rover');
    const moved = await WebClient.hello(c, { token: first.token });
    moved.type(`/join ${owner.code}`);
    moved.type('hello there');
    t.ok(await owner.see('[Rover] hello there'));
  });

  await t.test('a browser that touches one node and settles on another keeps its seat', async (t) => {
    const [owner] = await cluster.room(FEUD, [a, 'Otto']);
    const { token } = await WebClient.hello(a, { name: 'Flit', room: owner.code });
    await owner.see('Flit is here');
    const { players: before } = await b.status();
    const brief = await WebClient.connect(b);
    brief.send({ type: 'hello', version: 1, token });
    brief.socket.close();
    await eventually('the session to move', async () => (await b.status()).players > before);
    const settled = await WebClient.hello(c, { token });
    settled.type('still here');
    t.ok(await owner.see('[Flit] still here'));
  });

  await t.test('a prompt is not shown again while its reply is on the way', async (t) => {
    const [near, far] = await cluster.match([a, 'Hal'], [b, 'Fay']);
    far.type('giraffe');
    await far.see('Guess 2');
    t.equal(far.text.split('Guess 1').length, 2);
    far.type('pass');
    await far.see("That's 40");
    near.type('pass');
    await near.see('Final scores');
    t.notMatch(near.text.split("That's 0")[1], 'Guess 1', 'nor while a result is being made safe');
  });

  await t.test('a script that sends its lines and closes its side still has its replies', async (t) => {
    const [{ code }] = await cluster.room(FEUD, [a, 'Opener']);
    const script = await b.connect({ allowHalfOpen: true });
    script.socket.end(`Piped\n/join ${code}\n/who\n`);
    t.ok(await script.see(new RegExp(`Welcome, Piped[^]*Room ${code}[^]*Players: [^]*Opener`)));
  });

  await t.test("a pack that is saved in one node's editor is played on another", async (t) => {
    const { token } = JSON.parse(await a.runAside('authors', 'invite', 'Teacher', '--json'));
    const body = JSON.stringify({ format: 1, name: 'mine', words: [{ word: 'colander' }] });
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const saved = await fetch(`http://127.0.0.1:${b.webPort}/api/packs/mine`, { method: 'PUT', headers, body });
    const { pack, key } = await saved.json();
    const [player] = await c.match(`hangman pack=${pack} key=${key} pace=fast`, 'Pupil');
    t.ok(await player.see('_ _ _ _ _ _ _ _'));
  });

  await t.test('status and the metrics show the nodes', async (t) => {
    t.match(
      await a.runAside('status'),
      /Redis +redis:\/\/127\.0\.0\.1:\d+ is up\nNodes +\S+: \d+ players?, \d+ rooms?/,
    );
    const metrics = await (await fetch(`http://127.0.0.1:${b.env.BUZZLINE_METRICS_PORT}/metrics`)).text();
    t.match(metrics, /^buzzline_nodes 3$/m);
    t.equal(metrics.match(/^buzzline_node_info\{/gm).length, 3);
  });

  await t.test('each node is handed over in turn while a room talks, and no line is lost', async (t) => {
    const players = await cluster.room('hangman', [a, 'Talker 0'], [b, 'Talker 1'], [c, 'Talker 2']);
    let said = 0;
    const talk = setInterval(() => players[said % 3].type(`line ${said++}.`), 400);
    for (const node of cluster.nodes) await node.reload();
    clearInterval(talk);
    for (const player of players) {
      await eventually('every line', () => player.text.match(/line \d+\./g).length >= said);
      t.equal(new Set(player.text.match(/line \d+\./g)).size, said);
      t.equal(player.text.match(/line \d+\./g).length, said, 'each once');
      t.notMatch(player.text, /cut off\.|lost touch|has stopped/);
    }
  });

  await t.test('a drained node has no room, and its players notice nothing', async (t) => {
    const [uma, vic] = await cluster.match([a, 'Uma'], [b, 'Vic']);
    uma.type('trombone');
    await uma.see('+30');
    t.match(await a.runAside('drain'), /^Moved \d+ rooms\. This node has none/);
    t.equal((await fetch(`http://127.0.0.1:${a.env.BUZZLINE_METRICS_PORT}/healthz`)).status, 503);
    await a.room(FEUD, 'Wes');
    t.equal((await a.status()).rooms, 0);
    uma.type('spinach', 'pass');
    vic.type('pass');
    await uma.see(/Final scores\W+Uma +40/);
    t.notMatch(uma.text + vic.text, /cut off\.|lost touch|has stopped/);
    t.equal(scoresIn((await cluster.results()).find(({ room }) => room === uma.code)), 'Uma 40, Vic 0');

    await b.runAside('drain');
    t.match(await c.runAside('drain'), 'No other node can take the rooms');
    await a.runAside('drain', '--undo');
    await a.room(FEUD, 'Xia');
    t.equal((await a.status()).rooms, 1);
  });

  t.same(cluster.errors(), []);
});

t.test("the buzzer gives a player credit for the way to their room's node", needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 2);
  const [a, b] = cluster.nodes;
  b.cable.delay = 120;
  const [near, far] = await cluster.room('feud mode=tv pack=odd pace=fast', [a, 'Near'], [b, 'Far']);
  await sleep(3000);
  near.type('/start');
  await far.see('Buzz!');
  // Far reacts at once, and Near much later than that; but Near's buzz is the first to arrive.
  far.type('');
  await sleep(40);
  near.type('');
  t.equal((await near.see(/(\w+) buzzed/))[1], 'Far');
});
