/** `npm run soak`: every game at once on the built server, through handovers and an outage; then what is left behind. */
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { withDatabase } from '../db/database.ts';
import { RedisServer } from '../test/cluster/redis.ts';
import { MysqlServer, mysqld } from '../test/db/engines.ts';
import { Buzzline, eventually, freePort } from '../test/server/buzzline.ts';
import { whole } from './flags.ts';
import { Night } from './soak/party.ts';

const MOST_HEAP_GROWTH = 1.1;
/** Time for the last sockets to close, and for the last checkpoint and allowances to be swept. */
const SETTLE_MS = 5000;

const { minutes, parties, nodes } = new Command('npm run soak --')
  .option('--minutes <count>', 'of play', whole(2, 120), 15)
  .option('--parties <count>', 'rooms at once', whole(12, 500), 60)
  .option('--nodes <count>', 'more than one are a cluster, whose Redis is restarted too', whole(1, 4), 1)
  .parse()
  .opts();
if (!mysqld) throw new Error('The soak stops and starts a database: install MariaDB, or set BUZZLINE_TEST_MYSQLD.');

const cleanUps: (() => unknown)[] = [];
process.on('SIGINT', () => process.exit(130));
process.on('exit', () => cleanUps.reverse().map((cleanUp) => cleanUp()));

const mysql = await MysqlServer.start();
const database = await mysql.newDatabase();
const redis = nodes > 1 ? await RedisServer.start() : undefined;
const apps: Buzzline[] = [];
while (apps.length < nodes) {
  const env = {
    BUZZLINE_DATABASE: database,
    BUZZLINE_REDIS: redis?.url,
    BUZZLINE_WEB_PORT: await freePort(),
    BUZZLINE_MAX_PER_ADDRESS: 0,
    NODE_OPTIONS: `--import=${import.meta.resolve('./soak/census.js')} --no-warnings`,
  };
  apps.push(await Buzzline.start({ teardown: (cleanUp: () => unknown) => cleanUps.push(cleanUp) }, env));
}
const night = new Night(apps.map(({ port, env }) => ({ telnet: port, web: env.BUZZLINE_WEB_PORT })));
const sum = <Each>(all: Each[], count: (each: Each) => number) => all.reduce((total, each) => total + count(each), 0);
const began = performance.now();

async function atShare(share: number, what: string): Promise<void> {
  await sleep(share * minutes * 60_000 - (performance.now() - began));
  const all = await Promise.all(apps.map((app) => app.status()));
  const [players, matches] = [sum(all, (each) => each.players), sum(all, (each) => each.matches)];
  const queued = sum(all, (each) => each.database.queued);
  const minute = ((performance.now() - began) / 60_000).toFixed(1).padStart(4);
  console.log(`${minute} min  ${players} players, ${matches} matches, ${queued} writes queued: ${what}`);
}

async function census() {
  const all = await Promise.all(apps.map(censusOf));
  return Object.fromEntries(Object.keys(all[0]).map((kind) => [kind, sum(all, (each) => each[kind])]));
}

async function censusOf(app: Buzzline) {
  const file = path.join(app.stateDir, 'census.json');
  await sleep(SETTLE_MS);
  await eventually('the queue to be written', async () => (await app.status()).database.queued === 0);
  rmSync(file, { force: true });
  process.kill(app.pid, 'SIGUSR2');
  await eventually('the census', () => existsSync(file));
  return JSON.parse(readFileSync(file, 'utf8'));
}

// A handover starts a new heap, so all three come early, and the last process is measured twice.
const unused = await census();
let sendHome = night.gather(parties);
for (const share of [0.05, 0.1, 0.15]) {
  await atShare(share, 'a handover');
  for (const app of apps) await app.reload();
}
if (redis) {
  await atShare(0.25, 'a node is drained');
  await apps[0].runAside('drain');
  await atShare(0.3, 'the drain is undone');
  await apps[0].runAside('drain', '--undo');
}
await atShare(0.4, 'everyone goes home, and the warm heap is measured');
await sendHome();
const warm = await census();
sendHome = night.gather(parties);
if (redis) {
  await atShare(0.5, 'Redis restarts empty');
  night.calm = sleep(SETTLE_MS)
    .then(() => redis.restart())
    .then(() => sleep(SETTLE_MS));
}
await atShare(0.6, 'the database stops');
await mysql.stop();
await atShare(0.7, 'the database starts');
await mysql.start();
await atShare(1, 'everyone goes home');
await sendHome();
const last = await census();

const stored = await withDatabase({ stateDir: apps[0].stateDir, database }, ({ connection }) =>
  connection.sql.selectFrom('matches').select('room').execute(),
);
const unaccounted = new Map(night.endedIn);
for (const { room } of stored) unaccounted.set(room, (unaccounted.get(room) ?? 0) - 1);
const wrongRooms = [...unaccounted].filter(([, difference]) => difference !== 0);
const errors = apps.flatMap((app) => app.output.match(/^\{"level":(50|60|"error"|"fatal").*/gm) ?? []);
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
const ended = [...night.endedOf].map(([title, count]) => `${title} ${count}`);

const checks: [holds: boolean, words: string][] = [
  [![...night.endedOf.values()].includes(0), `every mode was played to its end: ${ended.join(', ')}`],
  [night.drops > 0 && night.rejoins === night.drops, `${night.drops} drops, ${night.rejoins} rejoins`],
  [wrongRooms.length === 0, `${stored.length} matches stored; ${wrongRooms.length} rooms differ from what was seen`],
  [last.sessions === 0 && last.rooms === 0, `${last.sessions} sessions and ${last.rooms} rooms are left in the heap`],
  [last.timers <= unused.timers, `${last.timers} timers, and ${unused.timers} before anyone came`],
  [last.heap <= warm.heap * MOST_HEAP_GROWTH, `the heap is ${megabytes(last.heap)}; warm, ${megabytes(warm.heap)}`],
  [errors.length === 0, [`${errors.length} errors were logged`, ...errors.slice(0, 5)].join('\n')],
];
if (redis) {
  const keys: string[] = await redis.command('keys', 'buzzline:*');
  const kept = keys.filter((key) => /^buzzline:(rooms|results|held|name|token):/.test(key));
  checks.push([
    kept.length === 0,
    `${kept.length} keys of rooms, results or names are left in Redis ${kept.slice(0, 5)}`,
  ]);
}
for (const [holds, words] of checks) console.log(`${holds ? 'ok    ' : 'FAILED'}  ${words}`);
process.exit(checks.every(([holds]) => holds) ? 0 : 1);
