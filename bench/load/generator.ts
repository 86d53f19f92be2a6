/** The load generator, in a process of its own: it does one job on one server, reports, and exits. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Tally } from './contestant.ts';
import { Crowd, THINK_MS } from './crowd.ts';
import { BUZZLINE_PORTS, type Kind } from './links.ts';
import { cpuMicroseconds, median, percentile, type RedisToRead, redisUse, residentKiB } from './meter.ts';
import { record } from './tape.ts';

export interface Order {
  job: keyof typeof JOBS;
  kind: Kind;
  /** One for each node. */
  ports: number[];
  /** The servers, and any edge. */
  pids: number[];
  redis?: RedisToRead;
  /** A room's guests connect to other nodes than its owner does. */
  scattered?: boolean;
  players: number;
  /** The length of each window, in paced guesses from each player. Part of a turn would miss its share of reveals. */
  turns: number;
}

export type Figures = Record<string, number>;

const ROOM_SIZE = 4;
/** Long enough for the checkpoints and the queued writes that the last guesses caused. */
const AFTERMATH_MS = 1700;
const RELEASES = 8;
/** Before each window, as a share of it: for the compiler, the heap and any cache to settle. */
const WARM_UP = { paced: 1 / 3, saturated: 1 / 10 };

const order: Order = JSON.parse(process.argv[2]);
const { kind, ports, pids, redis, scattered, players, turns } = order;
const tally = new Tally();
const venue = { kind, ports, scattered, tally, judged: kind in BUZZLINE_PORTS };
const inAll = (used: (pid: number) => number) => pids.reduce((sum, pid) => sum + used(pid), 0);

/** Returns the way to read what each guess since has cost. */
async function startMeter() {
  const read = async () => {
    const inRedis = redis ? await redisUse(redis) : [];
    return [inAll(cpuMicroseconds), cpuMicroseconds(process.pid), tally.characters, ...inRedis];
  };
  const [before, verdicts] = [await read(), tally.verdicts];
  tally.waits = [];
  return async () => (await read()).map((now, index) => (now - before[index]) / (tally.verdicts - verdicts));
}

async function play(): Promise<Figures> {
  const crowd = new Crowd(venue, players, ROOM_SIZE);
  const idle = inAll(residentKiB);
  const began = performance.now();
  await crowd.join();
  const joins = players / ((performance.now() - began) / 1000);
  await crowd.start();
  await crowd.spread();

  const stop = crowd.pace();
  await sleep(Math.ceil(turns * WARM_UP.paced) * THINK_MS);
  let meter = await startMeter();
  const resident: number[] = [];
  while (resident.length < turns) resident.push(await sleep(THINK_MS).then(() => inAll(residentKiB)));
  const [paced, generatorPaced, bytes, redisPaced, redisSent, redisRun] = await meter();
  const p99 = percentile(tally.waits, 0.99);
  stop();

  crowd.saturate();
  await sleep(turns * WARM_UP.saturated * THINK_MS);
  meter = await startMeter();
  await sleep(turns * THINK_MS);
  await crowd.rest();
  await sleep(AFTERMATH_MS);
  const [saturated, generatorSaturated, , redisSaturated] = await meter();

  const memory = (median(resident) - idle) / players;
  const share = (guess: keyof Tally['said']) => (100 * tally.scored[guess]) / tally.said[guess];
  const scoring = venue.judged && {
    exactScored: share('exact'),
    nearScored: share('near'),
    wrongScored: share('wrong'),
  };
  const costs = { paced, saturated, memory, joins, p99, idle: (idle * 1024) / 1e6 };
  const inRedis = redis && { redisPaced, redisSaturated, redisSent, redisRun };
  return { ...costs, ...inRedis, bytes, generatorPaced, generatorSaturated, guesses: tally.guesses, ...scoring };
}

async function release(): Promise<Figures> {
  const crowd = new Crowd(venue, players, players);
  await crowd.join();
  await crowd.start();
  const times: number[] = [];
  while (times.length < RELEASES) {
    const endsMatch = crowd.everyone[0].questions % 5 === 0;
    const time = await crowd.release();
    if (!endsMatch) times.push(time);
  }
  return { release: median(times) };
}

const JOBS = { play, release, record: () => record(venue, players, players > ROOM_SIZE ? 1 : 20) };

process.on('disconnect', () => process.exit(1));
process.send?.(await JOBS[order.job](), () => process.exit(0));
