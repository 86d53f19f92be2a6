/** What a room plays, one match after another: choosing it, drawing its questions, and starting and ending it. */

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Deal, Drawn } from '../../protocol/questions/deal.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { count, listOf } from '../../protocol/text.ts';
import { text, type Wording } from '../../protocol/wire/messages.ts';
import { type Fixture, Match } from '../match/match.ts';
import { type Setup, teamsIn } from '../match/setup.ts';
import { MatchState } from '../match/state.ts';
import { expectedSeats } from '../rounds/barrier.ts';
import type { Overruling } from '../rounds/game.ts';
import { freshSeed } from '../rounds/random.ts';
import type { Seat } from '../rounds/stage.ts';
import { type Move, replay } from './checkpoint/moves.ts';
import { LiveMatch, playerFrom } from './live-match.ts';
import type { Markbook } from './markbook.ts';
import { Outcomes } from './outcomes.ts';
import type { RoomParts } from './parts.ts';
import { RollCall } from './roll-call.ts';
import { type LastMatch, type Member, newPlay, type RoomState } from './state.ts';

const QUICK_START_MS = 5000;
const INTERRUPTED_MS = 10_000;
const UNREADABLE = 'Sorry: the server has changed version, and cannot go on with this match.';

const StoredMatch = z.compile(MatchState);

type Own = Omit<RoomState, 'members' | 'owner' | 'deputy' | 'locked' | 'invited' | 'kicked' | 'reviewAt'>;

export class Programme {
  readonly outcomes: Outcomes;
  readonly #state: Own;
  readonly #room: RoomParts;
  readonly #rollCall: RollCall;
  #setup: Setup;
  #live: LiveMatch | null = null;
  #interrupted = { members: new Set<Member | undefined>(), until: 0 };

  constructor(state: Own, room: RoomParts, setup: Setup) {
    this.#state = state;
    this.#room = room;
    this.outcomes = new Outcomes(state, room);
    this.#rollCall = new RollCall(room);
    this.#setup = setup;
  }

  get setup(): Setup {
    return this.#setup;
  }

  get live(): LiveMatch | null {
    return this.#live;
  }

  get lastMatch(): LastMatch | null {
    return this.#state.drawing ? null : this.#state.lastMatch;
  }

  get busy(): boolean {
    return this.#live !== null || this.#state.drawing;
  }

  get deadline(): number {
    return this.#live?.deadline ?? this.#state.startAt ?? Number.POSITIVE_INFINITY;
  }

  choose(setup: Setup): void {
    this.#setup = setup;
    Object.assign(this.#state, { words: setup.words, justPlayed: false });
    this.#state.teamNames.splice(Math.max(2, teamsIn(setup)));
    this.outcomes.clearLastMatch();
  }

  nameTeam(team: number, name: string): void {
    while (this.#state.teamNames.length < team) this.#state.teamNames.push(null);
    this.#state.teamNames[team] = name;
  }

  markbooks(): Markbook[] {
    return this.outcomes.markbooks(this.#live);
  }

  /** `change` alters the book's ledger. If its match is still in play, the game is then told of the rulings. */
  revise(book: Markbook, change: () => Overruling[]): void {
    const live = this.#live;
    if (live?.state.id === book.match.id) {
      live.step({ type: 'overruled', rulings: change() });
      live.unrank();
    } else {
      this.outcomes.revise(book, change);
    }
    this.#room.audience.redraw('all');
  }

  /** A quick match starts by itself soon after a player arrives, unless all but one go again. */
  countDown(hasArrival: boolean): void {
    const { members, audience, services } = this.#room;
    const state = this.#state;
    const isDue = members.kind === 'public' && !this.busy && members.contestants(2).length === 2;
    if (isDue ? !hasArrival || state.startAt !== null : state.startAt === null) return;
    state.startAt = isDue ? services.clock.now() + QUICK_START_MS : null;
    if (isDue) audience.notice(`Starting in ${QUICK_START_MS / 1000} seconds.`);
    audience.refresh('all');
  }

  start(): void {
    Object.assign(this.#state, { startAt: null, drawing: true });
    this.#draw();
  }

  tick(now: number): void {
    if (this.#live && !this.#live.stopped) this.#live.step({ type: 'time' });
    if (this.#state.startAt !== null && this.#state.startAt <= now) this.start();
  }

  /** It is stored as far as it got. Unless the game rules on it, as chess does, it is unranked and has no winner. */
  stop(by: Seat | null): void {
    const live = this.#live;
    if (!live) return;
    const { barrier, manner } = live.match.state;
    const seats = manner === 'linger' ? [] : expectedSeats(barrier).filter((seat) => seat !== by);
    const members = new Set(seats.map((seat) => this.#room.members.inSeat(seat)));
    this.#interrupted = { members, until: this.#room.services.clock.now() + INTERRUPTED_MS };
    this.#conclude(live, live.stop(by));
  }

  /** True once, soon after a stop, for someone who may have been typing a move. */
  hasInterrupted(member: Member): boolean {
    return this.#interrupted.until > this.#room.services.clock.now() && this.#interrupted.members.delete(member);
  }

  /** It follows every change in the room. With no match left to play, the lobby catches up. */
  concludeIfFinished(): void {
    if (this.#live?.match.finished) this.#conclude(this.#live, true);
    if (!this.busy) this.#rollCall.take(this.#state.teamNames);
  }

  /** Nothing is stored. */
  abandon(reason: Wording): void {
    this.#room.audience.tellAll(text(reason, 'warning'));
    this.#clear();
  }

  /** Throws if this release cannot play the checkpointed match on. */
  restore(deal: Deal, moves: Move[]): void {
    const { play, rulings } = this.#state;
    if (!play) return;
    const fixture = this.#fixture(deal);
    const state = replay(fixture, StoredMatch.parse(play.match), rulings, moves);
    this.#live = new LiveMatch(play, rulings, this.#room, (room) => Match.restore(fixture, state, room));
  }

  /** Work in flight is marked in the state, so whatever a restart cut short is simply begun again. */
  resume(): void {
    this.#state.words = this.#setup.words;
    if (this.#state.play && !this.#live) this.abandon(UNREADABLE);
    if (this.#state.drawing) this.#draw();
    this.#live?.match.resumeThinking();
  }

  #fixture(deal: Deal): Fixture {
    const { game, mode, options } = this.#setup;
    return { game: game.name, mode, options, deal };
  }

  /** The owner first, then people in order of arrival, then bots. */
  #lineUp(): Member[] {
    const { members } = this.#room;
    const { inCharge } = members;
    const rank = (member: Member) => (member.bot ? 2 : member === inCharge ? 0 : 1);
    const contestants = members.contestants().sort((a, b) => rank(a) - rank(b));
    return contestants.slice(0, this.#setup.mode.seats.max);
  }

  #draw(): void {
    const { game, mode, options, pack, key } = this.#setup;
    const lineUp = this.#lineUp();
    const players = lineUp.filter((member) => !member.bot).map((member) => member.name);
    const request = {
      game: game.name,
      draw: mode.draw(options, lineUp.length),
      pack,
      key,
      players,
      saved: mode.saves ?? false,
    };
    const unlessStale = (change: () => void) => this.#state.drawing && this.#room.act(change);
    this.#room.services.records.draw(request).then(
      (drawn) => unlessStale(() => this.#begin(drawn, players)),
      (error: unknown) =>
        unlessStale(() => {
          if (!(error instanceof Refusal)) throw error;
          this.abandon(error.wording);
        }),
    );
  }

  #begin({ deal, saved, wins, notes }: Drawn, drawnFor: string[]): void {
    const { code, members, audience, services } = this.#room;
    const { game, mode, pace } = this.#setup;
    const state = this.#state;
    const lineUp = this.#lineUp();
    if (lineUp.length < mode.seats.min) {
      this.abandon(`The match needs ${count(mode.seats.min, 'player')}, so it has not started.`);
      return;
    }
    for (const [seat, member] of lineUp.entries()) members.seat(member, seat);
    const watching = members.contestants().flatMap(({ name, seat }) => (seat === null ? [name] : []));
    if (watching.length > 0) audience.notice(`There is no seat in this one for ${listOf(watching)}.`);
    audience.tellAll(...notes.map((note) => text(note, 'warning')));

    const savedBy = new Map(drawnFor.map((name, index) => [name, saved[index] ?? null]));
    const players = lineUp.map((member) => playerFrom(member, savedBy.get(member.name) ?? null));
    const manner = { fast: pace === 'fast', familyShow: members.kind !== 'private', hosted: members.kind === 'hosted' };
    const opening = { players, teamNames: state.teamNames, ...manner, random: freshSeed() };
    const record = wins ? drawnFor.map((name, index): [string, number] => [name, wins[index] ?? 0]) : [];
    state.play = newPlay(randomUUID(), record, services.clock.date(), services.clock.now());
    state.drawing = false;
    this.outcomes.clearLastMatch();
    this.outcomes.turnTo(null);
    services.log.info(
      { room: code, match: state.play.id, game: game.name, mode: mode.name, players: players.length },
      'match started',
    );
    this.#live = new LiveMatch(state.play, state.rulings, this.#room, (room) =>
      Match.open(this.#fixture(deal), opening, room),
    );
    this.#live.checkClocks();
    this.#live.step({ type: 'time' });
    audience.refresh('all');
  }

  #conclude(live: LiveMatch, wasPlayedOut: boolean): void {
    this.outcomes.record(live, wasPlayedOut, this.#setup);
    this.#state.justPlayed = true;
    this.#clear();
    this.outcomes.secure();
  }

  #clear(): void {
    this.#live?.release();
    this.#live = null;
    Object.assign(this.#state, { play: null, drawing: false });
    this.#room.members.unseatAll();
    this.#room.audience.refresh('all');
  }
}
