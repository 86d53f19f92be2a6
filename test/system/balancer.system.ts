// deploy/haproxy.cfg as it is shipped, before two nodes that deploy/as-node has set up. Its third node is never started.
import { spawn, spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import t from 'tap';
import { needsRedis, RedisServer } from '../cluster/redis.ts';
import { MysqlServer, needsMysql } from '../db/engines.ts';
import { BIN, Buzzline, eventually, freePort, oddPack, Player, plainEnv, scratchFolder } from '../server/buzzline.ts';
import { fixture, overTls } from '../server/net/edge-client.ts';
import { WebClient } from '../server/net/web-client.ts';
import { needs, openSsh } from './clients.ts';
import { ROOT } from './repository.ts';

const AS_NODE = path.join(ROOT, 'deploy/as-node');
/** A node's ports follow from its number, so it is the address that is this run's own. */
const HOST = `127.${randomInt(1, 255)}.${randomInt(255)}.${randomInt(1, 255)}`;

const skip = [needs('haproxy', 'ssh', 'inetutils-telnet'), needsRedis(), needsMysql()].find((each) => each.skip)?.skip;

/** Its commands go to the folder that as-node gives it. */
async function installNode(t, number, shared, settings) {
  const node = await Buzzline.install(t, { ...settings, BUZZLINE_STATE_DIR: path.join(shared, `node-${number}`) });
  const command = ['env', `BUZZLINE_STATE_DIR=${shared}`, AS_NODE, `${number}`, process.execPath, BIN, 'serve'];
  return Object.assign(node, { name: `node-${number}`, start: () => node.serve(command) });
}

function startHaproxy(t, fronts) {
  const binds = Object.entries(fronts).map(([name, port]) => [`FRONT_${name}`, `127.0.0.1:${port}`]);
  const env = {
    ...plainEnv(),
    ...Object.fromEntries(binds),
    KEEP_USER: 'yes',
    NODE_1: HOST,
    NODE_2: HOST,
    NODE_3: HOST,
  };
  const haproxy = spawn('haproxy', ['-db', '-f', path.join(ROOT, 'deploy/haproxy.cfg')], { env });
  t.teardown(() => haproxy.kill());
  let log = '';
  for (const stream of [haproxy.stdout, haproxy.stderr]) stream.on('data', (chunk) => (log += chunk));
  return (name, state) => {
    const latest = () => log.match(new RegExp(`(?<=nodes/${name} is )(UP|DOWN)`, 'g'))?.at(-1);
    return eventually(`HAProxy to find ${name} ${state}`, () => latest() === state);
  };
}

async function isRefused(port) {
  const socket = net.connect(port, HOST);
  const error = await once(socket, 'connect').catch((error) => error);
  socket.destroy();
  return error.code === 'ECONNREFUSED';
}

t.test('as-node refuses what would make a broken node', async (t) => {
  const refusal = (number, env) => spawnSync(AS_NODE, [number, 'true'], { env, encoding: 'utf8' }).stderr;
  for (const number of ['0', '01', '100', 'web']) t.match(refusal(number, {}), 'a number from 1 to 99');
  t.match(refusal('1', {}), 'set BUZZLINE_REDIS');
  t.match(refusal('1', { BUZZLINE_REDIS: 'anything' }), 'set BUZZLINE_PUBLIC_URL');
});

t.test('two nodes behind HAProxy', { skip, bail: true }, async (t) => {
  const [redis, mysql] = await Promise.all([RedisServer.start(), MysqlServer.start()]);
  t.teardown(() => Promise.all([redis.stop(), mysql.stop('SIGKILL')]));
  const fronts = {};
  for (const name of ['TELNET', 'SSH', 'WEB', 'TLS', 'HTTPS']) fronts[name] = await freePort();
  const shared = scratchFolder(t);
  const settings = {
    BUZZLINE_DATABASE: await mysql.newDatabase(),
    BUZZLINE_REDIS: redis.url,
    BUZZLINE_PUBLIC_URL: 'https://quiz.test',
    BUZZLINE_NODE_HOST: HOST,
    BUZZLINE_TLS_CERT: fixture('first.crt'),
    BUZZLINE_TLS_KEY: fixture('first.key'),
  };
  const nodes = [await installNode(t, 1, shared, settings), await installNode(t, 2, shared, settings)];
  const [one, two] = nodes;
  one.addPack(oddPack());
  await Promise.all(nodes.map((node) => node.start()));
  const finds = startHaproxy(t, fronts);
  await finds('node-3', 'DOWN');

  const env = { BUZZLINE_SSH_PORT: fronts.SSH, BUZZLINE_TLS_PORT: fronts.TLS };
  const door = Object.assign(new Buzzline(), { port: fronts.TELNET, webPort: fronts.WEB, stateDir: shared, env });
  t.teardown(() => {
    for (const player of door.players) player.close();
  });
  const clients = {
    telnet: () => door.players[door.players.push(Player.telnet(door.port)) - 1],
    ssh: () => openSsh(door),
    web: () => WebClient.hello(door),
    tls: () => overTls(door),
  };
  const arrivals = (node) => node.logged('signed in').length;
  let guests = 0;

  /** The player's `node` is the one that HAProxy chose. */
  async function arrive(by, name = `Guest${++guests}`) {
    const before = arrivals(one);
    const player = await clients[by]();
    player.type(name);
    await player.see(`Welcome, ${name}`);
    return Object.assign(player, { name, node: arrivals(one) > before ? one.name : two.name });
  }

  async function allArriveAt(t, node) {
    for (const by of Object.keys(clients)) t.equal((await arrive(by)).node, node.name, by);
  }

  const players = [];
  async function allScore(t, guess, points) {
    for (const player of players) player.type(guess);
    for (const player of players)
      await t.resolves(player.see(player.frames ? (reply) => JSON.stringify(reply).includes(points) : points));
  }

  await t.test('telnet, ssh and a WebSocket are spread over the nodes, and meet in one match', async (t) => {
    players.push(await arrive('telnet', 'Ann'), await arrive('ssh', 'Bob'), await arrive('web', 'Cy'));
    const [ann, ...friends] = players;
    t.same(new Set(players.map(({ node }) => node)), new Set([one.name, two.name]));
    ann.type('/new feud pack=odd seconds=600');
    const [, code] = await ann.see(/Room ([A-Z]{4,6})\b/);
    await t.resolves(ann.see('ssh -p 5022 quiz.test'), "the balancer's port is shown, and not the node's");
    await t.resolves(ann.see(`https://quiz.test/r/${code}`));
    for (const friend of friends) {
      friend.type(`/join ${code}`);
      await ann.see(friend.name);
    }
    ann.type('/start');
    for (const player of players) await player.see('Guess 1');
    await allScore(t, 'giraffe', '+40');
  });

  await t.test('a player is known by their own address, and HTTPS passes through', async (t) => {
    await door.player('Dee', { localAddress: '127.0.0.2' });
    t.ok(nodes.flatMap((node) => node.logged('signed in')).some(({ address }) => address === '127.0.0.2'));
    const browser = await overTls(door, { port: fronts.HTTPS });
    browser.type('GET / HTTP/1.1', 'Host: localhost', '');
    await t.resolves(browser.see('200 OK'));
  });

  await t.test('a handover of each node drops nobody', async (t) => {
    for (const node of nodes) t.match(node.run('reload'), { status: 0 });
    // A page connects again by itself, to whichever node HAProxy chooses.
    const page = players.pop();
    await page.closing();
    const resumed = await WebClient.hello(door, { token: page.token });
    await resumed.see('Guess 2');
    players.push(resumed);
    await allScore(t, 'trombone', '+30');
  });

  // `ssh` refuses a host key that has changed, and here it meets both nodes.
  await t.test('a drained node gets nobody new, and keeps those that it has', async (t) => {
    for (const [drained, other] of [nodes, [two, one]]) {
      t.match(drained.run('drain'), { status: 0 });
      await finds(drained.name, 'DOWN');
      await allArriveAt(t, other);
      t.match(drained.run('drain', '--undo'), { status: 0 });
      await finds(drained.name, 'UP');
    }
    await allScore(t, 'volcano', '+20');
  });

  await t.test('nobody is turned away while a death is yet to be noticed', async (t) => {
    await two.stop('SIGKILL');
    // Since its handover it is not this process's child, so `stop` cannot wait for it, and it may still take a connection.
    await eventually('node-2 to be dead', () => isRefused(6121));
    await allArriveAt(t, one);
    t.match(JSON.parse(one.run('status', '--json').stdout), { faults: 0 });
    t.notMatch(one.output + two.output, 'no PROXY header', 'the health checks trouble no port of the players');
  });
});
