/** Kysely, and the few things that the engines spell differently. The stores know no engine. */
import { CompiledQuery, type Dialect, Kysely, type RawBuilder, sql } from 'kysely';
import { type Schema, type Table, tables } from '../schema.ts';
import { type Address, IN_MEMORY } from './address.ts';
import { codeOf, Outage } from './outage.ts';

export type Engine = Address['engine'];

/** For a row that is already there: which columns take the new value, the greater or lesser of the two, or their sum. */
export type Merge<Row> = { [Column in keyof Row]?: Rule };
type Rule = 'new' | 'greater' | 'lesser' | 'sum';

const ROWS_AT_ONCE = 250;
/** Of one statement's values, in characters. Each is three bytes at most, so it fits a `max_allowed_packet` of 1 MiB. */
export const LONGEST_TEXT = 250_000;
const RETRIES = 3;

export class Connection {
  readonly engine: Engine;
  readonly sql: Kysely<Schema>;
  /** For a query that may be long. On a SQLite file it runs on another thread, and sees only what is committed. */
  readonly apart: Connection;

  private constructor(engine: Engine, queries: Kysely<Schema>, apart?: Connection) {
    this.engine = engine;
    this.sql = queries;
    this.apart = apart ?? this;
  }

  /** `patience` is how many milliseconds a statement may wait for a lock or an answer. */
  static async to(address: Address, patience: number): Promise<Connection> {
    const over = (dialect: Dialect, apart?: Connection) =>
      new Connection(address.engine, new Kysely({ dialect }), apart);
    if (address.engine === 'mysql') return over((await import('./mysql.ts')).mysqlDialect(address, patience));
    const { SqliteDriver, sqliteDialect } = await import('./sqlite.ts');
    const { SqliteReader } = await import('./sqlite-reader.ts');
    const { file } = address;
    const apart = file === IN_MEMORY ? undefined : over(sqliteDialect(new SqliteReader(file, patience)));
    return over(sqliteDialect(new SqliteDriver(file, patience)), apart);
  }

  /** All or nothing. `work` runs again if MySQL undoes it to settle a deadlock, or it loses a race to `claim` a row. */
  async transaction<Result>(work: (inside: Connection) => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.sql.transaction().execute((inside) => work(new Connection(this.engine, inside)));
      } catch (error) {
        const deadlock = error instanceof Outage && codeOf(error.cause) === 'ER_LOCK_DEADLOCK';
        if (!(deadlock || codeOf(error) === 'ER_DUP_ENTRY') || attempt === RETRIES) throw error;
      }
    }
  }

  /** Reads the database as it is at one moment, and holds up no writer. */
  snapshot<Result>(work: (inside: Connection) => Promise<Result>): Promise<Result> {
    const reading = this.sql.transaction().setAccessMode('read only');
    return reading.execute((inside) => work(new Connection(this.engine, inside)));
  }

  /** Inserts rows. One whose key is taken is left alone, but for the columns in `merge`. */
  put<Name extends Table>(table: Name, rows: Schema[Name][], merge: Merge<Schema[Name]> = {}): Promise<void> {
    return this.#insert(table, rows, this.#onClash(table, merge));
  }

  /** Inserts rows that this transaction found missing. If another has stored one since, this one starts again. */
  claim<Name extends Table>(table: Name, rows: Schema[Name][]): Promise<void> {
    return this.#insert(table, rows, '');
  }

  /** Every bulk write comes through here. The query builder would cost more than the insert, so it is not used. */
  async #insert<Name extends Table>(table: Name, rows: Schema[Name][], onClash: string): Promise<void> {
    if (rows.length === 0) return;
    const columns = Object.keys(tables[table].row.shape) as (keyof Schema[Name] & string)[];
    const insert = `insert into ${table} (${columns.map((column) => `\`${column}\``)}) values `;
    const tuple = `(${columns.map(() => '?')})`;
    const send = (values: unknown[]) =>
      this.sql.executeQuery(
        CompiledQuery.raw(`${insert}${Array(values.length / columns.length).fill(tuple)} ${onClash}`, values),
      );
    const held: unknown[] = [];
    let characters = 0;
    for (const row of rows) {
      const values = columns.map((column) => row[column]);
      const length = values.reduce<number>((sum, value) => sum + (typeof value === 'string' ? value.length : 0), 0);
      if (held.length === ROWS_AT_ONCE * columns.length || (held.length > 0 && characters + length > LONGEST_TEXT)) {
        await send(held.splice(0));
        characters = 0;
      }
      held.push(...values);
      characters += length;
    }
    await send(held);
  }

  /** Deletes up to `most` of the rows that meet the condition, and returns how many that was. */
  async deleteSome(table: Table, condition: RawBuilder<boolean>, most: number): Promise<number> {
    const some = sql`from ${sql.table(table)} where ${condition} limit ${sql.lit(most)}`;
    const key = sql.join(tables[table].key.map((column) => sql.ref(column)));
    const statement =
      this.engine === 'mysql'
        ? sql`delete ${some}`
        : sql`delete from ${sql.table(table)} where (${key}) in (select ${key} ${some})`;
    return Number((await statement.execute(this.sql)).numAffectedRows);
  }

  /** Throws `ReadOnly` if a write would. It writes nothing, so it leaves nothing in a binary log. */
  async checkWritable(): Promise<void> {
    if (this.engine === 'mysql') await sql`select 1 from stamps where subject = '' for update`.execute(this.sql);
  }

  /** A group's values as lines of one text: far cheaper to fetch than as many rows. */
  lines(column: string): RawBuilder<string> {
    return this.engine === 'mysql'
      ? sql`group_concat(${sql.ref(column)} separator '\n')`
      : sql`group_concat(${sql.ref(column)}, char(10))`;
  }

  async close(): Promise<void> {
    if (this.apart !== this) await this.apart.close();
    await this.sql.destroy();
  }

  #onClash(table: Table, merge: object): string {
    const mysql = this.engine === 'mysql';
    const changes = Object.entries(merge).map(([name, rule]) => {
      const column = `\`${name}\``;
      const offered = mysql ? `values(${column})` : `excluded.${column}`;
      const merged: Record<Rule, string> = {
        new: offered,
        greater: `${mysql ? 'greatest' : 'max'}(${column}, ${offered})`,
        lesser: `${mysql ? 'least' : 'min'}(${column}, ${offered})`,
        sum: `${column} + ${offered}`,
      };
      return `${column} = ${merged[rule as Rule]}`;
    });
    const { key } = tables[table];
    // MySQL's `insert ignore` would also swallow bad data.
    if (mysql) return `on duplicate key update ${changes.join() || `\`${key[0]}\` = \`${key[0]}\``}`;
    return `on conflict (${key}) do ${changes.length > 0 ? `update set ${changes}` : 'nothing'}`;
  }
}
