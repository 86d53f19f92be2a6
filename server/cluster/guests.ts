/** The rooms' side of mending: members whose sessions are on other nodes, how far away they are, and whether they still are. */
import { text } from '../../protocol/wire/messages.ts';
import { nodeOf, type SessionId } from '../rooms/boundary.ts';
import type { RoomView } from '../rooms/view.ts';
import type { Homes } from './homes.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

const SAMPLES_KEPT = 5;
const BEATS_BETWEEN_AUDITS = 5;
const SPLIT = text(
  'This server has lost touch with the others, and so with some of you. The clocks stand still until it is back.',
  'warning',
);

type Guest = [session: SessionId, code: string];

export class Guests {
  readonly #parts: NodeParts;
  /** The latest times there and back, to each node that has a player at a buzzer here. */
  readonly #trips = new Map<number, number[]>();
  #missing = new Set<number>();
  #beats = 0;
  /** Those who were absent at the last audit. */
  #suspects = new Set<string>();

  constructor(parts: NodeParts, homes: Homes) {
    this.#parts = parts;
    const { lease, channel, questions, directory, services } = parts;
    questions.answerWith({
      absent: (guests) => guests.filter(([session, code]) => services.registry.withId(session)?.state.room !== code),
    });
    homes.on('adopted', (room) => this.#callRoll([room]));
    channel.on('gap', (node) => this.#callRoll(directory.views(), node));
    lease.on('lost', () => this.#review(true));
    lease.on('back', () => {
      this.#missing = new Set(lease.missing());
      this.#review(false);
      this.#callRoll(directory.views());
    });
    lease.on('gone', (node) => {
      this.#trips.delete(node);
      this.#drop(this.#byNode(directory.views()).get(node) ?? []);
    });
    lease.on('beat', () => {
      // Only after Redis has been away is a missing node waited for.
      const before = this.#missing.size;
      this.#missing = new Set(lease.missing().filter((node) => this.#missing.has(node)));
      if (this.#missing.size !== before) this.#review(false);
      for (const node of this.#byNode(directory.views().filter(hasBuzzer)).keys()) this.#time(node);
      if (++this.#beats % BEATS_BETWEEN_AUDITS === 0)
        this.#audit().catch((err) => parts.services.log.error({ err }, 'fault in an audit'));
    });
  }

  lagTo(session: SessionId): number | null {
    const [{ lease }, node] = [this.#parts, nodeOf(session)];
    if (node === lease.node) return 0;
    if (!lease.inTouch || this.#missing.has(node)) return null;
    const trips = this.#trips.get(node);
    return trips ? Math.round(Math.min(...trips)) : 0;
  }

  #byNode(rooms: RoomView[], except: number | null = this.#parts.lease.node): Map<number, Guest[]> {
    const guests = new Map<number, Guest[]>();
    for (const { code, members } of rooms) {
      for (const { session } of members.all) {
        if (session === null || nodeOf(session) === except) continue;
        const theirs = guests.get(nodeOf(session)) ?? [];
        guests.set(nodeOf(session), theirs);
        theirs.push([session, code]);
      }
    }
    return guests;
  }

  /** Word that someone has gone may have been lost. */
  #callRoll(rooms: RoomView[], only?: number): void {
    for (const [node, guests] of this.#byNode(rooms)) {
      if ((only ?? node) === node)
        this.#parts.questions.ask(node, 'absent', [guests]).then((absent) => this.#drop(absent), or(null));
    }
  }

  /**
   * A browser's session can be lost on its way from one node to another, and then nothing tells its room. Someone who is
   * only arriving or leaving is not absent twice running.
   */
  async #audit(): Promise<void> {
    const { directory, questions } = this.#parts;
    const answers = Array.from(this.#byNode(directory.views(), null), ([node, guests]) =>
      questions.ask(node, 'absent', [guests]).catch(or([])),
    );
    const absent = (await Promise.all(answers)).flat();
    this.#drop(absent.filter((guest) => this.#suspects.has(String(guest))));
    this.#suspects = new Set(absent.map(String));
  }

  #drop(guests: Guest[]): void {
    for (const [session, code] of guests)
      this.#parts.directory.send({ code, session, event: { type: 'drop' }, roundTrip: 0 });
  }

  /** A room stops or starts its own clocks, whenever it looks at who is in reach. */
  #review(isNews: boolean): void {
    for (const room of this.#parts.directory.views())
      if (this.#byNode([room]).size > 0) room.act(() => isNews && room.audience.tellAll(SPLIT));
  }

  #time(node: number): void {
    const askedAt = performance.now();
    const note = () =>
      this.#trips.set(node, [performance.now() - askedAt, ...(this.#trips.get(node) ?? [])].slice(0, SAMPLES_KEPT));
    this.#parts.questions.ask(node, 'absent', [[]]).then(note, or(null));
  }
}

function hasBuzzer({ programme }: RoomView): boolean {
  return programme.setup.mode.buzzer ?? false;
}
