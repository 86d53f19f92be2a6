// Many matches over three nodes, through a seeded run of failures. BUZZLINE_TEST_SEED picks another run.
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Random } from '../../server/rounds/random.ts';
import { Cluster, FEUD, needsCluster, scoresIn } from '../cluster/nodes.ts';
import { stopSharedServer } from '../db/engines.ts';
import { eventually } from '../server/buzzline.ts';

t.teardown(stopSharedServer);

const TABLES = 12;
const PAST_THE_LEASE_MS = 8000;
const ANSWERS = ['giraffe', 'trombone', 'volcano', 'spinach'];
const seeded = (purpose) =>
  new Random({ seed: hash('sha256', `${process.env.BUZZLINE_TEST_SEED ?? 5020} ${purpose}`), drawn: 0 });

/** Follows every write that Redis makes, and judges it apart from the scripts that made it. */
class Owners {
  wrongs = [];
  writes = 0;
  moves = 0;
  #latest = new Map();
  #caller;

  async watch(redis) {
    const client = await redis.connect();
    const monitor = await client.monitor();
    client.disconnect();
    monitor.on('error', () => {}).on('monitor', (_time, words, source) => this.#see(words, source));
  }

  #see([command, key, ...rest], source) {
    if (source !== 'lua') this.#caller = rest[1];
    const code = source === 'lua' && command === 'HSET' && /^buzzline:room:(\w+)$/.exec(key)?.[1];
    if (!code) return;
    const latest = this.#latest.get(code) ?? { epoch: -1 };
    if (rest[0] === 'node') {
      const epoch = Number(rest[3]);
      if (epoch < latest.epoch) this.wrongs.push(`${code} went back from epoch ${latest.epoch} to ${epoch}`);
      if (epoch > latest.epoch && epoch > 1) this.moves++;
      const former = new Set(latest.former).add(
        latest.node === rest[1] || epoch > latest.epoch ? undefined : latest.node,
      );
      if (former.has(rest[1]) && epoch === latest.epoch) this.wrongs.push(`${code} has two owners at epoch ${epoch}`);
      this.#latest.set(code, { node: rest[1], epoch, former });
    } else if (rest[0].includes(':') && latest.node) {
      this.writes++;
      if (this.#caller !== latest.node) this.wrongs.push(`${code} was written by ${this.#caller}, not ${latest.node}`);
    }
  }
}

/** Guesses whatever the prompt says, starts the next match, and comes back by key to any node that will have them. */
class Regular {
  #connections = [];
  #guesses = 0;

  constructor(player, nodes) {
    Object.assign(this, { name: player.name, key: player.key, code: player.code, nodes, random: seeded(player.name) });
    this.#connections.push(player);
  }

  get announced() {
    const endings = this.#connections.flatMap(({ text }) => [
      ...text.matchAll(/Final scores\W+(\w+) +(\d+)\s+(\w+) +(\d+)/g),
    ]);
    return endings.map(([, first, best, second, worst]) => `${first} ${best}, ${second} ${worst}`);
  }

  async play(goesOn) {
    while (goesOn()) {
      await sleep(this.random.between(100, 300));
      const player = this.#connections.at(-1);
      if (player.closed) await this.#comeBack();
      else if (/No seat is being held|try again in a moment/.test(player.text.slice(-200))) player.close();
      else if (/\/again|\/start/.test(player.text.slice(-60))) player.type('/start');
      // A miss that is never made twice shows which match it was made in.
      else
        player.type(this.random.between(0, 1) ? ANSWERS[this.random.between(0, 3)] : `${this.name}x${++this.#guesses}`);
    }
  }

  async #comeBack() {
    const player = await this.nodes[this.random.between(0, 2)].connect().catch(() => null);
    if (!player) return;
    this.#connections.push(player);
    player.type(`/rejoin ${this.key}`);
    await player.see(/Room [A-Z]{4}/).catch(() => player.close());
  }
}

const FAILURES = {
  async 'a node is killed, and stays down'(_cluster, node) {
    await node.stop('SIGKILL');
    await sleep(PAST_THE_LEASE_MS);
    await node.serve();
  },
  async 'a node is killed, and restarts at once'(_cluster, node) {
    await node.stop('SIGKILL');
    await node.serve();
  },
  async 'a node is frozen past its lease'(_cluster, node) {
    process.kill(node.pid, 'SIGSTOP');
    await sleep(PAST_THE_LEASE_MS);
    process.kill(node.pid, 'SIGCONT');
  },
  async 'a node is cut off from Redis'(_cluster, node) {
    node.cable.cut();
    await sleep(PAST_THE_LEASE_MS);
    node.cable.mend();
  },
  async 'Redis restarts empty'(cluster, _node, owners) {
    await cluster.redis.restart();
    await owners.watch(cluster.redis);
  },
  async 'a node is drained and handed over'(_cluster, node) {
    await node.runAside('drain');
    await node.reload();
    await node.runAside('drain', '--undo');
  },
};

t.test('no room has two owners, and each announced result is stored once', needsCluster(), async (t) => {
  const cluster = await Cluster.start(t, 3, { BUZZLINE_MAX_LINES_PER_SECOND: '0', BUZZLINE_MAX_PER_ADDRESS: '0' });
  const [{ nodes }, random, owners] = [cluster, seeded('failures'), new Owners()];
  await owners.watch(cluster.redis);
  const tables = [];
  for (let table = 0; table < TABLES; table++) {
    const players = await cluster.room(
      FEUD,
      [nodes[table % 3], `A${table}`],
      [nodes[random.between(0, 2)], `B${table}`],
    );
    await cluster.copied(players[0].code, players[1].key);
    tables.push(players.map((player) => new Regular(player, nodes)));
  }
  let isOn = true;
  const playing = Promise.all(tables.flat().map((regular) => regular.play(() => isOn)));
  t.teardown(() => {
    isOn = false;
  });

  for (const failure of random.shuffled([...Object.keys(FAILURES), ...Object.keys(FAILURES)])) {
    await sleep(random.between(500, 2500));
    await FAILURES[failure](cluster, nodes[random.between(0, 2)], owners);
    await cluster.whole();
    const before = tables.map((table) => table.map(({ announced }) => announced.length));
    const playsOn = (table, at) => table.every(({ announced }, seat) => announced.length > before[at][seat]);
    await eventually(`every table to finish a match after ${failure}`, () => tables.every(playsOn));
    t.pass(failure);
  }
  isOn = false;
  await playing;

  const stored = await cluster.results();
  t.same(owners.wrongs, [], `${owners.writes} writes and ${owners.moves} moves of rooms`);
  t.ok(owners.writes > 0 && owners.moves > 0);
  const held = await Promise.all(nodes.map(async (node) => (await node.status()).rooms));
  t.equal(held[0] + held[1] + held[2], TABLES, 'each room is on one node');
  for (const { name, code, announced } of tables.flat()) {
    const rest = stored.filter(({ room }) => room === code).map(scoresIn);
    const unstored = announced.filter((scores) => rest.splice(0, rest.indexOf(scores) + 1).length === 0);
    t.same(unstored, [], `the ${announced.length} results that ${name} heard are stored, in that order`);
  }
  const misses = stored.flatMap((match) => [...new Set(JSON.stringify(match).match(/\b[AB]\d+x\d+\b/gi))]);
  t.ok(misses.length > 0);
  t.equal(new Set(misses).size, misses.length, `none of ${stored.length} matches is stored twice`);
  t.same(cluster.errors(), []);
});
