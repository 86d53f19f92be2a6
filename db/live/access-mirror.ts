/**
 * Passwords, SSH keys and bans, answered from memory so that signing in never waits and an outage lifts none. What the
 * database holds is mirrored in the local file; writes that it has not acknowledged lie on top of that.
 */
import { hash } from 'node:crypto';
import { fold, jsonIn } from '../../protocol/text.ts';
import { type Ban, type BanTarget, BanTerms, SshKeys, type Write } from '../../protocol/writes.ts';
import type { Connection } from '../engines/connection.ts';
import { holds, storedBans } from '../stores/access.ts';
import { stampOf } from '../stores/stamps.ts';
import { KeyHolders } from './key-holders.ts';
import type { Entry, Local } from './local.ts';
import { LookAlikes } from './look-alikes.ts';

export class AccessMirror {
  readonly #local: Local;
  #stored = new Map<string, string>();
  /** The names that have a password or a ban. */
  readonly #lookAlikes = new LookAlikes();
  readonly #keyHolders = new KeyHolders();
  readonly #unacknowledged = new Map<string, { write: Write; value: string | null }>();
  /** Changes that the local file has yet to take. */
  readonly #unmirrored = new Map<string, string | null>();
  #stamp: string | undefined;

  constructor(local: Local) {
    this.#local = local;
    this.#load();
  }

  passwordHash(name: string): string | null {
    return this.#get(keyOf('password', name));
  }

  /** Null unless they were tied under the password that the name has now. */
  sshKeys(name: string): SshKeys | null {
    const [keys, password] = [this.#listedKeys(name), this.passwordHash(name)];
    return keys && password !== null && keys.mark === markOf(password) ? keys : null;
  }

  namesOfSshKey(fingerprint: string): string[] {
    const good = this.#keyHolders.of(fingerprint).flatMap((name) => this.sshKeys(name) ?? []);
    return good.filter(({ fingerprints }) => fingerprints.includes(fingerprint)).map(({ name }) => name);
  }

  /** The write that gives a name these keys, and no others. */
  tying(name: string, fingerprints: string[]): Write {
    const keys = { name, mark: markOf(this.passwordHash(name) ?? ''), fingerprints };
    return { type: 'ssh keys', player: name, keys: fingerprints.length > 0 ? keys : null };
  }

  protectedLookAlike(name: string): string | null {
    return this.#lookAlikes.of(name).find((other) => this.passwordHash(other) !== null) ?? null;
  }

  /** A protected name is spared, or the ban of an impostor would also shut out the one whom they copied. */
  isBanned({ kind, value }: BanTarget): boolean {
    if (this.#ban(kind, value)) return true;
    if (kind !== 'name' || this.passwordHash(value) !== null) return false;
    return this.#lookAlikes.of(value).some((other) => this.#ban(kind, other));
  }

  bans(): Ban[] {
    return [...new Set([...this.#stored.keys(), ...this.#unacknowledged.keys()])].flatMap((key) => {
      const [kind, target] = partsOf(key);
      return kind === 'name' || kind === 'address' ? (this.#ban(kind, target) ?? []) : [];
    });
  }

  /** A predecessor may have changed the file since it was opened. */
  takeUp(queued: Write[]): void {
    this.#load();
    for (const write of queued) this.written(write);
  }

  written(write: Write): void {
    for (const [key, value] of entriesOf(write)) {
      this.#unacknowledged.set(key, { write, value });
      this.#index(key);
    }
  }

  acknowledged(writes: Write[]): void {
    const entries: Entry[] = [];
    for (const write of writes) {
      for (const entry of entriesOf(write)) {
        entries.push(entry);
        if (this.#unacknowledged.get(entry[0])?.write === write) this.#unacknowledged.delete(entry[0]);
      }
    }
    this.#mirror(entries);
  }

  async rereadIfChanged(db: Connection): Promise<boolean> {
    const hasChanged = (await stampOf(db, 'guards')) !== this.#stamp;
    if (hasChanged) await this.reread(db);
    return hasChanged;
  }

  async reread(db: Connection): Promise<void> {
    const before = new Map(this.#stored);
    const stamp = await stampOf(db, 'guards');
    // No column is named, since a database that is read-only may be a migration behind.
    const players = await db.sql.selectFrom('players').selectAll().execute();
    const bans = await storedBans(db);
    const read = new Map<string, string | null>([
      ...[...before.keys()].map((key): Entry => [key, null]),
      ...players.map((row): Entry => [keyOf('password', row.player), row.password_hash]),
      ...players.flatMap((row): Entry[] => (row.ssh_keys ? [[keyOf('ssh', row.player), row.ssh_keys]] : [])),
      ...bans.flatMap((ban) => banEntries(ban)),
    ]);
    // What was acknowledged during the reading is newer than what was read.
    const untouched = (key: string) => this.#stored.get(key) === before.get(key);
    this.#mirror([...read].filter(([key, value]) => value !== (before.get(key) ?? null) && untouched(key)));
    this.#stamp = stamp;
  }

  secure(): void {
    if (this.#unmirrored.size > 0 && this.#local.save({ guards: this.#unmirrored })) this.#unmirrored.clear();
  }

  #get(key: string): string | null {
    const queued = this.#unacknowledged.get(key);
    return queued ? queued.value : (this.#stored.get(key) ?? null);
  }

  #listedKeys(name: string): SshKeys | undefined {
    const json = this.#get(keyOf('ssh', name));
    return json === null ? undefined : SshKeys.safeParse(jsonIn(json)).data;
  }

  #ban(kind: BanTarget['kind'], target: string): Ban | undefined {
    const key = keyOf(kind, target);
    const value = this.#get(key);
    if (value === null) return undefined;
    const terms = BanTerms.parse(JSON.parse(this.#get(termsKey(key)) ?? '{}'));
    return holds(terms) ? { kind, value, ...terms } : undefined;
  }

  #load(): void {
    const before = this.#stored;
    this.#stored = this.#local.guards.load();
    for (const key of this.#stored.keys()) if (before.get(key) !== this.#stored.get(key)) this.#index(key);
  }

  #index(key: string): void {
    const [kind, name] = partsOf(key);
    if (kind === 'ssh') this.#keyHolders.set(name, this.#listedKeys(name)?.fingerprints ?? []);
    if (kind !== 'password' && kind !== 'name') return;
    if ((this.#get(`password ${name}`) ?? this.#get(`name ${name}`)) === null) this.#lookAlikes.delete(name);
    else this.#lookAlikes.add(name);
  }

  #mirror(entries: Entry[]): void {
    for (const [key, value] of entries) {
      if (value === null) this.#stored.delete(key);
      else this.#stored.set(key, value);
      this.#unmirrored.set(key, value);
      this.#index(key);
    }
    this.secure();
  }
}

export function bearsOnAccess({ type }: Write): boolean {
  return type === 'password' || type === 'ssh keys' || type === 'ban' || type === 'forget';
}

function markOf(passwordHash: string): string {
  return hash('sha256', passwordHash, 'base64url');
}

function keyOf(kind: 'password' | 'ssh' | BanTarget['kind'], value: string): string {
  return `${kind} ${fold(value)}`;
}

function partsOf(key: string): [kind: string, target: string] {
  const space = key.indexOf(' ');
  return [key.slice(0, space), key.slice(space + 1)];
}

/** A ban's terms have a key of their own, which a release that knows no terms passes over. */
function termsKey(banKey: string): string {
  return `terms ${banKey}`;
}

function banEntries({ kind, value, until, address }: Ban, banned = true): Entry[] {
  const key = keyOf(kind, value);
  const hasTerms = banned && (until !== undefined || address !== undefined);
  return [
    [key, banned ? value : null],
    [termsKey(key), hasTerms ? JSON.stringify({ until, address }) : null],
  ];
}

function entriesOf(write: Write): Entry[] {
  if (write.type === 'password' || write.type === 'forget') {
    const password = write.type === 'password' ? write.hash : null;
    return [
      [keyOf('password', write.player), password],
      [keyOf('ssh', write.player), null],
    ];
  }
  if (write.type === 'ssh keys') return [[keyOf('ssh', write.player), write.keys && JSON.stringify(write.keys)]];
  return write.type === 'ban' ? banEntries({ ...write, ...write.target }, write.banned) : [];
}
