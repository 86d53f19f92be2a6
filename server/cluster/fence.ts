/**
 * All that leaves a room in a cluster: what it says, and what it writes. Both are held back from the moment that it has
 * a result, or that the node is in doubt, until Redis has said that the room is still this node's. So a result is
 * announced only once it would outlive the machine, and a copy that is stale is never heard.
 *
 * With Redis out of reach, a room whose members are all here plays on, and another node may have claimed it too.
 * The database then decides: a result is announced only if it is the one that was stored.
 */
import { once } from 'node:events';
import { z } from 'zod';
import { NO_PROMPT } from '../../protocol/wire/messages.ts';
import { type MatchResult, Write } from '../../protocol/writes.ts';
import { type Delivery, nodeOf, type SessionId } from '../rooms/boundary.ts';
import type { Custody } from '../rooms/custody.ts';
import type { Copies, RoomEntries } from './copies.ts';
import { Delivered } from './parcels.ts';
import type { NodeParts } from './parts.ts';
import { type Results, resultEntry } from './results.ts';

const OVERRULED = 'That match was finished on another server while this one was cut off, and that result stands.';
const ABOUT_MEMBERSHIP: Delivery['type'][] = ['entered', 'ejected', 'refused', 'invited'];

const Held = z.object({ writes: z.array(Write), deliveries: z.array(z.tuple([z.number(), Delivered])) });
type Held = z.infer<typeof Held>;
export const FenceState = z.array(z.object({ code: z.string(), epoch: z.number(), held: Held }));

export class Fence implements Custody {
  readonly #parts: NodeParts;
  readonly #copies: Copies;
  readonly #results: Results;
  readonly #held = new Map<string, Held>();
  readonly #settling = new Map<string, Promise<void>>();

  constructor(parts: NodeParts, copies: Copies, results: Results) {
    this.#parts = parts;
    this.#copies = copies;
    this.#results = results;
    copies.resultsOf = (code) => resultsIn(this.#held.get(code)?.writes).map(resultEntry);
  }

  deliver(session: SessionId, code: string, delivery: Delivery): void {
    const held = this.#held.get(code) ?? (this.#parts.lease.inDoubt ? this.#hold(code) : undefined);
    if (held) held.deliveries.push([session, delivery]);
    else this.#send(session, code, delivery);
  }

  write(code: string, write: Write): void {
    if (write.type === 'result' && !write.result.edition) this.#withdrawPrompts(code);
    const mustWait = write.type === 'result' || this.#parts.lease.inDoubt;
    const held = this.#held.get(code) ?? (mustWait ? this.#hold(code) : undefined);
    if (held) held.writes.push(write);
    else this.#parts.services.records.write(write);
  }

  isHolding(code: string): boolean {
    return this.#held.has(code);
  }

  copy(rooms: RoomEntries[]): void {
    void this.#copies.copy(rooms);
  }

  keyed(code: string, name: string, key: string, isGood: boolean): void {
    this.#copies.keyed(code, name, key, isGood);
  }

  /** Done when what the room has said so far has been sent, or dropped. With no code, for every room. */
  async settled(code?: string): Promise<void> {
    await (code === undefined ? Promise.all(this.#settling.values()) : this.#settling.get(code));
  }

  /** The node is stopping. Redis has been sent these with their rooms, unless it is out of reach. */
  keepHeldResults(): void {
    if (this.#parts.lease.isHeld) return;
    for (const { writes } of this.#held.values()) for (const result of resultsIn(writes)) this.#results.write(result);
  }

  snapshot(): z.infer<typeof FenceState> {
    return Array.from(this.#held, ([code, held]) => ({ code, epoch: this.#copies.epochOf(code), held }));
  }

  restore(state: z.infer<typeof FenceState>): void {
    for (const { code, epoch, held } of state) {
      if (!this.#copies.has(code)) this.#copies.own(code, epoch, this.#parts.lease.inTouch);
      Object.assign(this.#hold(code), held);
    }
  }

  #send(session: SessionId, code: string, delivery: Delivery): void {
    const { lease, sessions, channel } = this.#parts;
    const node = nodeOf(session);
    if (node === lease.node) sessions.deliver(session, code, delivery);
    else channel.deliver(node, session, code, delivery);
  }

  /** The match has ended, and its last question must not be asked again while the result waits. */
  #withdrawPrompts(code: string): void {
    for (const { session } of this.#parts.directory.view(code)?.members.all ?? [])
      if (session !== null) this.deliver(session, code, NO_PROMPT);
  }

  #hold(code: string): Held {
    const held: Held = { writes: [], deliveries: [] };
    this.#held.set(code, held);
    // The room is in the middle of a change, which must be over before it is copied.
    const settling = Promise.resolve()
      .then(() => this.#settle(code, held))
      .catch((error: unknown) =>
        this.#parts.services.log.error({ err: error, room: code }, 'fault in securing a result'),
      )
      .finally(() => {
        if (this.#held.get(code) === held) this.#held.delete(code);
        if (this.#settling.get(code) === settling) this.#settling.delete(code);
      });
    this.#settling.set(code, settling);
    return held;
  }

  async #settle(code: string, held: Held): Promise<void> {
    const { lease, directory, services } = this.#parts;
    let [stands, hadResult] = [true, false];
    do {
      while (lease.inDoubt || (!lease.inTouch && this.#isShared(code, held))) await once(lease, 'sure');
      const writes = [...held.writes];
      const results = resultsIn(writes);
      const contested = results.filter(({ id, edition }) => !edition && this.#copies.isContested(code, id));
      const isSafe = results.length === 0 || (await this.#copies.copy([[code, directory.checkpoints.whole(code)]]));
      if (!this.#copies.has(code)) return;
      if (!isSafe && !lease.inTouch && this.#isShared(code, held)) continue;

      held.writes.splice(0, writes.length);
      for (const write of writes) {
        if (write.type === 'result') this.#results.write(write.result);
        else services.records.write(write);
      }
      hadResult ||= results.length > 0;
      for (const result of isSafe ? contested : results) stands &&= await this.#results.stands(result);
    } while (held.writes.length > 0);
    if (!this.#copies.has(code)) return;

    this.#held.delete(code);
    if (hadResult) directory.checkpoints.save(code);
    for (const [session, delivery] of held.deliveries)
      if (stands || ABOUT_MEMBERSHIP.includes(delivery.type)) this.deliver(session, code, delivery);
    if (!stands) this.#overrule(code);
  }

  /** Somebody on another node is in it, so that node will claim it. */
  #isShared(code: string, { deliveries }: Held): boolean {
    const members = this.#parts.directory.view(code)?.members.all.map(({ session }) => session) ?? [];
    return [...members, ...deliveries.map(([session]) => session)].some(
      (session) => session !== null && nodeOf(session) !== this.#parts.lease.node,
    );
  }

  #overrule(code: string): void {
    const room = this.#parts.directory.view(code);
    this.#parts.services.log.warn({ room: code }, 'a match was finished on another node first');
    room?.act(() => {
      room.programme.outcomes.strikeOff();
      room.audience.notice(OVERRULED);
      room.audience.refresh('all');
    });
  }
}

function resultsIn(writes: Write[] = []): MatchResult[] {
  return writes.flatMap((write) => (write.type === 'result' ? write.result : []));
}
