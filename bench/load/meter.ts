/** What a process has used, as Linux counts it. */
import { readFileSync } from 'node:fs';
import { Redis } from 'ioredis';

const MICROSECONDS_PER_TICK = 10_000;

/** User and system time, of all its threads. */
export function cpuMicroseconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * MICROSECONDS_PER_TICK;
}

export function residentKiB(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
}

export interface RedisToRead {
  pid: number;
  url: string;
}

/** Its CPU, the commands that it was sent, and all that it ran, counting those inside scripts. */
export async function redisUse({ pid, url }: RedisToRead): Promise<number[]> {
  const client = new Redis(url, { protocol: 2 });
  const stats = await client.info('commandstats').finally(() => client.disconnect());
  const calls = (names: string) =>
    [...stats.matchAll(new RegExp(`_(?:${names}):calls=(\\d+)`, 'g'))].reduce(
      (sum, [, count]) => sum + Number(count),
      0,
    );
  return [cpuMicroseconds(pid), calls('eval|evalsha|publish|ping'), calls('.+')];
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const at = (sorted.length - 1) * share;
  return (sorted[Math.floor(at)] + sorted[Math.ceil(at)]) / 2;
}

export const median = (values: readonly number[]) => percentile(values, 0.5);
