/**
 * A match as it is played in a room: it turns server time into match time, and seats into members.
 * Match time stops for a pause, for an appeal, while the host or every player is away, and while anyone is out of reach.
 * Meanwhile the match hears of nobody coming or going, so nothing can move on; it catches up when time starts again.
 */

import type { Question } from '../../protocol/questions/questions.ts';
import { fold } from '../../protocol/text.ts';
import { type Choice, type Message, type Prompt, text } from '../../protocol/wire/messages.ts';
import type { Write } from '../../protocol/writes.ts';
import type { Match, MatchEvent } from '../match/match.ts';
import type { Standing } from '../match/standings.ts';
import type { BotPlan, MatchPlayer, RoomAccess } from '../match/state.ts';
import { expectedSeats } from '../rounds/barrier.ts';
import type { Claim } from '../rounds/game.ts';
import type { Seat } from '../rounds/stage.ts';
import { Appeals } from './appeals.ts';
import type { RoomParts } from './parts.ts';
import { addRuling, rulingOn } from './rulings.ts';
import type { Member, PlayState, RoomState } from './state.ts';

const SMALL_ROOM = 40;

export class LiveMatch implements RoomAccess {
  readonly match: Match;
  readonly appeals: Appeals;
  readonly #state: PlayState;
  readonly #rulings: RoomState['rulings'];
  readonly #room: RoomParts;
  /** The bots' jobs that the thinker has. */
  #jobs: { seat: Seat; job: string; cancel(): void }[] = [];
  /** The step at which the host was last shown the answers. */
  #briefedAt = -1;

  /** `rulings` are the room's, and outlast the match. */
  constructor(
    state: PlayState,
    rulings: RoomState['rulings'],
    room: RoomParts,
    makeMatch: (room: RoomAccess) => Match,
  ) {
    this.#state = state;
    this.#rulings = rulings;
    this.#room = room;
    this.match = makeMatch(this);
    this.appeals = new Appeals(state, room, this.match, (...ruling) => this.#uphold(...ruling));
    state.match = this.match.state;
    room.audience.deal = this.match.fixture.deal;
  }

  get state(): Readonly<PlayState> {
    return this.#state;
  }

  get stopped(): boolean {
    return this.#state.stoppedAt !== null;
  }

  /** Match time. */
  get now(): number {
    return (this.#state.stoppedAt ?? this.#room.services.clock.now()) - this.#state.origin;
  }

  /** In server time. */
  get deadline(): number {
    return this.stopped
      ? this.appeals.deadline
      : this.#state.origin + (this.match.deadline ?? Number.POSITIVE_INFINITY);
  }

  get hasQuestions(): boolean {
    const { surveys, clues, words } = this.match.fixture.deal;
    return surveys.length + clues.length + words.length > 0;
  }

  /** The names of those who have answered and of those who have yet to, while a question is open. */
  register(): { done: string[]; waiting: string[] } | null {
    const { manner, arrived, barrier, players } = this.match.state;
    const names = (seats: Seat[]) =>
      seats.flatMap((seat) => (players[seat]?.removed ? [] : (players[seat]?.name ?? [])));
    return manner === 'wait' ? { done: names(arrived), waiting: names(expectedSeats(barrier)) } : null;
  }

  /** True once for each wait at a reveal. */
  takeReveal(): boolean {
    const { manner, step } = this.match.state;
    if ((manner !== 'linger' && manner !== 'host') || step === this.#briefedAt) return false;
    this.#briefedAt = step;
    return true;
  }

  /** The match's clock, as the prompt of a member with no seat. */
  onlookers(clock: Prompt, { role }: Member): Prompt {
    if (role === 'screen') return clock;
    return role === 'host' && this.hasQuestions
      ? hostsPrompt(clock, this.match)
      : { ...clock, text: 'Chat', label: '' };
  }

  /** Somebody in the room is on a node that this one cannot reach. */
  get isSplit(): boolean {
    const { members, services } = this.#room;
    return members.all.some(({ session }) => session !== null && services.sessions.lagTo(session) === null);
  }

  step(event: MatchEvent, now = this.now): void {
    if (!this.match.finished) this.narrating(() => this.match.step(event, now));
    if (this.#jobs.length > 0) this.#keepJobsFor(this.match.state.plans);
  }

  /** Whatever a game with a screen says meanwhile is on that screen too. */
  narrating(tell: () => void): void {
    if (this.match.fixture.mode.screen && this.hasScreens()) this.#room.audience.narrating(tell);
    else tell();
  }

  /** Catches up with whatever has changed in the room: hears appeals, stops or starts time, and notes who is there. */
  review(): void {
    const state = this.#state;
    const { members, audience, services } = this.#room;
    this.appeals.review();
    const isHeld = state.pausedBy !== null || this.appeals.doing !== null || members.host?.session === null;
    if ((isHeld || this.isSplit || this.#isDeserted()) !== this.stopped) {
      const now = services.clock.now();
      state.origin += now - (state.stoppedAt ?? now);
      state.stoppedAt = this.stopped ? null : now;
      audience.refresh('all');
    }
    if (this.stopped) return;
    // Those who are back come first, so that no barrier releases for want of someone who is in fact there.
    for (const wanted of ['here', 'away', 'left'] as const) {
      for (const [seat, { presence }] of this.match.state.players.entries()) {
        if (presence !== wanted && this.#presenceOf(seat) === wanted)
          this.step({ type: 'presence', seat, presence: wanted });
      }
    }
  }

  pause(by: Member | null): void {
    this.#state.pausedBy = by?.name ?? null;
    this.#room.audience.refresh('all');
  }

  /** Returns whether the game ruled on it. If not, the match is unranked. */
  stop(by: Seat | null): boolean {
    const leavers = [...this.match.state.players.keys()].filter((seat) => this.#presenceOf(seat) === 'left');
    let wasRuledOn = this.match.finished;
    this.narrating(() => {
      wasRuledOn ||= this.match.stop(by, leavers);
    });
    this.#state.ranked &&= wasRuledOn;
    return wasRuledOn;
  }

  /** The room has done with it, however it ended. */
  release(): void {
    this.stopThinking();
    this.#room.audience.deal = undefined;
  }

  stopThinking(): void {
    this.#keepJobsFor([]);
  }

  favour(seat: Seat | null): void {
    if (seat !== null && !this.#state.favoured.includes(seat)) this.#state.favoured.push(seat);
  }

  /** Whoever is in charge may have given themselves more time than a rival has. */
  checkClocks(): void {
    const { inCharge } = this.#room.members;
    if (this.match.state.players.some(({ extra }) => extra < (inCharge?.extra ?? 1)))
      this.favour(inCharge?.seat ?? null);
  }

  /** The standings of a match that has ended. */
  settle(): Standing[] {
    const standings = this.match.standings();
    if (standings.some(({ seat, won }) => won && this.#state.favoured.includes(seat))) this.unrank();
    return standings;
  }

  /** A power has been used that could decide the match for anyone. */
  unrank(): void {
    if (this.#state.ranked && this.match.state.players.length > 1)
      this.#room.audience.notice('This match is now unranked.');
    this.#state.ranked = false;
  }

  /** Someone whom the host has let back gets their own seat again, with its score. */
  seatLatecomer(member: Member): void {
    const { lateJoin, max } = this.match.fixture.mode.seats;
    const { players } = this.match.state;
    const own = players.findIndex(({ name, removed }) => removed && fold(name) === fold(member.name));
    if (own < 0 && !(lateJoin && players.length < max)) return;
    this.#room.members.seat(member, own < 0 ? players.length : own);
    if (own < 0) this.step({ type: 'join', player: playerFrom(member, null) });
    else this.match.setRemoved(own, false);
    this.checkClocks();
  }

  toSeat(seat: Seat, message: Message): void {
    const member = this.#room.members.inSeat(seat);
    if (member && !this.#withholds(message)) this.#room.audience.send(member, message);
  }

  toSpectators(message: Message): void {
    if (this.#withholds(message)) return;
    for (const member of this.#room.members.unseated)
      this.#room.audience.send(member, message.type === 'prompt' ? this.onlookers(message, member) : message);
  }

  spectators(): string[] {
    return this.#room.members.unseated
      .filter(({ session, role }) => session !== null && role !== 'screen')
      .map(({ name }) => name);
  }

  hasScreens(): boolean {
    return this.#room.members.hasHadScreens;
  }

  /** In a small room anyone's move may show on everyone's screen. */
  redraw(seats: readonly Seat[] | 'all'): void {
    const { members, audience } = this.#room;
    if (!this.hasScreens()) return;
    if (seats === 'all' || members.all.length <= SMALL_ROOM) audience.redraw('all');
    else audience.redraw([...seats.flatMap((seat) => members.inSeat(seat) ?? []), ...members.unseated]);
  }

  roundTrip(seat: Seat): number {
    const { members, services } = this.#room;
    const member = members.inSeat(seat);
    return member?.session == null ? 0 : members.roundTripOf(member) + (services.sessions.lagTo(member.session) ?? 0);
  }

  ruling(question: Question, guess: string): number | undefined {
    return rulingOn(this.#rulings, question, guess);
  }

  date(): number {
    return this.#room.services.clock.date();
  }

  write(write: Write): void {
    this.#room.services.custody.write(this.#room.code, write);
  }

  think(seat: Seat, job: string): void {
    const cancel = this.#room.services.thinker.think(this.match.fixture.mode.thinker ?? '', job, (reply) =>
      this.#room.act(() => {
        if ('error' in reply) throw new Error(reply.error);
        this.step({ type: 'thought', seat, job, line: reply.line });
      }),
    );
    this.#jobs.push({ seat, job, cancel });
  }

  answered(seat: Seat, stillAwaited: number): void {
    const { host } = this.#room.members;
    if (!host) return;
    const progress = `${this.match.state.players[seat]?.name} has answered; ${stillAwaited} to go.`;
    this.#room.audience.tell(host, { ...text(progress, 'quiet'), panel: 'answered' });
  }

  #keepJobsFor(plans: readonly BotPlan[]): void {
    this.#jobs = this.#jobs.filter(({ seat, job, cancel }) => {
      const isWanted = plans.some((plan) => plan.seat === seat && plan.job === job && plan.line === null);
      if (!isWanted) cancel();
      return isWanted;
    });
  }

  #uphold(seat: Seat, claim: Claim, wasVotedOn: boolean): void {
    this.#state.ranked &&= wasVotedOn;
    addRuling(this.#rulings, claim);
    this.step({ type: 'uphold', seat, claim });
  }

  /** While time is stopped the room's own prompt stands. */
  #withholds(message: Message): boolean {
    return this.stopped && message.type === 'prompt';
  }

  /** Bots play on for someone who is watching, but not in place of people who have dropped. */
  #isDeserted(): boolean {
    const { all, connected } = this.#room.members;
    if (all.some((member) => member.seat !== null && member.session !== null)) return false;
    return connected === 0 || all.some((member) => member.seat !== null && !member.bot && !member.left);
  }

  #presenceOf(seat: Seat): MatchPlayer['presence'] {
    const member = this.#room.members.inSeat(seat);
    if (!member || member.left) return 'left';
    return member.session !== null || member.bot ? 'here' : 'away';
  }
}

export function playerFrom({ name, bot, team, extra }: Member, saved: string | null): MatchPlayer {
  return { name, bot, team, extra, saved, presence: 'here', removed: false, timedOutAt: null };
}

function hostsPrompt(clock: Prompt, { state, fixture }: Match): Prompt {
  const isOpen = state.manner === 'wait';
  const choices: Choice[] = [{ label: isOpen ? 'Close now' : 'Next', send: `/next @${state.step}` }];
  if (fixture.mode.skip && state.asked.length > 0)
    choices.push({
      label: 'Skip',
      send: `/skip ${state.asked.length}`,
      confirm: 'Throw this question out, with its points?',
    });
  if (state.ledger.lines.length > 0) choices.push({ label: 'Answers', send: '/marks' });
  return {
    ...clock,
    text: isOpen ? 'Chat, /next to close it, or /skip' : 'Chat, /mark, or /next to go on',
    label: '',
    choices,
  };
}
