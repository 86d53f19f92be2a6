/**
 * Keeps the local file at most two seconds behind the rooms. Only rooms that have changed are written, a slice at a time.
 * A room's snapshot is taken when a barrier releases or the room itself changes. In between, its moves are noted.
 * Queued writes go in the same transaction, so a match is in the file either as a match in play or as a result.
 */

import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Entry } from '../../../db/live/local.ts';
import { Refusal } from '../../../protocol/refusal.ts';
import { Keys } from '../keys.ts';
import type { RoomServices } from '../parts.ts';
import type { Room } from '../room.ts';
import type { RoomState } from '../state.ts';
import { Deals } from './deals.ts';
import type { Move, Moves } from './moves.ts';
import {
  dealEntry,
  HEADER,
  Header,
  movesEntry,
  positionEntry,
  readRooms,
  roomEntry,
  SNAPSHOT_FORMAT,
} from './snapshot.ts';

const SWEEP_MS = 1500;
const ROOMS_PER_SLICE = 50;
/** Past this many for each member, a snapshot is the smaller. */
const MOST_MOVES_EACH = 25;
/** Well within the time that a predecessor waits. Any other board is prepared at its first guess. */
const MOST_PREPARING_MS = 3000;

export class Checkpoints {
  readonly #services: RoomServices;
  readonly #rooms: ReadonlyMap<string, Room>;
  readonly #changed = new Set<string>();
  /** For each room whose snapshot stands, the moves made since. */
  readonly #moves = new Map<string, Move[]>();
  /** For each room, the match whose questions are in the file. */
  readonly #dealt = new Map<string, string>();
  /** From `preview` until `load`. */
  #previewed: Deals | null = null;
  #time = 0;
  #cancel: (() => void) | null = null;

  constructor(services: RoomServices, rooms: ReadonlyMap<string, Room>) {
    this.#services = services;
    this.#rooms = rooms;
  }

  /**
   * Reads the file while a predecessor is still writing it, and keeps only the questions. The `load` that players have
   * to wait for then has less to do, and does it with code that has been run before.
   */
  preview(): void {
    const { records, log } = this.#services;
    const aside = { ...this.#services, keys: new Keys(records), log: log.child({}, { level: 'silent' }) };
    this.#previewed = new Deals();
    readRooms(records.local.checkpoints.load(), aside, this.#previewed);
    this.#previewed.prepareBoards(MOST_PREPARING_MS);
  }

  load(): Room[] {
    const entries = this.#services.records.local.checkpoints.load();
    const header = Header.parse(JSON.parse(entries.get(HEADER) ?? `{"format":${SNAPSHOT_FORMAT},"time":0}`));
    if (header.format > SNAPSHOT_FORMAT) throw new Refusal('The checkpoints are from a later release: run that one.');
    this.#time = header.time;
    const rooms = readRooms(entries, this.#services, this.#previewed ?? new Deals());
    this.#previewed = null;
    for (const { code, programme } of rooms.map(({ view }) => view))
      if (programme.live && !entries.has(positionEntry(code))) this.#dealt.set(code, programme.live.state.id);
    // A room that could not be read is cleared from the file by the first sweep.
    for (const entry of entries.keys())
      if (entry.startsWith(roomEntry(''))) this.changed(entry.slice(roomEntry('').length));
    return rooms;
  }

  /** Empties a file that `load` has refused, so that it cannot be mistaken later for one that this release wrote. */
  discard(): void {
    const { local } = this.#services.records;
    local.save({ checkpoints: [...local.checkpoints.load().keys()].map((name) => [name, null]) });
  }

  begin(): void {
    this.#services.clock.resumeFrom(this.#time);
    this.#schedule();
  }

  changed(code: string): void {
    this.#changed.add(code);
    this.#moves.delete(code);
  }

  moved(code: string, move: Move): void {
    const [moves, view] = [this.#moves.get(code), this.#rooms.get(code)?.view];
    // A buzzer goes by round trips, which a move does not record.
    const isEnough = moves && view && !view.programme.setup.mode.buzzer;
    if (isEnough && moves.push(move) <= MOST_MOVES_EACH * view.members.all.length) this.#changed.add(code);
    else this.changed(code);
  }

  /** Has the next write take a snapshot in place of any moves, which only this release is sure to play the same. */
  foldMoves(): void {
    for (const [code, moves] of this.#moves) if (moves.length > 0) this.changed(code);
  }

  /** Every entry of a room, as it is now, for someone who has none of them. */
  whole(code: string): Entry[] {
    this.changed(code);
    this.#dealt.delete(code);
    return this.#entriesFor(code);
  }

  /** Writes the rooms that have changed so far, letting play go on between slices. */
  async sweep(): Promise<void> {
    const codes = [...this.#changed];
    while (this.#cancel !== null) {
      this.#write(codes.splice(0, ROOMS_PER_SLICE));
      if (codes.length === 0) return;
      await nextTurn();
    }
  }

  /** Writes one room at once, unless it is being held back. This and the next two are false if the disk refuses. */
  save(code: string): boolean {
    this.changed(code);
    return this.#services.custody.isHolding(code) || this.#write([code]);
  }

  /** Brings the file right up to date, at once. */
  flush(): boolean {
    this.foldMoves();
    return this.#write([...this.#changed], true);
  }

  end(): boolean {
    this.#cancel?.();
    this.#cancel = null;
    return (this.#rooms.size === 0 && this.#changed.size === 0) || this.flush();
  }

  #schedule(): void {
    const { clock } = this.#services;
    this.#cancel = clock.alarm(clock.now() + SWEEP_MS, () => {
      this.#schedule();
      if (this.#rooms.size > 0 || this.#changed.size > 0) void this.sweep();
    });
  }

  #write(due: string[], evenIfHeld = false): boolean {
    const { records, clock, custody } = this.#services;
    const rooms = due
      .filter((code) => evenIfHeld || !custody.isHolding(code))
      .map((code): [string, Entry[]] => [code, this.#entriesFor(code)]);
    custody.copy(rooms);
    const header: Entry = [HEADER, JSON.stringify({ format: SNAPSHOT_FORMAT, time: clock.now() })];
    if (!records.secure([header, ...rooms.flatMap(([, entries]) => entries)])) return false;
    for (const [code] of rooms) {
      const id = this.#rooms.get(code)?.view.state.play?.id;
      if (id) this.#dealt.set(code, id);
      else this.#dealt.delete(code);
      if (id && !this.#moves.has(code)) this.#moves.set(code, []);
      this.#changed.delete(code);
    }
    return true;
  }

  #entriesFor(code: string): Entry[] {
    const [view, moves] = [this.#rooms.get(code)?.view, this.#moves.get(code)];
    const state: Pick<RoomState, 'snapshots'> | undefined = view?.state;
    if (state && moves) return [[movesEntry(code), JSON.stringify({ after: state.snapshots, moves } satisfies Moves)]];
    if (state) state.snapshots++;
    const live = view?.programme.live;
    const room: Entry = [roomEntry(code), state ? JSON.stringify(state) : null];
    if (live && live.state.id === this.#dealt.get(code)) return [room];
    return [
      room,
      [dealEntry(code), live ? JSON.stringify(live.match.fixture.deal) : null],
      [movesEntry(code), null],
      [positionEntry(code), null],
    ];
  }
}
