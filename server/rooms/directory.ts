/** Every room in this process, by its code. It is the rooms' end of the boundary. */

import { timingSafeEqual } from 'node:crypto';
import { typingAdvice } from '../../protocol/wire/messages.ts';
import { readSetup, titleOf } from '../match/setup.ts';
import { Thinker } from '../match/thinker.ts';
import type { Arrival, Entry, Envelope, HeldPlace, Listing, Rooms, SessionId } from './boundary.ts';
import { Checkpoints } from './checkpoint/checkpoints.ts';
import { Deals } from './checkpoint/deals.ts';
import { readRooms } from './checkpoint/snapshot.ts';
import { freshCode } from './codes.ts';
import { soleCustody } from './custody.ts';
import { Keys } from './keys.ts';
import type { RoomServices } from './parts.ts';
import { Room } from './room.ts';
import { emptyRoom, shiftTimes } from './state.ts';
import { Turns } from './turns.ts';
import type { RoomView } from './view.ts';

/** Strangers are matched in small rooms, whatever the game could seat. */
const QUICK_MATCH_SIZE = 8;
const NOBODY_YET = typingAdvice(
  'Nobody else is waiting yet. I will start when someone comes, or /bot plays you now.',
  'Nobody else is waiting yet.',
  'host',
);

export class Directory implements Rooms {
  readonly checkpoints: Checkpoints;
  readonly turns: Turns;
  readonly #rooms = new Map<string, Room>();
  /** For each setup, the code of the quick match that is gathering players. */
  readonly #gathering = new Map<string, string>();
  readonly #services: RoomServices;

  constructor(given: Pick<RoomServices, 'clock' | 'records' | 'log' | 'sessions' | 'publicUrl' | 'sshLine'>) {
    this.turns = new Turns(given.clock, given.log);
    this.#services = {
      ...given,
      turns: this.turns,
      thinker: new Thinker(),
      custody: soleCustody(given.records),
      keys: new Keys(given.records, (...news) => this.#services.custody.keyed(...news)),
      moved: (code, move) => this.checkpoints.moved(code, move),
      changed: (code) => this.checkpoints.changed(code),
      save: (code) => this.checkpoints.save(code),
      closed: (code) => this.#forget(code),
    };
    this.checkpoints = new Checkpoints(this.#services, this.#rooms);
  }

  /** Call it before there is any room. */
  reroute(ways: Partial<Pick<RoomServices, 'sessions' | 'custody'>>): void {
    Object.assign(this.#services, ways);
  }

  get size(): number {
    return this.#rooms.size;
  }

  get matches(): number {
    return this.views().filter(({ programme }) => programme.live).length;
  }

  views(): RoomView[] {
    return Array.from(this.#rooms.values(), ({ view }) => view);
  }

  view(code: string): RoomView | undefined {
    return this.#rooms.get(code)?.view;
  }

  send(envelope: Envelope): void {
    this.#rooms.get(envelope.code)?.receive(envelope);
  }

  async open(arrival: Arrival, words: string, quickMatch: boolean): Promise<Entry> {
    const gathering = quickMatch ? this.gathering(words) : undefined;
    if (gathering !== undefined && this.takesAnother(gathering, words, arrival.name))
      return this.enter(arrival, gathering);
    const code = freshCode(this.#rooms.size, (each) => this.#rooms.has(each));
    this.create(code, words, quickMatch);
    return this.seatFirst(arrival, code);
  }

  /** The code of the last quick match to be opened here with these words. */
  gathering(words: string): string | undefined {
    return this.#gathering.get(words);
  }

  /** Whether a quick match is still gathering players for these words, and this one would do. */
  takesAnother(code: string, words: string, name: string): boolean {
    const view = this.view(code);
    return view !== undefined && takesAnother(view, words, name);
  }

  create(code: string, words: string, quickMatch: boolean, epoch = 0): void {
    const setup = readSetup(words);
    const state = { ...emptyRoom(code, setup.words, quickMatch, this.#services.clock.date()), epoch };
    this.#add(new Room(state, this.#services, setup));
  }

  async seatFirst(arrival: Arrival, code: string): Promise<Entry> {
    const entry = this.enter(arrival, code);
    const view = this.view(code);
    if (view?.state.quickMatch) view.audience.deliver(arrival.session, NOBODY_YET);
    return entry;
  }

  async enter(arrival: Arrival, code: string): Promise<Entry> {
    const room = this.#rooms.get(code);
    if (!room) return 'no such room';
    // A quick match counts its players before it takes another, so none may be left waiting at its door.
    if (this.takesAnother(code, room.view.state.words, arrival.name)) room.catchUp();
    return room.enter(arrival);
  }

  async caughtUp(code: string): Promise<void> {
    await this.#rooms.get(code)?.caughtUp();
  }

  /** Deals with all that is waiting for the room, at once. */
  catchUp(code: string): void {
    this.#rooms.get(code)?.catchUp();
  }

  async find(key: string): Promise<HeldPlace | null> {
    return this.#services.keys.find(key);
  }

  async holding(name: string): Promise<string | null> {
    return this.#placesOf(name).find(({ member }) => member.session === null && !member.left)?.room.code ?? null;
  }

  async voidKeys(name: string, only: string | null): Promise<void> {
    for (const { room, member } of this.#placesOf(name)) {
      if (only === null || only === member.key) room.act(() => room.members.reissueKey(member));
    }
  }

  async erase(name: string, places: 'any' | 'own'): Promise<void> {
    for (const room of [...this.#rooms.values()]) {
      const member = room.view.members.named(name);
      if (places === 'any' || !member || this.#services.keys.belongsToPassword(member)) room.erase(name);
    }
  }

  /** Private rooms are never listed. */
  async listings(): Promise<Listing[]> {
    return this.views()
      .filter(({ state, members }) => state.quickMatch && !state.locked && members.connected > 0)
      .map(({ code, members, programme: { setup, busy } }) => ({
        code,
        title: titleOf(setup),
        players: members.contestants().length,
        playing: busy,
      }));
  }

  async openedAt(code: string, token: string): Promise<number | null> {
    const state = this.#rooms.get(code)?.view.state;
    if (!state?.resultsToken) return null;
    const [given, wanted] = [Buffer.from(token), Buffer.from(state.resultsToken)];
    return given.length === wanted.length && timingSafeEqual(given, wanted) ? state.openedAt : null;
  }

  /** Takes in the checkpointed rooms. Nothing in them moves, and nothing is sent or written, until `resume`. */
  load(): void {
    for (const room of this.checkpoints.load()) this.#add(room);
  }

  /** Sets the loaded rooms going. Any member whose session is not there is marked as cut off. */
  resume(isThere: (session: SessionId, code: string) => boolean, rooms = [...this.#rooms.keys()]): void {
    for (const code of rooms) this.#rooms.get(code)?.resume((session) => isThere(session, code));
  }

  /** As `load`, for one room of another process, whose server time was `time`. */
  adopt(entries: ReadonlyMap<string, string>, time: number, epoch: number): void {
    const [room] = readRooms(entries, this.#services, new Deals(), (state) => {
      shiftTimes(state, this.#services.clock.now() - time);
      state.epoch = epoch;
    });
    if (room) this.#add(room);
  }

  /** The room is another process's now. It stops without a word. */
  evict(code: string): void {
    const room = this.#rooms.get(code);
    if (!room) return;
    room.halt();
    room.view.programme.live?.release();
    for (const member of room.view.members.all) this.#services.keys.withdraw(member);
    this.#forget(code);
  }

  /** A disk that failed, or a power cut, can leave a checkpoint of a match whose result has been stored since. */
  async endFinishedMatches(rooms = this.views()): Promise<void> {
    const playing = rooms.flatMap((room) => (room.state.play ? [{ room, id: room.state.play.id }] : []));
    if (playing.length === 0) return;
    const finished = await this.#services.records.finishedAmong(playing.map(({ id }) => id));
    for (const { room, id } of playing) {
      if (finished.has(id) && room.state.play?.id === id)
        room.act(() => room.programme.abandon('That match is over, and its result stands.'));
    }
  }

  /** Checkpoints every room and stops it. False if the checkpoints could not be written. */
  halt(): boolean {
    this.turns.finish();
    for (const room of this.#rooms.values()) room.halt();
    this.#services.thinker.close();
    return this.checkpoints.end();
  }

  /** The places that belong to whoever has the name's password now, if it has one. */
  #placesOf(name: string) {
    return this.views().flatMap((room) => {
      const member = room.members.named(name);
      return member?.key && this.#services.keys.belongsToPassword(member) ? [{ room, member }] : [];
    });
  }

  #add(room: Room): void {
    const { code, state, programme } = room.view;
    this.#rooms.set(code, room);
    if (state.quickMatch && !programme.busy) this.#gathering.set(programme.setup.words, code);
  }

  #forget(code: string): void {
    this.#rooms.delete(code);
    this.checkpoints.changed(code);
    for (const [words, gathering] of this.#gathering) if (gathering === code) this.#gathering.delete(words);
  }
}

function takesAnother({ state, members, programme }: RoomView, words: string, name: string): boolean {
  const isFresh =
    state.quickMatch &&
    !programme.busy &&
    !state.locked &&
    state.kicked.length + state.evening.matches === 0 &&
    state.words === words;
  const players = members.contestants().length;
  return (
    isFresh &&
    !members.named(name) &&
    players > 0 &&
    players < Math.min(QUICK_MATCH_SIZE, programme.setup.mode.seats.max)
  );
}
