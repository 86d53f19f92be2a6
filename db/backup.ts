/**
 * A backup is gzipped JSON Lines: a header, the tables' rows in batches, and a last line that counts them. It names no
 * engine, so it also moves a server from one to the other. Gzip's checksum finds damage, and the last line a cut.
 */
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { pipeline as pipe } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../protocol/refusal.ts';
import type { Connection } from './engines/connection.ts';
import { codeOf, MissingTable } from './engines/outage.ts';
import { fromNewerRelease, migrationsDone } from './migrations/migrate.ts';
import { type Schema, type Table, tables } from './schema.ts';
import { correctStoredDraws } from './stores/chess-draws.ts';
import { putMatches } from './stores/matches.ts';
import { stamp, subjects } from './stores/stamps.ts';
import { recountEveryone } from './stores/totals.ts';

const VERSION = 1;
const BATCH_CHARACTERS = 200_000;

/** Stamps and migrations describe one database, not what it holds. Totals are made again from the placings. */
const LEFT_OUT: Table[] = ['stamps', 'migrations', 'totals'];
const BACKED_UP = (Object.keys(tables) as Table[]).filter((table) => !LEFT_OUT.includes(table));
/** In these, only what a pack or an earlier one points at is kept: the rest is an import in progress, or its leftovers. */
const REVISION_COLUMN: Partial<Record<Table, string>> = { revisions: 'id', questions: 'revision', shelves: 'revision' };

const Header = z.object({ buzzline: z.literal('backup'), version: z.number(), migrations: z.array(z.string()) });
const Line = z.union([
  z.object({ table: z.enum(BACKED_UP), rows: z.array(z.unknown()) }),
  z.object({ end: z.number() }),
]);

export type RowCounts = Partial<Record<Table, number>>;

/** The database as it is at one moment. `file` is replaced only by a whole backup. */
export async function backUp(db: Connection, file: string): Promise<RowCounts> {
  const migrations = await ownMigrations(db);
  const partial = `${file}.${process.pid}.partial`;
  const counts: RowCounts = {};
  try {
    if (existsSync(file) && !(await isReplaceable(file))) {
      throw new Refusal(`${file} exists and is not a backup: name another file.`);
    }
    await db.snapshot((inside) =>
      pipeline(
        linesOf(inside, migrations, counts),
        createGzip(),
        createWriteStream(partial, { mode: 0o600, flags: 'wx', flush: true }),
      ),
    );
    renameSync(partial, file);
    return counts;
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new Refusal(
      `Cannot write ${file} (${codeOf(error)}): name a file in a folder that this user may write, with room.`,
    );
  }
}

/** Replaces all that the database holds, in one transaction. Until it commits, readers see what was there before. */
export async function restore(db: Connection, file: string): Promise<RowCounts> {
  await ownMigrations(db);
  // A first reading refuses a damaged file before any writer is made to wait.
  const counts: RowCounts = {};
  for await (const { table, rows } of batchesIn(file)) counts[table] = (counts[table] ?? 0) + rows.length;
  await db.transaction(async (inside) => {
    for (const subject of subjects) await stamp(inside, subject);
    for (const table of BACKED_UP) await inside.sql.deleteFrom(table).execute();
    for await (const { table, rows } of batchesIn(file)) {
      // The first release kept a match in one row, however long.
      if (table === 'matches') await putMatches(inside, rows as Schema['matches'][]);
      else await inside.put<Table>(table, rows);
    }
    await correctStoredDraws(inside);
    await recountEveryone(inside);
  });
  return counts;
}

async function ownMigrations(db: Connection): Promise<string[]> {
  const done = await migrationsDone(db);
  if (!done.some(fromNewerRelease)) return done;
  throw new Refusal(
    'A newer release has added to this database: run the command with that release, so that nothing is missed.',
  );
}

async function* linesOf(db: Connection, migrations: string[], counts: RowCounts): AsyncGenerator<string> {
  yield `${JSON.stringify({ buzzline: 'backup', version: VERSION, migrations })}\n`;
  let total = 0;
  const current = db.sql.selectFrom('packs').select('revision');
  const earlier = db.sql.selectFrom('earlier_packs').select('revision');
  const used = (await hasTable(db, 'earlier_packs')) ? [current, earlier] : [current];
  for (const table of BACKED_UP) {
    if (!(await hasTable(db, table))) continue;
    const column = REVISION_COLUMN[table];
    const all = db.sql.selectFrom(table).selectAll();
    const wanted = column
      ? all.where((where) => where.or(used.map((each) => where(sql.ref(column), 'in', each))))
      : all;
    let batch = '';
    const line = () => `{"table":"${table}","rows":[${batch.slice(1)}]}\n`;
    for await (const row of wanted.stream()) {
      batch += `,${JSON.stringify(row)}`;
      counts[table] = (counts[table] ?? 0) + 1;
      total++;
      if (batch.length < BATCH_CHARACTERS) continue;
      yield line();
      batch = '';
    }
    if (batch) yield line();
  }
  yield `${JSON.stringify({ end: total })}\n`;
}

/** A database that is read-only may be a migration behind. */
async function hasTable(db: Connection, table: Table): Promise<boolean> {
  try {
    await db.sql.selectFrom(table).selectAll().limit(0).execute();
    return true;
  } catch (error) {
    if (error instanceof MissingTable) return false;
    throw error;
  }
}

async function* batchesIn(file: string): AsyncGenerator<{ table: Table; rows: Schema[Table][] }> {
  let header: z.infer<typeof Header> | undefined;
  let total = 0;
  let ended = false;
  try {
    for await (const json of jsonLinesIn(file)) {
      if (!header) {
        header = Header.parse(json);
        if (header.version <= VERSION && !header.migrations.some(fromNewerRelease)) continue;
        throw new Refusal(`${file} was made by a newer release: upgrade Buzzline, then restore it.`);
      }
      const line = Line.parse(json);
      ended = 'end' in line && line.end === total;
      if ('end' in line) continue;
      total += line.rows.length;
      yield { table: line.table, rows: line.rows.map((row) => tables[line.table].row.parse(row)) };
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof Error && 'syscall' in error) {
      throw new Refusal(`Cannot read ${file} (${codeOf(error)}): name a backup that this user may read.`);
    }
    ended = false;
  }
  if (ended) return;
  const fault = header ? 'is damaged or cut short' : 'is damaged, or is not a backup';
  throw new Refusal(`${file} ${fault}, so nothing was changed: name a whole file that \`buzzline backup\` made.`);
}

async function* jsonLinesIn(file: string): AsyncGenerator<unknown> {
  // A failure anywhere in the pipe is thrown by the loop.
  const unzipped = pipe(createReadStream(file), createGunzip({ chunkSize: 2 ** 17 }), () => {}).setEncoding('utf8');
  let unfinished = '';
  for await (const text of unzipped) {
    const lines = String(text).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

/** A slip of the shell must not put a backup in the place of the database itself. */
async function isReplaceable(file: string): Promise<boolean> {
  const stats = statSync(file);
  if (!stats.isFile()) return false;
  try {
    for await (const json of jsonLinesIn(file)) return Header.safeParse(json).success;
  } catch {}
  return stats.size === 0;
}
