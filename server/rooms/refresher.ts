/**
 * Brings members up to date after a change: their screen, their whereabouts and their prompt. These are state, so only
 * the latest matters. A crowd is therefore done a share at a time, and once for all the moves of a turn if it is behind.
 */
import type { Clock } from './clock.ts';
import { whereaboutsOf } from './notices.ts';
import { promptFor } from './prompts.ts';
import { isCrowd } from './roll-call.ts';
import { screenFor } from './screens.ts';
import type { Member } from './state.ts';
import { type Lane, SHARE_MS } from './turns.ts';
import type { RoomView } from './view.ts';

type Debt = 'screen' | 'everything';

export class Refresher {
  readonly #room: RoomView;
  readonly #lane: Lane;
  readonly #clock: Clock;
  /** Whoever has waited longest comes first. */
  readonly #owed = new Map<Member, Debt>();

  /** `clock` is the server's own, which runs on while the lane's waits. */
  constructor(room: RoomView, lane: Lane, clock: Clock) {
    this.#room = room;
    this.#lane = lane;
    this.#clock = clock;
  }

  /** Someone who was singled out, as by their own request, never waits. */
  refresh(): void {
    const { audience, members } = this.#room;
    const stale = audience.takeStale();
    for (const member of audience.takeUndrawn())
      if (member.screens && !this.#owed.has(member)) this.#owed.set(member, 'screen');
    if (stale === 'all') for (const member of members.all) this.#owed.set(member, 'everything');
    else for (const member of stale) this.#pay(member, 'everything');
    if (this.#owed.size === 0) return;
    if (!isCrowd(members)) for (const [member, debt] of this.#owed) this.#pay(member, debt);
    else if (!this.#lane.isBehind) this.#payShare();
    if (this.#owed.size > 0) this.#lane.afterNextTurn(() => this.#room.act(() => this.#payShare()));
  }

  #payShare(): void {
    const until = this.#clock.now() + SHARE_MS;
    for (const [member, debt] of this.#owed) {
      this.#pay(member, debt);
      if (this.#clock.now() >= until) return;
    }
  }

  #pay(member: Member, debt: Debt): void {
    const room = this.#room;
    this.#owed.delete(member);
    if (member.session === null) return;
    if (member.screens) room.audience.draw(member, screenFor(room, member));
    if (debt === 'screen') return;
    room.audience.deliver(member.session, { type: 'placed', whereabouts: whereaboutsOf(room, member) });
    room.audience.deliver(member.session, promptFor(room, member));
  }
}
