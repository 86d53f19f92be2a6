/**
 * A room: its members, their comings and goings, its programme of matches, and one timer for whatever is due next.
 * Every change goes through `#act`. That keeps a fault inside this room, and afterwards lets the match, the prompts, the
 * timer and the checkpoint catch up, so no part has to call the ones above it.
 */

import { Refusal } from '../../protocol/refusal.ts';
import type { Setup } from '../match/setup.ts';
import { Audience } from './audience.ts';
import type { Arrival, Entry, Envelope, SessionId } from './boundary.ts';
import { Chatter } from './chatter.ts';
import type { Move } from './checkpoint/moves.ts';
import { briefHost } from './hosting.ts';
import { Members } from './members.ts';
import { Membership } from './membership.ts';
import type { RoomParts, RoomServices } from './parts.ts';
import { Programme } from './programme.ts';
import { meaningOf } from './prompts.ts';
import { Refresher } from './refresher.ts';
import { grant } from './requests.ts';
import type { RoomState } from './state.ts';
import type { Lane } from './turns.ts';
import type { RoomView } from './view.ts';

const APOLOGY = 'Sorry: something went wrong on my side, and this match cannot go on.';
const TOO_BUSY = 'This room is too busy, so that went to nobody. Try again in a moment.';
/** A few seconds' work. It bounds the room's memory, and the pause of a handover. */
export const MOST_WAITING = 20_000;
const NEVER = Number.POSITIVE_INFINITY;

export class Room {
  readonly view: RoomView;
  readonly #membership: Membership;
  readonly #lane: Lane;
  readonly #refresher: Refresher;
  #closed = false;
  #alarmAt = NEVER;
  #cancelAlarm: (() => void) | null = null;

  constructor(state: RoomState, shared: RoomServices, setup: Setup) {
    const { code } = state;
    this.#lane = shared.turns.laneFor(code);
    const services = { ...shared, clock: this.#lane };
    const members = new Members(state, services.keys);
    const audience = new Audience(code, members, services.sessions, () => services.publicUrl());
    const parts: RoomParts = { code, services, members, audience, act: (change) => this.#act(change) };
    this.view = { ...parts, state, programme: new Programme(state, parts, setup), chatter: new Chatter() };
    this.#membership = new Membership(state, this.view, (reason) => this.#close(reason));
    this.#refresher = new Refresher(this.view, this.#lane, shared.clock);
  }

  enter(arrival: Arrival): Promise<Entry> {
    return new Promise((resolve) => this.#lane.take(() => resolve(this.#letIn(arrival))));
  }

  receive(envelope: Envelope): void {
    if (this.#lane.waiting < MOST_WAITING || this.#mustBeHeard(envelope)) this.#lane.take(() => this.#open(envelope));
    else this.view.audience.deliver(envelope.session, { type: 'refused', reason: TOO_BUSY });
  }

  /** Done when all that has come so far has had its turn. */
  caughtUp(): Promise<void> {
    return new Promise((resolve) => (this.#lane.waiting > 0 ? this.#lane.take(resolve) : resolve()));
  }

  /** Deals with all that has come so far, out of turn. */
  catchUp(): void {
    this.#lane.finish();
  }

  /** For someone who is to be forgotten. */
  erase(name: string): void {
    const member = this.view.members.named(name);
    this.#act(() => {
      this.view.programme.outcomes.strikeOff(name);
      this.view.programme.outcomes.forget(name);
      if (member?.role === 'host') this.#membership.close('The host has gone, so the room has closed.');
      else if (member) this.#membership.remove(member, 'You have left the room.', false);
    });
  }

  /** Sets a loaded room going. */
  resume(isThere: (session: SessionId) => boolean): void {
    this.#act(() => {
      this.#membership.resume(isThere);
      this.view.programme.resume();
      this.view.audience.refresh('all');
    });
  }

  /** Stops for good, leaving the state as it is for the next process. */
  halt(): void {
    this.#closed = true;
    this.#cancelAlarm?.();
    this.view.programme.live?.stopThinking();
  }

  #letIn(arrival: Arrival): Entry {
    if (this.#closed) return 'no such room';
    this.#act(() => this.#membership.enter(arrival), arrival.session);
    return this.view.members.withSession(arrival.session) ? 'entered' : 'refused';
  }

  /** Nobody can send these again; and whoever is in charge must be able to stop a flood. */
  #mustBeHeard({ session, event }: Envelope): boolean {
    return !event || ['drop', 'leave', 'rekey'].includes(event.type) || session === this.view.members.inCharge?.session;
  }

  #open({ session, event, roundTrip }: Envelope): void {
    const { members, programme } = this.view;
    const member = members.withSession(session);
    if (!member) return;
    members.noteRoundTrip(member, roundTrip);
    const { seat } = member;
    const { live } = programme;
    if (live && event?.type === 'line' && seat !== null && meaningOf(this.view, member) === 'move') {
      const [now, { text }] = [live.now, event];
      this.#act(() => live.step({ type: 'line', seat, text }, now), session, [now, seat, text]);
    } else if (event) {
      this.#act(() => grant(this.view, this.#membership, member, event), session);
    }
  }

  /** A refusal goes to whoever asked. Any other error ends the match, and nothing else. A move leaves the room as it was. */
  #act(change: () => void, asker: SessionId | null = null, move?: Move): void {
    if (this.#closed) return;
    const { code, services, audience, programme } = this.view;
    const step = programme.live?.match.state.step;
    let isAllThatChanged = false;
    try {
      try {
        change();
        isAllThatChanged = programme.live?.match.state.step === step;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        audience.deliver(asker, { type: 'refused', reason: error.wording });
      }
      if (this.#closed) return;
      if (!move) programme.live?.review();
      programme.concludeIfFinished();
      briefHost(this.view);
      this.#refresher.refresh();
    } catch (error) {
      services.log.error({ err: error, room: code, game: programme.setup.game.name }, 'fault in a room');
      isAllThatChanged = false;
      this.#recover();
    }
    if (this.#closed) return;
    if (move && isAllThatChanged) services.moved(code, move);
    else services.changed(code);
    this.#rearm();
  }

  #recover(): void {
    const { code, services, programme } = this.view;
    try {
      if (programme.busy) programme.abandon(APOLOGY);
      this.#refresher.refresh();
    } catch (error) {
      services.log.error({ err: error, room: code }, 'closing a room that cannot recover');
      this.#close(APOLOGY);
    }
  }

  #close(reason: string): void {
    const { code, services, members, audience } = this.view;
    this.halt();
    services.closed(code);
    for (const member of members.all) {
      services.keys.withdraw(member);
      audience.deliver(member.session, { type: 'ejected', reason });
    }
  }

  /** Most events only put deadlines off, so the timer is left to ring early rather than reset each time. */
  #rearm(): void {
    const { state, services, programme } = this.view;
    const next = Math.min(programme.deadline, state.reviewAt ?? NEVER);
    if (next >= this.#alarmAt) return;
    this.#cancelAlarm?.();
    this.#alarmAt = next;
    this.#cancelAlarm = services.clock.alarm(next, () => this.#ring());
  }

  #ring(): void {
    const { state, services, programme } = this.view;
    this.#alarmAt = NEVER;
    this.#act(() => {
      programme.tick(services.clock.now());
      if ((state.reviewAt ?? NEVER) <= services.clock.now()) this.#membership.reviewAbsences();
    });
  }
}
