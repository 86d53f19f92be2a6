/** `npm run bench`: real Feud on the built server, in turn with servers that only relay. docs/performance.md has the method. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, Option } from 'commander';
import { MysqlServer, mysqld } from '../test/db/engines.ts';
import { bystander, describeBystander, LOAD_NAMES } from './bystander/loads.ts';
import type { Finding } from './bystander/trial.ts';
import { whole } from './flags.ts';
import { BUZZLINE_PORTS, type Kind } from './load/links.ts';
import { CLUSTERS, describe, type Samples, summarise } from './load/report.ts';
import { run, type Trial } from './load/servers.ts';
import type { Tapes } from './load/tape.ts';

const PARTS = ['play', 'release', 'browser', 'encrypted', 'scale', 'cluster', 'bystander'];
const TELNET_PATH: Kind[] = ['telnet', 'net', 'colyseus', 'socket-io'];
const BROWSER_PATH: Kind[] = ['browser', 'ws'];
const ENCRYPTED: Kind[] = ['ssh', 'tls'];
const BIG_ROOM = 1000;
const PLAYERS_ON_A_NODE = 1000;

const flags = new Command('npm run bench --')
  .addOption(new Option('--parts <part...>', 'what to measure').choices(PARTS).default(PARTS))
  .addOption(new Option('--servers <server...>', 'only these').choices([...TELNET_PATH, ...BROWSER_PATH, ...ENCRYPTED]))
  .addOption(new Option('--loads <load...>', 'for the bystander').choices(LOAD_NAMES).default(LOAD_NAMES))
  .option('--players <count>', 'in rooms of four', whole(100, 15_000), 5000)
  .option('--rounds <count>', 'how often to measure each server', whole(1, 20), 3)
  .option('--turns <count>', 'the length of each window, in turns of 2 s; 3 makes a short run', whole(1, 30), 15)
  .option('--batched', "join all that the peers say at one moment into one message, as Buzzline's own writes do")
  .option('--profile <folder>', 'write a CPU profile of Buzzline for each trial')
  .option('--json', 'print JSON')
  .parse()
  .opts();

if (process.platform !== 'linux') throw new Error('The benchmark reads /proc, so run it on Linux.');
if (!existsSync(path.join(import.meta.dirname, 'node_modules/socket.io'))) {
  execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd: import.meta.dirname, stdio: ['ignore', 2, 2] });
}
process.on('SIGINT', () => process.exit(130));

const { parts, players, rounds, turns } = flags;
const nodeFlags = flags.profile ? ['--cpu-prof', `--cpu-prof-dir=${path.resolve(flags.profile)}`] : [];
const samples: Samples = {};
const findings: Finding[] = [];
const tapes = new Map<number, Tapes>();

async function measure(server: string, trial: Omit<Trial, 'turns'>): Promise<void> {
  console.error(`${server}: ${trial.job}, ${trial.players} players`);
  samples[server] ??= {};
  for (const [figure, value] of Object.entries(await run({ ...trial, turns, nodeFlags }))) {
    samples[server][figure] = [...(samples[server][figure] ?? []), value];
  }
}

async function tapeFor(kind: Kind, roomSize: number) {
  if (kind in BUZZLINE_PORTS) return undefined;
  const recorded =
    tapes.get(roomSize) ?? (await run<Tapes>({ job: 'record', kind: 'browser', players: roomSize, turns }));
  tapes.set(roomSize, recorded);
  return recorded[kind === 'ws' ? 'json' : flags.batched ? 'batched' : 'text'];
}

async function compare(kinds: Kind[], job: 'play' | 'release'): Promise<void> {
  const [count, roomSize] = job === 'play' ? [players, 4] : [BIG_ROOM, BIG_ROOM];
  for (const kind of kinds.filter((each) => flags.servers?.includes(each) ?? true)) {
    await measure(kind, { job, kind, players: count, tape: await tapeFor(kind, roomSize) });
  }
}

async function withMysql(trials: (newDatabase: () => Promise<string>) => Promise<void>): Promise<void> {
  if (!mysqld) return console.error('MariaDB is left out: install it, or set BUZZLINE_TEST_MYSQLD.');
  const server = await MysqlServer.start();
  await trials(() => server.newDatabase());
  await server.stop('SIGKILL');
}

const TELNET_PLAY = { job: 'play', kind: 'telnet' } as const;

async function scale(): Promise<void> {
  const sizes = [1000, 10_000];
  for (const size of sizes) await measure(`SQLite ${size}`, { ...TELNET_PLAY, players: size });
  await withMysql(async (newDatabase) => {
    for (const size of sizes)
      await measure(`MariaDB ${size}`, { ...TELNET_PLAY, players: size, database: await newDatabase() });
  });
}

/** Each node has the same number of players, since a guess costs less in a fuller process. */
function cluster(): Promise<void> {
  return withMysql(async (newDatabase) => {
    for (const [name, shape] of Object.entries(CLUSTERS)) {
      const inAll = PLAYERS_ON_A_NODE * (shape.nodes ?? 1);
      await measure(name, { ...TELNET_PLAY, ...shape, players: inAll, database: await newDatabase() });
    }
  });
}

for (let round = 0; round < rounds; round++) {
  if (parts.includes('play')) await compare(TELNET_PATH, 'play');
  if (parts.includes('release')) await compare(TELNET_PATH, 'release');
  if (parts.includes('browser')) await compare(BROWSER_PATH, 'play');
  if (parts.includes('encrypted')) await compare(parts.includes('play') ? ENCRYPTED : ['telnet', ...ENCRYPTED], 'play');
  if (parts.includes('scale')) await scale();
  if (parts.includes('cluster')) await cluster();
  if (parts.includes('bystander')) findings.push(...(await bystander(flags.loads)));
}
const summary = summarise(samples);
if (flags.json) console.log(JSON.stringify({ ...summary, bystander: findings }, null, 2));
if (!flags.json && Object.keys(samples).length > 0) console.log(describe(summary));
if (!flags.json && findings.length > 0) console.log(`\n${describeBystander(findings)}`);
