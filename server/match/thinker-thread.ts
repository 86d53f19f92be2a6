/** The worker behind `thinker.ts`. */
import { on } from 'node:events';
import { parentPort } from 'node:worker_threads';
import type { Order } from './thinker.ts';

if (parentPort) {
  for await (const [{ module, job, waiting }] of on(parentPort, 'message') as AsyncIterable<[Order]>) {
    try {
      const thinker: { default(job: string, waiting: number): string } = await import(module);
      parentPort.postMessage({ line: thinker.default(job, waiting) });
    } catch (error) {
      parentPort.postMessage({ error: String(error) });
    }
  }
}
