/** Which node has a room. Asking for one whose node has died claims it, and a node that is draining sends its own away. */
import { EventEmitter } from 'node:events';
import { z } from 'zod';
import { nodeOf, type SessionId } from '../rooms/boundary.ts';
import { freshCode, hashKey } from '../rooms/codes.ts';
import type { RoomView } from '../rooms/view.ts';
import type { Copies } from './copies.ts';
import type { Fence } from './fence.ts';
import { OutOfReach } from './lease.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

const Claimed = z.object({ epoch: z.coerce.number(), time: z.coerce.number(), free: z.string() });

interface Events {
  /** A room that sessions here may be in has changed hands, and they may have missed something. */
  behind: [code: string];
  adopted: [room: RoomView];
}

export class Homes extends EventEmitter<Events> {
  draining = false;
  /** For the rooms elsewhere that sessions here are in. Only that node's deliveries are believed. */
  readonly known = new Map<string, number>();
  /** Claims whose reply was lost. Redis may take these rooms for this node's. */
  readonly unsure = new Set<string>();
  readonly #parts: NodeParts;
  readonly #copies: Copies;
  readonly #fence: Fence;
  /** Rooms that are being looked for, opened or sent away. All who ask meanwhile wait, in order, for the one answer. */
  readonly #finding = new Map<string, Promise<number | null>>();

  constructor(parts: NodeParts, copies: Copies, fence: Fence) {
    super();
    this.#parts = parts;
    this.#copies = copies;
    this.#fence = fence;
    parts.questions.answerWith({ take: (code) => this.#finding.get(code) ?? this.#find(code, true) });
    parts.channel.on('parcel', (from, parcel) => parcel.is === 'moved' && this.#note(parcel.code, from, parcel.exact));
  }

  isFinding(code: string): boolean {
    return this.#finding.has(code);
  }

  /** Null if there is no such room. */
  find(code: string): Promise<number | null> {
    return this.#finding.get(code) ?? this.#find(code, !this.draining);
  }

  isElsewhere(session: SessionId): boolean {
    const { lease } = this.#parts;
    const node = nodeOf(session);
    return node !== lease.node && (lease.living.has(node) || lease.missing().includes(node));
  }

  /** The node to take a room from this one: that of most of these sessions, or else the one with fewest rooms. */
  heir(sessions: (SessionId | null)[] = []): number | undefined {
    const { lease } = this.#parts;
    const pull = (node: number) => sessions.filter((session) => session !== null && nodeOf(session) === node).length;
    const rooms = (node: number) => lease.living.get(node)?.rooms ?? 0;
    const willing = lease.inTouch ? lease.others().filter((node) => !lease.living.get(node)?.draining) : [];
    const [heir] = willing.sort((a, b) => pull(b) - pull(a) || rooms(a) - rooms(b));
    const card = lease.living.get(heir ?? 0);
    // Its next card will say so too.
    if (card) card.rooms++;
    return heir;
  }

  /**
   * Makes a room here, with a code that no node has. `after` is, for a quick match, the code that was gathering players.
   * Null if the code was taken, or if another quick match has been opened since.
   */
  async open(words: string, after: string | null): Promise<string | null> {
    const { lease, directory } = this.#parts;
    const inAll = [...lease.living.values()].reduce((sum, { rooms }) => sum + rooms, 0);
    // If Redis cannot say which codes are taken, the longest kind makes a clash all but impossible.
    const roomsOpen = lease.isRecovering ? Number.POSITIVE_INFINITY : Math.max(inAll, directory.size);
    const code = freshCode(roomsOpen, (each) => this.#copies.has(each) || this.#finding.has(each));
    const opening = async () => {
      const outcome = await lease.run('open', code, after === null ? [] : [hashKey(words), after]).catch(or(null));
      if (outcome === 'taken' || outcome === 'overtaken') return null;
      const epoch = outcome === null ? 0 : 1;
      directory.create(code, words, after !== null, epoch);
      this.#copies.own(code, epoch, outcome !== null && lease.isHeld);
      return lease.node;
    };
    return (await this.#during(code, opening())) === null ? null : code;
  }

  /** False if the room is still here. */
  async sendAway(code: string): Promise<boolean> {
    const { directory, services, questions, lease } = this.#parts;
    do {
      await this.#fence.settled(code);
      directory.catchUp(code);
    } while (this.#fence.isHolding(code));
    const room = directory.view(code);
    const heir = room && this.heir(room.members.all.map(({ session }) => session));
    if (heir === undefined) return !room;

    const [entries, time, epoch] = [
      directory.checkpoints.whole(code),
      services.clock.now(),
      this.#copies.epochOf(code),
    ];
    const released = this.#copies.copy([[code, entries]], 'release');
    this.#copies.disown(code);
    const moving = async () => {
      const home = (await released) ? await questions.ask(heir, 'take', [code]).catch(or(null)) : null;
      if (home !== null) return this.#note(code, home, true);
      // If the heir has it after all, this copy will give way.
      const kept = entries.flatMap(([name, value]): [string, string][] => (value === null ? [] : [[name, value]]));
      return this.#adopt(code, new Map(kept), time, epoch, true);
    };
    return (await this.#during(code, moving())) !== lease.node;
  }

  #find(code: string, mayClaim: boolean): Promise<number | null> {
    return this.#copies.has(code)
      ? Promise.resolve(this.#parts.lease.node)
      : this.#during(code, this.#locate(code, mayClaim));
  }

  #during(code: string, work: Promise<number | null>): Promise<number | null> {
    const finding = work.finally(() => this.#finding.delete(code));
    this.#finding.set(code, finding);
    return finding;
  }

  async #locate(code: string, mayClaim: boolean): Promise<number | null> {
    const { lease, questions } = this.#parts;
    if (!lease.inTouch) throw new OutOfReach();
    this.unsure.add(code);
    const found = await lease.run('locate', code, mayClaim ? (lease.isSteady ? 'any' : 'free') : 'none');
    this.unsure.delete(code);
    if (typeof found === 'number') return this.#note(code, found, false);
    if (Array.isArray(found)) {
      const fields = new Map(
        found.flatMap((name, at): [string, string][] => (at % 2 ? [] : [[name, found[at + 1] ?? '']])),
      );
      const { epoch, time, free } = Claimed.parse(Object.fromEntries(fields));
      return this.#adopt(code, fields, time, epoch, free === 'exact');
    }
    // Its node may be about to offer it.
    if (found === null && lease.isRecovering && lease.missing().length > 0) throw new OutOfReach();
    if (found === null) return null;
    if (mayClaim) throw new OutOfReach();
    const heir = this.heir();
    if (heir === undefined) return this.#locate(code, true);
    const home = await questions.ask(heir, 'take', [code]);
    return home === null ? null : this.#note(code, home, false);
  }

  #note(code: string, home: number, isExact: boolean): number {
    const { lease } = this.#parts;
    if (!isExact && (this.known.get(code) ?? home) !== home) this.emit('behind', code);
    if (home === lease.node) this.known.delete(code);
    else this.known.set(code, home);
    lease.expect(home);
    return home;
  }

  #adopt(
    code: string,
    entries: ReadonlyMap<string, string>,
    time: number,
    epoch: number,
    exact: boolean,
  ): number | null {
    const { directory, lease, channel, services } = this.#parts;
    directory.adopt(entries, time, epoch);
    this.#copies.own(code, epoch, false);
    const room = directory.view(code);
    // One that was never copied, or cannot be read, is offered as closed.
    void this.#copies.offer([code]);
    if (!room) return null;

    services.log.info({ room: code, epoch }, 'took a room over');
    const elsewhere = room.members.all.flatMap(({ session }) =>
      session !== null && this.isElsewhere(session) ? session : [],
    );
    for (const node of new Set(elsewhere.map(nodeOf))) channel.post(node, { is: 'moved', code, exact });
    this.#note(code, lease.node, exact);
    directory.resume(
      (session) => this.isElsewhere(session) || services.registry.withId(session)?.state.room === code,
      [code],
    );
    this.emit('adopted', room);
    if (!exact) void directory.endFinishedMatches([room]);
    return lease.node;
  }
}
