/**
 * Coming and going. A place that is held goes back to whoever has its rejoin key or the name's password, or whom the
 * owner invites; never to the name alone. A host's place is held even if they leave: it is never lent or inherited.
 */
import { couldPassFor } from '../../protocol/look-alike.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { fold } from '../../protocol/text.ts';
import type { Arrival, SessionId } from './boundary.ts';
import { OWNER_ABSENCE_MS } from './members.ts';
import {
  announceArrival,
  announcePresence,
  lastScores,
  look,
  roomCard,
  seatingAdvice,
  whereaboutsOf,
} from './notices.ts';
import { type Member, newMember, type RoomState } from './state.ts';
import { allows, mustAllow, type RoomView } from './view.ts';

const MOST_MEMBERS = 1200;
export const HOLD_MS = 15 * 60_000;
/** How often a place is looked at again, once only its seat in a match is keeping it. */
const SEAT_REVIEW_MS = 60_000;

const TAKEN_UP = 'Your seat was taken up from another connection.';

type Own = Pick<RoomState, 'locked' | 'invited' | 'kicked' | 'reviewAt'>;

export class Membership {
  readonly #state: Own;
  readonly #room: RoomView;
  readonly #close: (reason: string) => void;

  constructor(state: Own, room: RoomView, close: (reason: string) => void) {
    this.#state = state;
    this.#room = room;
    this.#close = close;
  }

  get #now(): number {
    return this.#room.services.clock.now();
  }

  enter(arrival: Arrival): void {
    const state = this.#state;
    const { members, programme, services } = this.#room;
    const name = fold(arrival.name);
    const invited = state.invited.includes(name);
    if (state.kicked.includes(name)) throw new Refusal('You were removed from that room, and cannot go back.');

    const holder = arrival.role === 'screen' ? undefined : members.named(arrival.name);
    if (this.#carriesOn(arrival, holder)) return;
    const keyed = members.all.find(({ key }) => key !== null && key === arrival.key);
    const isTheirs = holder && (holder === keyed || (arrival.proven && services.keys.belongsToPassword(holder)));
    if (holder && (isTheirs || invited)) {
      // The owner could have given an opponent's seat to a friend.
      if (!isTheirs && holder.seat !== null && !members.host) programme.live?.unrank();
      this.#welcomeBack(holder, arrival);
    } else if (keyed && !holder && !services.keys.isCurrent(keyed)) {
      this.#mustNotPassForAnother(arrival.name, keyed);
      this.#welcomeBack(keyed, arrival);
    } else {
      this.#mustHaveRoomFor(arrival, holder, invited);
      if (holder) members.remove(holder);
      this.#admit(arrival);
    }
    state.invited = state.invited.filter((each) => each !== name);
  }

  drop(member: Member): void {
    this.#depart(member, member.key === null);
  }

  /** In a match the seat is kept, and the key still takes it back; but nobody waits for it. */
  leave(member: Member): void {
    this.#depart(member, true);
  }

  /** They leave the scoreboards, and a match that they were still playing counts for no ranking. */
  remove(member: Member, reason: string, forGood: boolean): void {
    const { members, audience, programme } = this.#room;
    const { name, session, seat, left } = member;
    if (forGood) this.#state.kicked.push(fold(name));
    members.remove(member);
    programme.outcomes.strikeOff(name);
    audience.deliver(session, { type: 'ejected', reason });
    audience.notice(`${name} was removed from the room.`);
    if (seat !== null && !left) programme.live?.unrank();
    if (seat !== null) programme.live?.match.setRemoved(seat, true);
    this.#afterDeparture(member);
  }

  lock(locked: boolean): void {
    this.#state.locked = locked;
  }

  /** An invitation passes the code on. From someone with the power, it also opens a locked door or a held seat. */
  invite(member: Member, name: string): void {
    const [state, room, guest] = [this.#state, this.#room, fold(name)];
    if (state.kicked.includes(guest) && !allows(room, member, 'readmit')) {
      throw new Refusal(`${name} was removed from this room, and cannot come back.`);
    }
    if (state.locked) mustAllow(room, member, 'lock');
    state.kicked = state.kicked.filter((each) => each !== guest);
    const power = room.members.named(name) ? 'reseat' : 'lock';
    if (allows(room, member, power)) state.invited = [...state.invited.slice(-MOST_MEMBERS), guest];
  }

  /** After a restart nobody is there; after a handover everyone is. */
  resume(isThere: (session: SessionId) => boolean): void {
    const { members } = this.#room;
    for (const member of members.all.filter(({ session }) => session !== null && !isThere(session))) {
      if (member.key === null) members.remove(member);
      else this.#markAway(member, false);
    }
  }

  /** Finds a deputy for an absent owner, gives up places held too long, and closes a room that nobody came back to. */
  reviewAbsences(): void {
    const { members } = this.#room;
    const isHeld = ({ awaySince }: Member) => awaySince === null || awaySince + HOLD_MS > this.#now;
    this.#state.reviewAt = null;
    const isDeserted = !members.all.some((member) => member.key !== null && isHeld(member));
    if (isDeserted || (members.host && !isHeld(members.host))) {
      this.close(`${isDeserted ? 'Nobody came back' : 'The host did not come back'}, so the room has closed.`);
      return;
    }
    for (const member of members.all.filter(({ awaySince }) => awaySince !== null)) {
      if (isHeld(member)) this.#reviewBy((member.awaySince ?? 0) + HOLD_MS);
      else if (member.seat === null) members.remove(member);
      else this.#reviewBy(this.#now + SEAT_REVIEW_MS);
    }
    this.#chooseWhoIsInCharge();
  }

  /** A match that had an opponent or a host is stored as far as it got, so leaving dodges no loss. */
  close(reason: string, lastToGo?: Member): void {
    const { members, programme } = this.#room;
    if (members.host || (programme.live?.match.state.players.length ?? 0) > 1) programme.stop(lastToGo?.seat ?? null);
    this.#close(reason);
  }

  /** For someone who is in the room already. One who wrongly thinks so comes in as anyone would, but displaces nobody. */
  #carriesOn({ session, screens, formerly }: Arrival, holder: Member | undefined): boolean {
    const room = this.#room;
    const member = room.members.withSession(formerly ?? session) ?? room.members.withSession(session);
    if (!member && formerly !== undefined && holder && holder.session !== null) throw new Refusal(TAKEN_UP);
    if (!member) return false;
    room.members.connect(member, session);
    room.members.set(member, { screens });
    room.audience.deliver(session, { type: 'entered', whereabouts: whereaboutsOf(room, member) });
    room.audience.forgetScreen(member);
    room.audience.tell(member, ...look(room, member));
    room.audience.refresh(member);
    return true;
  }

  #mustHaveRoomFor({ name }: Arrival, holder: Member | undefined, invited: boolean): void {
    const { host, all } = this.#room.members;
    if (holder && (holder.seat !== null || holder === host || holder.session !== null)) {
      const advice = 'Type /rejoin and your key, or ask the owner to /invite you.';
      throw Refusal.advising(`${holder.name}'s place there is being held for whoever has its rejoin key.`, advice);
    }
    this.#mustNotPassForAnother(name, holder);
    if (this.#state.locked && !invited) throw Refusal.advising('That room is locked.', 'Ask its owner to /invite you.');
    if (all.length >= MOST_MEMBERS) throw new Refusal('That room is full.');
  }

  /** Among strangers and in a class, a name must be one that others can tell apart, and type. */
  #mustNotPassForAnother(name: string, own: Member | undefined): void {
    const { all, kind } = this.#room.members;
    const others =
      kind === 'private' ? [] : all.flatMap((each) => (each === own || each.role === 'screen' ? [] : [each.name]));
    if ([...others, ...this.#state.kicked].some((other) => couldPassFor(name, other))) {
      throw new Refusal('Your name looks too much like another in that room. Come back with a different one.');
    }
  }

  #admit({ name, role, session, screens }: Arrival): void {
    const room = this.#room;
    const member = room.members.add({ ...newMember(name, role, session), screens });
    this.#showIn(member);
    announceArrival(room, member);
    room.audience.tell(member, ...seatingAdvice(room, member), ...(room.programme.live ? look(room, member) : []));
    this.#chooseWhoIsInCharge();
    room.programme.countDown(role === 'player');
  }

  /** The name is a new one if somebody else has protected theirs since they were cut off. */
  #welcomeBack(member: Member, { name, session, key, screens }: Arrival): void {
    const room = this.#room;
    const { members, audience, programme, services } = room;
    const isRenamed = fold(name) !== fold(member.name);
    if (member.session !== session) audience.deliver(member.session, { type: 'ejected', reason: TAKEN_UP });
    members.disconnect(member, this.#now, false);
    announcePresence(room, isRenamed ? `${member.name} is now called ${name}.` : `${member.name} is back.`);
    if (isRenamed) {
      programme.live?.appeals.rename(member.name, name);
      if (member.seat !== null) programme.live?.match.amend(member.seat, { name });
      members.rename(member, name);
    }
    if (isRenamed || member.key !== key || !services.keys.isCurrent(member)) members.reissueKey(member);
    members.connect(member, session);
    members.set(member, { screens });
    this.#showIn(member);
    audience.tell(member, ...(programme.live ? look(room, member) : lastScores(room, member)));
    this.#chooseWhoIsInCharge();
  }

  #showIn(member: Member): void {
    const { audience, programme } = this.#room;
    audience.deliver(member.session, { type: 'entered', whereabouts: whereaboutsOf(this.#room, member) });
    audience.tell(member, ...roomCard(this.#room, member));
    if (member.role === 'player' && member.seat === null) programme.live?.seatLatecomer(member);
    audience.refresh(member);
    audience.forgetScreen(member);
  }

  #depart(member: Member, left: boolean): void {
    this.#markAway(member, left);
    if (left && member.seat === null && member.role !== 'host') this.#room.members.remove(member);
    if (member.role !== 'screen') announcePresence(this.#room, `${member.name} ${left ? 'has left' : 'was cut off'}.`);
    this.#afterDeparture(member);
  }

  #markAway(member: Member, left: boolean): void {
    const { members, state } = this.#room;
    const leads = member.name === state.owner || member === members.inCharge;
    members.disconnect(member, this.#now, left);
    this.#reviewBy(this.#now + (leads ? OWNER_ABSENCE_MS : HOLD_MS));
  }

  #afterDeparture(member: Member): void {
    const { members, programme } = this.#room;
    if (members.all.some(({ key, left }) => key !== null && !left)) {
      this.#chooseWhoIsInCharge();
      programme.countDown(false);
    } else {
      this.close('Everyone has left, so the room has closed.', member);
    }
  }

  #chooseWhoIsInCharge(): void {
    const { members, audience } = this.#room;
    const before = members.inCharge;
    members.chooseWhoIsInCharge(this.#now);
    const leader = members.inCharge;
    const absentAt = (leader?.awaySince ?? Number.NEGATIVE_INFINITY) + OWNER_ABSENCE_MS;
    if (absentAt > this.#now) this.#reviewBy(absentAt);
    if (!leader || leader === before || leader.session === null) return;
    audience.notice(`${leader.name} is in charge of the room now.`);
    audience.refresh('all');
  }

  #reviewBy(time: number): void {
    this.#state.reviewAt = Math.min(this.#state.reviewAt ?? time, time);
  }
}
