/**
 * SQLite for kysely. It is synchronous, so it never waits for another process's lock: it fails at once, lets the
 * event loop and this process's readers run, and tries again.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from 'kysely';
import type Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { codeOf, MissingTable, messageOf, Outage } from './outage.ts';
import { logKeeper, openSqlite, WRITE_AHEAD } from './sqlite-file.ts';

/** Statements with more values than this are bulk inserts, whose text seldom comes twice. */
const MOST_VALUES_CACHED = 40;
const OUTAGES = /^SQLITE_(BUSY|LOCKED|FULL|IOERR|READONLY|CANTOPEN|CORRUPT|NOTADB|NOMEM|PERM|PROTOCOL)/;

export function sqliteDialect(driver: Driver): Dialect {
  return {
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (sql) => new SqliteIntrospector(sql),
    createDriver: () => driver,
  };
}

/** There is one connection, and its users take turns. */
export class SqliteDriver implements Driver, DatabaseConnection {
  readonly #file: string;
  readonly #patience: number;
  readonly #handle: Libsql.Database;
  readonly #statements = new LRUCache<string, Libsql.Statement<unknown[]>>({ max: 200 });
  readonly #waiting: (() => void)[] = [];
  #committed = () => {};
  #taken = false;
  #closed = false;

  constructor(file: string, patience: number) {
    this.#file = file;
    this.#patience = patience;
    this.#handle = openSqlite(file);
  }

  async init(): Promise<void> {
    await this.acquireConnection();
    try {
      await this.#whenUnlocked(() => this.#handle.exec(WRITE_AHEAD));
      this.#committed = logKeeper(this.#handle);
    } finally {
      await this.releaseConnection();
    }
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    if (this.#taken) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.#taken = true;
    return this;
  }

  async releaseConnection(): Promise<void> {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#taken = false;
  }

  /** A writer takes the lock at the start, so that nothing inside its transaction can find the file busy. */
  async beginTransaction(_: DatabaseConnection, { accessMode }: TransactionSettings): Promise<void> {
    await this.#whenUnlocked(() => this.#handle.exec(accessMode === 'read only' ? 'begin' : 'begin immediate'));
  }

  async commitTransaction(): Promise<void> {
    await this.#whenUnlocked(() => this.#handle.exec('commit'));
    this.#committed();
  }

  /** After some errors, a full disk among them, SQLite has rolled back already. */
  async rollbackTransaction(): Promise<void> {
    if (!this.#closed && this.#handle.inTransaction) this.#handle.exec('rollback');
  }

  executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    return this.#whenUnlocked(() => {
      const statement = this.#statements.get(sql) ?? this.#handle.prepare(sql);
      if (parameters.length <= MOST_VALUES_CACHED) this.#statements.set(sql, statement);
      const values = parameters.map(bindable);
      if (statement.reader) return { rows: statement.all(values) as Row[] };
      const { changes } = statement.run(values);
      if (!this.#handle.inTransaction) this.#committed();
      return { rows: [], numAffectedRows: BigInt(changes) };
    });
  }

  async *streamQuery<Row>({ sql, parameters }: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    for (const row of this.#handle.prepare(sql).iterate(parameters.map(bindable))) yield { rows: [row as Row] };
  }

  async destroy(): Promise<void> {
    await this.rollbackTransaction();
    this.#closed = true;
    this.#statements.clear();
    this.#handle.close();
  }

  async #whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
    const deadline = performance.now() + this.#patience;
    for (;;) {
      // libsql aborts the process if a closed handle is used.
      if (this.#closed) throw new Outage(`The database ${this.#file} is closed.`);
      try {
        return attempt();
      } catch (error) {
        const locked = codeOf(error).startsWith('SQLITE_BUSY') && !this.#handle.inTransaction;
        if (!locked || performance.now() > deadline) throw explained(this.#file, error);
      }
      await this.releaseConnection();
      await sleep(1 + Math.random() * 6);
      await this.acquireConnection();
    }
  }
}

export function explained(file: string, error: unknown): unknown {
  const code = codeOf(error);
  const Kind = messageOf(error).startsWith('no such table') ? MissingTable : Outage;
  if (Kind === Outage && !OUTAGES.test(code)) return error;
  let fix = 'check its permissions and the space on its disk';
  if (/BUSY|LOCKED/.test(code)) fix = 'try again when the program that is writing to it has finished';
  if (/NOTADB|CORRUPT|ERROR/.test(code)) fix = 'name another file with --database, and restore a backup into that';
  return new Kind(`Cannot use the database ${file} (${messageOf(error)}): ${fix}.`, { cause: error });
}

/** libsql aborts the whole process when it is given a boolean or `undefined`. */
export function bindable(value: unknown): string | number | null {
  if (typeof value === 'string' || typeof value === 'number' || value === null) return value;
  if (typeof value === 'boolean') return Number(value);
  throw new TypeError(`A query was given ${typeof value} as a value.`);
}
