/**
 * MySQL cannot undo a change of schema, so a migration is not a transaction. Its steps can be repeated instead, and it
 * is recorded only when all are done. So it may be rerun after a failure, or run by two processes at once, with no lock.
 */
import type { Connection } from '../engines/connection.ts';
import { MissingTable } from '../engines/outage.ts';
import { correctStoredDraws } from '../stores/chess-draws.ts';
import { firstTables } from './001-first-tables.ts';
import { anySize } from './002-any-size.ts';
import { moderation } from './003-moderation.ts';
import { earlierPacks } from './005-earlier-packs.ts';
import { authors } from './006-authors.ts';
import { importedPictures } from './007-imported-pictures.ts';
import { firstShowing } from './008-first-showing.ts';
import { sshKeys } from './009-ssh-keys.ts';
import { totals } from './010-totals.ts';
import { addTable } from './steps.ts';

const MIGRATIONS = {
  '001-first-tables': firstTables,
  '002-any-size': anySize,
  '003-moderation': moderation,
  '004-chess-draws': correctStoredDraws,
  '005-earlier-packs': earlierPacks,
  '006-authors': authors,
  '007-imported-pictures': importedPictures,
  '008-first-showing': firstShowing,
  '009-ssh-keys': sshKeys,
  '010-totals': totals,
};

/** With nothing to do it only reads, so it passes on a database that is read-only. */
export async function migrate(db: Connection): Promise<void> {
  const done = await migrationsDone(db);
  if (done.length === 0) await addTable(db, 'migrations', ['name'], { name: 'id' });
  for (const [name, migration] of Object.entries(MIGRATIONS)) {
    if (done.includes(name)) continue;
    await migration(db);
    await db.put('migrations', [{ name }]);
  }
}

export async function migrationsDone(db: Connection): Promise<string[]> {
  try {
    return (await db.sql.selectFrom('migrations').select('name').execute()).map((row) => row.name);
  } catch (error) {
    if (error instanceof MissingTable) return [];
    throw error;
  }
}

export function fromNewerRelease(migration: string): boolean {
  return !Object.hasOwn(MIGRATIONS, migration);
}
