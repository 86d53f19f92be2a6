// docs/containers.md, followed with Docker Compose on Podman. `run` makes the base image and starts this file.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { Buzzline, eventually, oddPack, plainEnv } from '../server/buzzline.ts';
import { openSsh } from '../system/clients.ts';

const { SCRATCH } = process.env;
const ROOT = path.join(import.meta.dirname, '../..');
const SOCKET = path.join(SCRATCH, 'podman.sock');
const NAME = 'show-buzzline-1';
const env = { ...plainEnv(), DOCKER_HOST: `unix://${SOCKET}` };

const run = (program, args, input = '') => execFileSync(program, args, { env, input, encoding: 'utf8' }).trim();
const podman = (...args) => run('podman', args);
const PROJECT = ['--project-name=show', `--project-directory=${SCRATCH}`, `--file=${ROOT}/compose.yaml`];
const compose = (...args) => run('docker-compose', [...PROJECT, ...args]);
const inspect = (field) => podman('inspect', `--format={{${field}}}`, NAME);

/** Podman leaves the timing of health checks to systemd, so here they are run by hand. */
const isHealthy = (container) => spawnSync('podman', ['healthcheck', 'run', container], { env }).status === 0;

async function up(needed = ['show-mysql-1'], servers = [NAME]) {
  const starting = spawn('docker-compose', [...PROJECT, 'up', '--detach', '--no-build'], { env, stdio: 'inherit' });
  const isUp = () => needed.every(isHealthy) && starting.exitCode === 0 && servers.every(isHealthy);
  await eventually('the containers to be healthy', isUp, 180_000);
}

const engine = spawn('podman', ['system', 'service', '--time=0', env.DOCKER_HOST], { env, stdio: 'ignore' });
const door = Object.assign(new Buzzline(), { port: 5020, stateDir: SCRATCH, env: { BUZZLINE_SSH_PORT: 5022 } });
t.teardown(() => {
  for (const player of door.players) player.close();
  compose('down', '--volumes');
  engine.kill();
});
let key;

t.test('the image builds, and serves from MySQL as an ordinary user', async (t) => {
  podman('build', '--format=docker', '--network=none', '--build-arg=BASE=localhost/base', '--tag=show-buzzline', ROOT);
  const settings = ['MYSQL_PASSWORD=sesame', 'MYSQL_IMAGE=localhost/base', 'BUZZLINE_PUBLIC_URL=http://quiz.test:5080'];
  fs.writeFileSync(path.join(SCRATCH, '.env'), settings.join('\n'));
  await eventually("Podman's socket", () => fs.existsSync(SOCKET));
  await up();
  t.same(compose('ps', '--services').split('\n').sort(), ['buzzline', 'mysql']);
  const status = JSON.parse(compose('exec', '-T', 'buzzline', 'buzzline', 'status', '--json'));
  t.match(status, { pid: 1, faults: 0, database: { engine: 'mysql', up: true } });
  t.equal(podman('exec', NAME, 'stat', '--format=%U', '/proc/1'), 'buzzline');
  t.match(compose('logs', 'buzzline'), 'ssh -p 5022 quiz.test');
  t.match(await (await fetch('http://127.0.0.1:5080/')).text(), /<!doctype html>/i);
});

t.test('an imported pack is played by SSH and telnet, and a stop tells both and keeps the match', async (t) => {
  const importing = 'cat >/tmp/odd.json && buzzline import /tmp/odd.json';
  const pack = JSON.stringify({ format: 1, ...oddPack() });
  t.match(run('podman', ['exec', '--interactive', NAME, 'sh', '-c', importing], pack), 'mysql://');
  const [ann] = await door.room('feud pack=odd seconds=600', 'Ann');
  const bob = openSsh(door);
  bob.type('Bob', ann.code);
  [, key] = await bob.see(/Rejoin key: (\S+)/);
  ann.type('/start');
  await bob.see('Guess 1');
  bob.type('giraffe');
  await bob.see('+40');
  compose('stop', 'buzzline');
  for (const player of [ann, bob]) await player.see('Your seat is saved');
  t.equal(inspect('.State.ExitCode'), '0');
});

t.test('new containers on the same volumes have the match and the host key', async (t) => {
  compose('down');
  await up();
  const bob = openSsh(door);
  bob.type(key);
  await bob.see('Guess 2');
  bob.type('trombone');
  await t.resolves(bob.see('+30'));
});

t.test('three nodes behind HAProxy take its place, with its host key', async (t) => {
  compose('down');
  const nodes = ['node-1', 'node-2', 'node-3'];
  for (const node of nodes) podman('tag', 'show-buzzline', `show-${node}`);
  fs.cpSync(path.join(ROOT, 'deploy/haproxy.cfg'), path.join(SCRATCH, 'deploy/haproxy.cfg'));
  const images = ['REDIS_IMAGE=localhost/base', 'HAPROXY_IMAGE=localhost/base'];
  const settings = ['', 'COMPOSE_PROFILES=nodes', 'LONE_SERVERS=0', 'REDIS_PASSWORD=hush', ...images];
  fs.appendFileSync(path.join(SCRATCH, '.env'), settings.join('\n'));
  await up(
    ['show-mysql-1', 'show-redis-1'],
    nodes.map((node) => `show-${node}-1`),
  );
  const buzzline = (node, ...args) => compose('exec', '-T', node, 'buzzline', ...args);
  // A node that is listening by the time its name resolves is logged once, as "('node-1') is UP/READY".
  const states = (node) => compose('logs', 'balancer').matchAll(new RegExp(`nodes/${node} .*?is (UP|DOWN)`, 'g'));
  const isUp = (node) => [...states(node)].at(-1)?.[1] === 'UP';
  await eventually('HAProxy to find the nodes', () => nodes.every(isUp), 90_000);

  const players = await door.room('feud pack=odd seconds=600', 'Cy', 'Dee');
  const eve = openSsh(door);
  eve.type('Eve', players[0].code);
  await eve.see('Rejoin key');
  t.same(
    nodes.map((node) => JSON.parse(buzzline(node, 'status', '--json')).players),
    [1, 1, 1],
  );
  players[0].type('/start');
  await eve.see('Guess 1');
  buzzline('node-1', 'drain');
  eve.type('giraffe');
  await t.resolves(eve.see('+40'));

  compose('up', '--detach', '--no-build', '--no-deps', '--force-recreate', 'node-1');
  await eventually('the new node-1', () => isHealthy('show-node-1-1'), 60_000);
  // It has the fewest connections, so once HAProxy has found it again it is given the next.
  let guests = 0;
  while (JSON.parse(buzzline('node-1', 'status', '--json')).players === 0 && guests < 30)
    await door.player(`Guest${++guests}`);
  t.ok(guests < 30, 'a node whose container has been replaced is sent players');
  t.equal(JSON.parse(buzzline('node-1', 'status', '--json')).cluster.nodes.length, 3);
  t.match(await (await fetch('http://127.0.0.1:5080/')).text(), /<!doctype html>/i);
});
