/** One load on a fresh server, with a bystander looking on. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Buzzline, freePort } from '../../test/server/buzzline.ts';
import { median } from '../load/meter.ts';
import { serveCommand } from '../load/start.ts';
import { Client } from './client.ts';

export interface Outcome {
  /** Whether those who made the load got what they asked for. */
  served: boolean;
  outcome: string;
}

export interface Load {
  title: string;
  /** Fills the database before the server starts. */
  seed?(app: Buzzline): Promise<void>;
  /** Gets everyone into place, and returns the part during which the bystander's waits count. */
  prepare(app: Buzzline): Promise<() => Promise<Outcome>>;
}

export interface Finding extends Outcome {
  load: string;
  medianMs: number;
  worstMs: number;
}

const LONGEST_TRIAL_MS = 150_000;

export async function trial(load: Load): Promise<Finding> {
  const cleanUps: (() => unknown)[] = [];
  const teardown = (cleanUp: () => unknown) => cleanUps.unshift(cleanUp);
  try {
    // Everyone comes from one address. Each session's own allowances hold.
    const app = await Buzzline.install(
      { teardown },
      { BUZZLINE_WEB_PORT: await freePort(), BUZZLINE_MAX_PER_ADDRESS: 0 },
    );
    // The server has a process group of its own, which Ctrl-C does not reach.
    const stop = () => app.stop('SIGKILL');
    process.on('exit', stop);
    teardown(() => process.off('exit', stop));
    teardown(Client.closeAll);
    await load.seed?.(app);
    await app.serve(serveCommand());
    const press = await load.prepare(app);

    const probe = fork(path.join(import.meta.dirname, 'probe.ts'), [String(app.port)], { timeout: LONGEST_TRIAL_MS });
    teardown(() => probe.kill());
    const gone = once(probe, 'exit').then(() => []);
    const report = async () => {
      const [message] = await Promise.race([once(probe, 'message'), gone]);
      if (!message) throw new Error(`The bystander was cut off during "${load.title}".`);
      return message;
    };
    await report();
    const outcome = await press();
    probe.send('stop', () => {});
    const waits: number[] = await report();
    const { faults } = await app.status();
    if (faults > 0) throw new Error(`Buzzline logged ${faults} faults during "${load.title}".`);
    return { load: load.title, medianMs: median(waits), worstMs: Math.max(...waits), ...outcome };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

export function secondsSince(began: number): string {
  return `${((performance.now() - began) / 1000).toFixed(1)} s`;
}
