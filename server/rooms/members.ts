/** Who is in a room, found in constant time by session, by name or by seat; and which of them is in charge. */
import { fold } from '../../protocol/text.ts';
import type { Seat } from '../rounds/stage.ts';
import type { SessionId } from './boundary.ts';
import type { Keys } from './keys.ts';
import type { RoomKind } from './powers.ts';
import type { Member, RoomState, StoredMember } from './state.ts';

export const OWNER_ABSENCE_MS = 20_000;

type Own = Pick<RoomState, 'members' | 'owner' | 'deputy'> & Readonly<Pick<RoomState, 'code' | 'quickMatch'>>;

export class Members {
  readonly #state: Own;
  readonly #keys: Keys;
  readonly #bySession = new Map<SessionId, Member>();
  readonly #byName = new Map<string, Member>();
  readonly #roundTrips = new WeakMap<Member, number>();
  #bySeat: Member[] = [];
  #unseated: Member[] | null = null;
  #host: Member | undefined;
  #hasHadScreens = false;

  constructor(state: Own, keys: Keys) {
    this.#state = state;
    this.#keys = keys;
    for (const member of state.members) {
      this.#index(member);
      keys.enter(state.code, member);
    }
    if (this.#host) state.deputy = null;
  }

  /** In order of arrival. */
  get all(): readonly Member[] {
    return this.#state.members;
  }

  /** Every move asks for these, and they seldom change. */
  get unseated(): readonly Member[] {
    this.#unseated ??= this.all.filter(({ seat }) => seat === null);
    return this.#unseated;
  }

  get connected(): number {
    return this.#bySession.size;
  }

  /** A host owns the room for as long as it is open, here or not. */
  get host(): Member | undefined {
    return this.#host;
  }

  /** Until then no screen or cue need be worked out. */
  get hasHadScreens(): boolean {
    return this.#hasHadScreens;
  }

  get kind(): RoomKind {
    return this.#state.quickMatch ? 'public' : this.#host ? 'hosted' : 'private';
  }

  /** Who has the owner's powers just now. */
  get inCharge(): Member | undefined {
    return this.named(this.#state.deputy ?? this.#state.owner);
  }

  withSession(session: SessionId): Member | undefined {
    return this.#bySession.get(session);
  }

  named(name: string): Member | undefined {
    return this.#byName.get(fold(name));
  }

  inSeat(seat: Seat): Member | undefined {
    return this.#bySeat[seat];
  }

  /** Those who would be seated if a match began now. */
  contestants(most = this.all.length): Member[] {
    const found: Member[] = [];
    for (const member of this.all) {
      if (found.length === most) break;
      if (member.role === 'player' && (member.session !== null || member.bot !== null)) found.push(member);
    }
    return found;
  }

  roundTripOf(member: Member): number {
    return this.#roundTrips.get(member) ?? 0;
  }

  noteRoundTrip(member: Member, ms: number): void {
    this.#roundTrips.set(member, ms);
  }

  /** The first to arrive is the owner. */
  add(member: StoredMember): Member {
    this.#state.members.push(member);
    this.#state.owner ||= member.name;
    this.#index(member);
    if (!member.bot && (member.role === 'player' || member.role === 'host')) this.#keys.issue(this.#state.code, member);
    return member;
  }

  remove(member: StoredMember): void {
    this.disconnect(member, 0, true);
    this.#keys.withdraw(member);
    this.#state.members.splice(this.all.indexOf(member), 1);
    this.#unseated = null;
    this.#byName.delete(fold(member.name));
    if (member.seat !== null) delete this.#bySeat[member.seat];
  }

  connect(member: StoredMember, session: SessionId): void {
    this.disconnect(member, 0, false);
    Object.assign(member, { session, awaySince: null });
    this.#index(member);
  }

  /** `left`: on purpose, rather than cut off. */
  disconnect(member: StoredMember, now: number, left: boolean): void {
    if (member.session !== null) this.#bySession.delete(member.session);
    Object.assign(member, { session: null, awaySince: now, left });
  }

  /** Any key that they had is void. */
  reissueKey(member: Member): void {
    if (member.key !== null) this.#keys.issue(this.#state.code, member);
  }

  set(member: Member, changes: Partial<Pick<Member, 'role' | 'screens' | 'team' | 'extra' | 'votesAgainst'>>): void {
    Object.assign(member, changes);
    if (member === this.#host) this.#host = undefined;
    this.#index(member);
  }

  rename(member: StoredMember, name: string): void {
    for (const role of ['owner', 'deputy'] as const) if (this.#state[role] === member.name) this.#state[role] = name;
    this.#byName.delete(fold(member.name));
    member.name = name;
    this.#index(member);
  }

  seat(member: StoredMember, seat: Seat): void {
    member.seat = seat;
    this.#index(member);
  }

  /** A match is over, so the seats of those who left it are held no longer. */
  unseatAll(): void {
    for (const member of this.all.filter(({ left, role }) => left && role !== 'host')) this.remove(member);
    for (const member of this.all) Object.assign(member, { seat: null, votesAgainst: [] });
    this.#bySeat = [];
    this.#unseated = null;
  }

  /** The role passes on for good when the owner leaves, and for the time being once they have been cut off a while. */
  chooseWhoIsInCharge(now: number): void {
    const state = this.#state;
    const before = this.inCharge;
    const canLead = (member: Member | undefined): member is Member => Boolean(member?.key && !member.left);
    const successor = () => this.all.find((member) => canLead(member) && member.session !== null);
    const isAbsent = ({ awaySince }: Member) => awaySince !== null && awaySince + OWNER_ABSENCE_MS <= now;

    const named = this.named(state.owner);
    const owner = canLead(named) ? named : (successor() ?? this.all.find(canLead));
    if (this.#host || !owner) return;
    state.owner = owner.name;
    if (!isAbsent(owner)) state.deputy = null;
    else if (!canLead(before) || isAbsent(before)) state.deputy = successor()?.name ?? null;
  }

  #index(member: Member): void {
    this.#unseated = null;
    if (member.session !== null) this.#bySession.set(member.session, member);
    if (member.role !== 'screen') this.#byName.set(fold(member.name), member);
    if (member.role === 'host') this.#host = member;
    this.#hasHadScreens ||= member.screens;
    if (member.seat !== null) this.#bySeat[member.seat] = member;
  }
}
