/**
 * A SQLite file with a write-ahead log, which several processes may write.
 *
 * Before 3.51.3 SQLite can lose committed pages if one connection starts a checkpoint while another's commit resets the
 * log (sqlite.org/wal.html, "The WAL-Reset Bug"), and libsql is built on 3.45. A reset needs the write lock, so the race
 * is ruled out by checkpointing only under that lock. No mode of `wal_checkpoint` does that: each goes on without the
 * lock if it is busy. So SQLite's own checkpoints are off, and one connection holds the lock while a second checkpoints.
 * The checkpoint of the last connection to close has the file to itself.
 */
import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Libsql from 'libsql';
import { IN_MEMORY } from './address.ts';
import { codeOf, Outage } from './outage.ts';

/** A log that is reset is also cut back to this size, so it is larger only while it has pages to be checkpointed. */
export const LOG_BYTES = 4 * 2 ** 20;
const TWO_PAGES = 2 * 4096;

/** `secure_delete` overwrites what is deleted, which would otherwise stay readable in free pages. */
export const WRITE_AHEAD = `pragma journal_mode = wal; pragma synchronous = normal; pragma secure_delete = on;
  pragma wal_autocheckpoint = 0; pragma journal_size_limit = ${LOG_BYTES}`;

/** Opens a file, first making it for its owner alone: it will hold password hashes or rejoin keys. */
export function openSqlite(file: string): Libsql.Database {
  try {
    if (file !== IN_MEMORY && !existsSync(file)) {
      mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      writeFileSync(file, '', { flag: 'a', mode: 0o600 });
    }
    return new Libsql(file);
  } catch (error) {
    const fix = 'name a file that this user may write, with --database or --state-dir';
    throw new Outage(`Cannot open ${file} (${codeOf(error) || 'not a usable file'}): ${fix}.`, { cause: error });
  }
}

/** Returns what to call after each commit on `handle`. It checkpoints the log if that has grown long. */
export function logKeeper(handle: Libsql.Database): () => void {
  // SQLite's own name for the file, with any link followed.
  const [main] = handle.prepare('pragma database_list').all([]) as { file: string }[];
  const file = main?.file;
  return () => {
    if (file && logSize(file) > LOG_BYTES) checkpoint(handle, file);
  };
}

/**
 * Rids the log of the pages as they were before. After a checkpoint the next commit starts the log afresh, and cuts it
 * to its size limit. False if another connection was in the way.
 */
export function emptyLog(file: string): boolean {
  let handle: Libsql.Database | undefined;
  try {
    const real = realpathSync(file);
    handle = new Libsql(real);
    handle.exec(`${WRITE_AHEAD}; pragma journal_size_limit = 0`);
    checkpoint(handle, real);
    // A commit that changes nothing: no release uses this number.
    handle.exec('pragma user_version = 0');
    return logSize(real) < TWO_PAGES;
  } catch {
    return false;
  } finally {
    handle?.close();
  }
}

function logSize(file: string): number {
  return statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0;
}

function checkpoint(handle: Libsql.Database, file: string): void {
  let second: Libsql.Database | undefined;
  try {
    handle.exec('begin immediate');
    second = new Libsql(file);
    second.exec('pragma synchronous = normal; pragma wal_checkpoint(passive)');
  } catch {
    // The lock is taken or the disk is full. What was committed is safe in the log, and the next commit tries again.
  } finally {
    second?.close();
    if (handle.inTransaction) handle.exec('rollback');
  }
}
