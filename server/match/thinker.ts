/**
 * Bots that have to think do it in one worker thread, a job at a time, so that the event loop never waits for them.
 * The queue is kept on this side, where a job that is no longer wanted can be taken out of it.
 */
import { Worker } from 'node:worker_threads';
import { z } from 'zod';

const Reply = z.union([z.object({ line: z.string() }), z.object({ error: z.string() })]);
export type Reply = z.infer<typeof Reply>;

/** `waiting` is how many jobs are behind this one. */
export interface Order {
  module: string;
  job: string;
  waiting: number;
}

interface Asker extends Omit<Order, 'waiting'> {
  hear(reply: Reply): void;
}

/** An idle worker holds tens of megabytes, so it is let go. */
const IDLE_MS = 60_000;

export class Thinker {
  #worker: Worker | null = null;
  #idle: NodeJS.Timeout | undefined;
  /** Those who still want an answer, in the order asked. */
  readonly #askers = new Set<Asker>();
  /** Whose job the worker has. */
  #current: Asker | undefined;

  /** How many jobs are still wanted. */
  get load(): number {
    return this.#askers.size;
  }

  /** Returns the way to cancel it. A job that has begun runs to its end, and is not heard of again. */
  think(module: string, job: string, hear: Asker['hear']): () => void {
    const asker = { module, job, hear };
    this.#askers.add(asker);
    if (!this.#current) this.#next();
    return () => void this.#askers.delete(asker);
  }

  close(): void {
    this.#askers.clear();
    this.#dismiss();
  }

  #next(): void {
    clearTimeout(this.#idle);
    [this.#current] = this.#askers;
    if (!this.#current) {
      this.#idle = setTimeout(() => this.#dismiss(), IDLE_MS).unref();
      return;
    }
    const { module, job } = this.#current;
    this.#worker ??= this.#hire();
    this.#worker.postMessage({ module, job, waiting: this.load - 1 } satisfies Order);
  }

  #answer(asker: Asker | undefined, reply: Reply): void {
    const isWanted = asker && this.#askers.delete(asker);
    this.#next();
    if (isWanted) asker.hear(reply);
  }

  #hire(): Worker {
    const worker = new Worker(new URL(import.meta.resolve('#dist/server/match/thinker-thread.js')), { execArgv: [] });
    worker.on('message', (message: unknown) => this.#answer(this.#current, Reply.parse(message)));
    worker.on('error', (error) => {
      if (worker !== this.#worker) return;
      const asker = this.#current;
      this.#dismiss();
      this.#answer(asker, { error: String(error) });
    });
    return worker;
  }

  #dismiss(): void {
    clearTimeout(this.#idle);
    void this.#worker?.removeAllListeners('message').terminate();
    this.#worker = null;
    this.#current = undefined;
  }
}
