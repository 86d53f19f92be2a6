/** Starts each server afresh, sets the load generator on it, and stops it. */
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { RedisServer } from '../../test/cluster/redis.ts';
import { Buzzline, eventually, freePort, plainEnv, scratchFolder } from '../../test/server/buzzline.ts';
import { edgePids, installWithEdge } from '../../test/server/net/edge-client.ts';
import type { Figures, Order } from './generator.ts';
import { BUZZLINE_PORTS } from './links.ts';
import { serveCommand } from './start.ts';
import type { Tape } from './tape.ts';

const LONGEST_TRIAL_MS = 300_000;
const SETTLE_MS = 300;

export interface Trial extends Omit<Order, 'ports' | 'pids' | 'redis'> {
  /** For a peer: what it says. */
  tape?: Tape;
  database?: string;
  /** Makes it a cluster, with a Redis of its own. */
  nodes?: number;
  /** For Buzzline's `node`, such as `--cpu-prof`. */
  nodeFlags?: string[];
}

interface Scope {
  teardown(cleanUp: () => unknown): void;
}

export async function run<Result = Figures>(trial: Trial): Promise<Result> {
  const cleanUps: (() => unknown)[] = [];
  const scope: Scope = { teardown: (cleanUp) => cleanUps.unshift(cleanUp) };
  try {
    return await (trial.tape ? onPeer(trial, scope) : onBuzzline(trial, scope));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

async function onBuzzline({ nodes, ...trial }: Trial, scope: Scope) {
  const server = nodes ? await RedisServer.start() : undefined;
  scope.teardown(() => server?.stop());
  const redis = server && { pid: server.pid, url: server.url };
  const started = [];
  while (started.length < (nodes ?? 1)) started.push(await startBuzzline(trial, redis?.url, scope));
  const apps = started.map(({ app }) => app);

  const ports = apps.map((app) => app.env[BUZZLINE_PORTS[trial.kind]]);
  const result = await generate({ ...trial, ports, redis, pids: apps.flatMap((app) => [app.pid, ...edgePids(app)]) });
  for (const app of apps) {
    const { faults, database } = await app.status();
    if (faults > 0 || database.dropped > 0) throw new Error(`Buzzline logged ${faults} faults or dropped writes.`);
    if (trial.nodeFlags?.length) await app.stop();
  }
  return { ...result, start: started[0].start };
}

async function startBuzzline({ database, nodeFlags, ...trial }: Trial, redis: string | undefined, scope: Scope) {
  const install = trial.kind === 'ssh' || trial.kind === 'tls' ? installWithEdge : Buzzline.install;
  const app = await install(scope, {
    BUZZLINE_WEB_PORT: await freePort(),
    BUZZLINE_MAX_PER_ADDRESS: 0,
    BUZZLINE_MAX_LINES_PER_SECOND: 0,
    BUZZLINE_DATABASE: database,
    BUZZLINE_REDIS: redis,
  });
  // The server has a process group of its own, which Ctrl-C does not reach.
  const stop = () => app.stop('SIGKILL');
  process.on('exit', stop);
  scope.teardown(() => process.off('exit', stop));
  // Any subcommand makes the database, so that the start is a warm one.
  app.run('packs');
  const began = performance.now();
  await app.serve(serveCommand(nodeFlags));
  return { app, start: performance.now() - began };
}

async function onPeer({ tape, kind, job, players, turns }: Trial, scope: Scope) {
  const [port, tapeFile] = [await freePort(), path.join(scratchFolder(scope), 'tape.json')];
  writeFileSync(tapeFile, JSON.stringify(tape));
  const script = path.join(import.meta.dirname, '../peers', `${kind}.js`);
  const env = { ...plainEnv(), NODE_ENV: 'production' };
  const peer = spawn(process.execPath, [script, String(port), tapeFile], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(peer, 'exit');
  scope.teardown(() => peer.kill('SIGKILL') && exited);
  let said = '';
  peer.stdout.on('data', (chunk) => {
    said += chunk;
  });
  await eventually(`${kind} to start`, () => said.includes('ready'));
  return generate({ kind, job, players, turns, ports: [port], pids: [Number(peer.pid)] });
}

async function generate(order: Order) {
  await sleep(SETTLE_MS);
  const script = path.join(import.meta.dirname, 'generator.ts');
  const generator = fork(script, [JSON.stringify(order)], { timeout: LONGEST_TRIAL_MS });
  const closed = once(generator, 'close');
  const [result] = await Promise.race([once(generator, 'message'), closed.then(() => [])]);
  await closed;
  if (!result) throw new Error(`The ${order.job} trial of ${order.kind} failed.`);
  return result;
}
