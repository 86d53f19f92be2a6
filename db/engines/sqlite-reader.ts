/** A second connection to a SQLite file, which only reads, on a thread of its own. No match waits for its queries. */
import { Worker } from 'node:worker_threads';
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';
import { Outage } from './outage.ts';
import { bindable, explained } from './sqlite.ts';
import type { Answer, Question } from './sqlite-thread.ts';

/** An idle thread holds megabytes, so it is let go. */
const IDLE_MS = 60_000;

export class SqliteReader implements Driver, DatabaseConnection {
  readonly #file: string;
  readonly #patience: number;
  #thread: Thread | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(file: string, patience: number) {
    this.#file = file;
    this.#patience = patience;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  async releaseConnection(): Promise<void> {}

  readonly beginTransaction = unsupported;
  readonly commitTransaction = unsupported;
  readonly rollbackTransaction = unsupported;
  readonly streamQuery = unsupported;

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (!this.#thread?.alive) this.#thread = new Thread(this.#file, this.#patience);
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.destroy(), IDLE_MS).unref();
    const answer = await this.#thread.ask({ sql, values: parameters.map(bindable) });
    if ('rows' in answer) return { rows: answer.rows as Row[] };
    throw explained(this.#file, Object.assign(new Error(answer.message), { code: answer.code }));
  }

  async destroy(): Promise<void> {
    clearTimeout(this.#idle);
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.finish();
  }
}

function unsupported(): never {
  throw new Error('The reader runs single queries only.');
}

class Thread {
  alive = true;
  readonly #worker: Worker;
  readonly #ended: Promise<void>;
  readonly #waiting: { resolve(answer: Answer): void; reject(error: unknown): void }[] = [];

  constructor(file: string, patience: number) {
    const script = new URL(import.meta.resolve('#dist/db/engines/sqlite-thread.js'));
    this.#worker = new Worker(script, { execArgv: [], workerData: { file, patience } });
    this.#worker.on('message', (answer: Answer) => this.#waiting.shift()?.resolve(answer));
    const fail = (cause: unknown) => {
      this.alive = false;
      const error = new Outage(`The thread that reads ${file} has stopped: try again.`, { cause });
      for (const asker of this.#waiting.splice(0)) asker.reject(error);
    };
    this.#worker.on('error', fail).on('exit', fail);
    this.#ended = new Promise((resolve) => this.#worker.once('exit', () => resolve()));
  }

  ask(question: Question): Promise<Answer> {
    this.#worker.postMessage(question);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** It ends by itself, after what it was asked: native code cannot be stopped safely in the middle of a query. */
  finish(): Promise<void> {
    this.#worker.postMessage(null);
    return this.#ended;
  }
}
