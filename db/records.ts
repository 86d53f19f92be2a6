/**
 * All that a running server asks of the database. Nothing here is on the path of a guess, and nothing here stops play
 * when the database is down: writes wait in a queue, draws fall back on the bundled packs, and guards are mirrored.
 */

import type { Logger } from 'pino';
import type { Draw, Drawn, DrawRequest, PackChoice } from '../protocol/questions/deal.ts';
import type { ResultView } from '../protocol/results.ts';
import { fold } from '../protocol/text.ts';
import type { Ban, BanTarget, Report, Write } from '../protocol/writes.ts';
import type { DatabaseOptions } from './database.ts';
import { suits } from './draw/library.ts';
import { parseAddress } from './engines/address.ts';
import type { Connection } from './engines/connection.ts';
import { Outage } from './engines/outage.ts';
import { AccessMirror, bearsOnAccess } from './live/access-mirror.ts';
import { Auditor } from './live/auditor.ts';
import { Dealer } from './live/dealer.ts';
import type { DiskHealth, Health } from './live/health.ts';
import { Housekeeper } from './live/housekeeper.ts';
import { Link, within } from './live/link.ts';
import { type Entry, Local } from './live/local.ts';
import { Queue } from './live/queue.ts';
import { inPlainWords, LOOKUP_PATIENCE, Reader } from './live/reader.ts';
import { spreadsheet } from './live/spreadsheet.ts';
import { Writer } from './live/writer.ts';
import { lastAddress } from './stores/access.ts';
import { isKnown } from './stores/forget.ts';
import { storedAmong } from './stores/matches.ts';
import type { PackSummary } from './stores/packs.ts';
import { storedReports } from './stores/reports.ts';
import { leaders, recentKeyHashes, statsOf, type Tally } from './stores/standings.ts';

export interface RecordsOptions extends DatabaseOptions {
  log: Logger;
  /** The most that the write queue holds. */
  queueBytes?: number;
  /** How long results, history and reports are kept. Without this it is for ever. */
  keepDays?: number | undefined;
}

const START_PATIENCE = 3000;
const CLOSE_PATIENCE = 1000;
const WATCH_EVERY = 2000;
const SWEEP_EVERY = 15 * 60_000;

export class Records {
  readonly local: Local;
  /** Told of each change to a password, an SSH key or a ban, and each forgetting: when it is made, and when it is stored. */
  onAccess: (write: Write) => void = () => {};
  /** Told when such a change has been found in the database. */
  onReread: () => void = () => {};
  readonly #log: Logger;
  readonly #link: Link;
  readonly #queue: Queue;
  readonly #writer: Writer;
  readonly #access: AccessMirror;
  readonly #dealer: Dealer;
  readonly #housekeeper: Housekeeper;
  readonly #auditor: Auditor;
  readonly #reader: Reader;
  #timers: NodeJS.Timeout[] = [];
  #closing: Promise<void> | undefined;

  private constructor(options: RecordsOptions) {
    const { log } = options;
    this.#log = log;
    this.#link = new Link(parseAddress(options), log, options.bundle);
    this.local = Local.open(options.stateDir, log);
    this.#queue = new Queue(this.local, log, options.queueBytes);
    this.#access = new AccessMirror(this.local);
    this.#housekeeper = new Housekeeper(this.#link, this.local, log, options.keepDays);
    this.#auditor = new Auditor(this.#link, log);
    this.#reader = new Reader(this.#link, log);
    this.#writer = new Writer(this.#queue, this.#link, log, (writes) => {
      this.#access.acknowledged(writes);
      for (const write of writes.filter(bearsOnAccess)) this.onAccess(write);
      if (writes.some(({ type }) => type === 'forget')) this.#housekeeper.erased();
    });
    this.#dealer = new Dealer(this.#link, this.#queue, options.bundle);
  }

  /**
   * An address that has never worked is probably mistyped, and is refused. One that has is only down. The queue and
   * the checkpoints are left alone until `begin`, because a predecessor may still be using them.
   */
  static async open(options: RecordsOptions): Promise<Records> {
    const records = new Records(options);
    const { description } = records.#link.address;
    const known = records.local.facts.get('database') === description;
    const connecting = records.#link.connect().then(({ db }) => records.#access.reread(db));
    try {
      await (known ? within(START_PATIENCE, connecting) : connecting);
      if (!known) records.#noteAddress();
    } catch (error) {
      if (known && error instanceof Outage) records.#link.lost(error);
      else {
        await records.close();
        throw error;
      }
    }
    return records;
  }

  /** Takes up the writes that an earlier process left queued, and starts writing behind. */
  begin(): void {
    this.#queue.takeUp();
    this.#access.takeUp(this.#queue.inMemory());
    this.#writer.start();
    void this.#ifPossible(this.#auditor.checkIfDue());
    this.#timers = [
      setInterval(() => this.#ifPossible(this.#auditor.checkIfDue()), WATCH_EVERY).unref(),
      setInterval(() => this.#ifPossible(this.#watch()), WATCH_EVERY).unref(),
      setInterval(() => this.#ifPossible(this.#housekeeper.tidy()), SWEEP_EVERY).unref(),
      setInterval(() => this.#ifPossible(this.#housekeeper.pruneIfDue()), WATCH_EVERY).unref(),
    ];
  }

  /** The write is kept as it is, not copied: do not change it afterwards. */
  write(write: Write): void {
    this.#access.written(write);
    this.#queue.add(write);
    this.#writer.wake();
    if (bearsOnAccess(write)) this.onAccess(write);
  }

  /** Another server on the same database has made this change to who may sign in. It holds here at once. */
  heed(write: Write): void {
    this.#access.acknowledged([write]);
  }

  /**
   * Puts the unacknowledged writes in the local file, in one transaction with any `checkpoints`. Call it before telling
   * anyone that something is kept. False if the disk will not take them.
   */
  secure(checkpoints?: Entry[]): boolean {
    return this.#queue.secure(checkpoints);
  }

  /** Whether all that is queued now reaches the database in that many milliseconds. */
  async landsWithin(patience: number): Promise<boolean> {
    try {
      await within(patience, this.#writer.flush());
    } catch (error) {
      if (error instanceof Outage) return false;
      throw error;
    }
    if (this.#closing) return false;
    this.#housekeeper.emptyLogsIfOwed();
    return true;
  }

  /** Those of the matches that have a result, so far as can be told in an outage. */
  async finishedAmong(matches: string[]): Promise<Set<string>> {
    const finished = new Set(
      this.#queue.inMemory().flatMap((write) => (write.type === 'result' ? write.result.id : [])),
    );
    await this.#ifPossible(
      this.#link.read(START_PATIENCE, async ({ db }) => {
        for (const id of await storedAmong(db, matches)) finished.add(id);
      }),
    );
    return new Set(matches.filter((id) => finished.has(id)));
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  /** Refuses a pack that is unknown, lacks its key or has no questions of that kind. In an outage any choice passes. */
  checkPack(choice: PackChoice, kind: Draw['kind']): Promise<void> {
    return this.#dealer.checkPack(choice, kind);
  }

  /** Refuses what `checkPack` would, such as a pack that was removed since. */
  draw(request: DrawRequest): Promise<Drawn> {
    return this.#dealer.draw(request);
  }

  /** The public packs: all, or those that suit a kind of draw. */
  async packs(
    kind?: Draw['kind'],
  ): Promise<(Pick<PackSummary, 'name' | 'title' | 'surveys' | 'clues' | 'words'> & { bundled: boolean })[]> {
    const listings = (await this.#dealer.packs()).filter((pack) => !kind || suits(pack, kind));
    return listings.map(({ name, title, surveys, clues, words, bundled_with }) => ({
      name,
      title,
      surveys,
      clues,
      words,
      bundled: bundled_with !== null,
    }));
  }

  passwordHash(name: string): string | null {
    return this.#access.passwordHash(name);
  }

  /** The fingerprints of the keys that open a name. A new password voids them. */
  sshKeys(name: string): string[] {
    return this.#access.sshKeys(name)?.fingerprints ?? [];
  }

  namesOfSshKey(fingerprint: string): string[] {
    return this.#access.namesOfSshKey(fingerprint);
  }

  setSshKeys(name: string, fingerprints: string[]): void {
    this.write(this.#access.tying(name, fingerprints));
  }

  /** The protected name, folded, that this one could pass for and is not. */
  protectedLookAlike(name: string): string | null {
    return this.#access.protectedLookAlike(name);
  }

  /** A name that looks like a banned one is banned too, unless it has a password of its own. */
  isBanned(target: BanTarget): boolean {
    return this.#access.isBanned(target);
  }

  /** Those that have not expired. */
  bans(): Ban[] {
    return this.#access.bans();
  }

  /** Catches up at once with what another process has changed. In an outage it changes nothing. */
  refresh(): Promise<void> {
    return this.#ifPossible(
      this.#link.read(LOOKUP_PATIENCE, async ({ db, library }) => {
        await this.#access.reread(db);
        await library.refresh();
      }),
    );
  }

  recentKeyHashes(name: string): Promise<{ hash: string; endedAt: number }[]> {
    return this.#lookUp((db) => recentKeyHashes(db, name));
  }

  /** That of the name's last sign-in. In an outage only a sign-in that is still queued is known. */
  async lastAddress(name: string): Promise<string | null> {
    const player = fold(name);
    const last = this.#queue
      .inMemory()
      .findLast((write) => (write.type === 'visit' || write.type === 'forget') && fold(write.player) === player);
    if (last) return last.type === 'visit' ? last.address : null;
    return this.#lookUp((db) => lastAddress(db, name));
  }

  isKnown(name: string): Promise<boolean> {
    return this.#lookUp((db) => isKnown(db, name));
  }

  /** The newest first. */
  reports(): Promise<Report[]> {
    return this.#lookUp(storedReports);
  }

  async stats(name: string): Promise<(Tally & { game: string })[]> {
    await this.#flush();
    return this.#reader.long(['stats', name], (db) => statsOf(db, name));
  }

  async top(game: string, since: number): Promise<readonly (Tally & { name: string })[]> {
    await Promise.all([this.#flush(), this.#auditor.ready]);
    return this.#reader.long(['top', game, since], (db) => leaders(db, game, since));
  }

  async spreadsheet(roomCode: string, openedAt: number, view: ResultView = 'answer'): Promise<AsyncIterable<string>> {
    await this.#flush();
    return spreadsheet(this.#reader, roomCode, openedAt, view);
  }

  /** For work that has nothing to do with the queue, such as finding an author or a picture. It must be brief. */
  query<Result>(work: (db: Connection) => Promise<Result>): Promise<Result> {
    return this.#reader.brief(work);
  }

  health(): Health {
    const { engine, description } = this.#link.address;
    const { size: queued, dropped } = this.#queue;
    const problem = this.#link.problem ?? this.#writer.problem;
    return { engine, description, up: problem === null, problem, queued, dropped };
  }

  disk(): DiskHealth {
    const { problem } = this.local;
    const unsaved = problem === null ? [] : this.#queue.unsecured();
    return { problem, unsaved: unsaved.length, unsavedResults: unsaved.filter(({ type }) => type === 'result').length };
  }

  #noteAddress(): void {
    this.local.save({ facts: [['database', this.#link.address.description]] });
  }

  /** Offers a failing disk what it is owed, and looks at the database. */
  async #watch(): Promise<void> {
    if (this.local.isBehind('queue')) this.secure();
    if (this.local.isBehind('facts')) this.#noteAddress();
    this.#access.secure();
    this.#housekeeper.emptyLogsIfOwed();
    await this.#link.checkWritable(LOOKUP_PATIENCE);
    if (await this.#link.read(LOOKUP_PATIENCE, ({ db }) => this.#access.rereadIfChanged(db))) this.onReread();
  }

  async #lookUp<Result>(query: (db: Connection) => Promise<Result>): Promise<Result> {
    await this.#flush();
    return this.query(query);
  }

  /** The queue is written first, so that an answer counts a match that has only just ended. */
  #flush(): Promise<void> {
    return within(LOOKUP_PATIENCE, this.#writer.flush()).catch(inPlainWords);
  }

  async #ifPossible(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (err) {
      if (!(err instanceof Outage) && !this.#closing) this.#log.error({ err }, 'work on the database failed');
    }
  }

  async #close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await this.#ifPossible(within(CLOSE_PATIENCE, this.#writer.flush()));
    this.#writer.stop();
    this.#queue.release();
    this.#housekeeper.emptyLogsIfOwed();
    this.local.close();
    await Promise.all([this.#link.close(), this.#dealer.close()]);
  }
}
