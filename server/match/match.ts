/**
 * Runs one game: events in, messages out, and no clock of its own. The same events at the same match times give the
 * same messages, also from a state that has been through JSON.
 */
import type { Deal } from '../../protocol/questions/deal.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { type Message, NO_PROMPT, type Prompt, type Scores, type Wording } from '../../protocol/wire/messages.ts';
import type { Screen } from '../../protocol/wire/screens/screen.ts';
import * as barrier from '../rounds/barrier.ts';
import type { Claim, FollowUp, Mode, Overruling } from '../rounds/game.ts';
import { emptyLedger } from '../rounds/ledger.ts';
import type { RandomState } from '../rounds/random.ts';
import type { Seat, Side } from '../rounds/stage.ts';
import { MatchStage } from './match-stage.ts';
import { rank, type Standing, scoresOf } from './standings.ts';
import type { MatchPlayer, MatchState, RoomAccess } from './state.ts';

export type MatchEvent =
  | { type: 'time' }
  | { type: 'line'; seat: Seat; text: string }
  | { type: 'presence'; seat: Seat; presence: MatchPlayer['presence'] }
  | { type: 'join'; player: MatchPlayer }
  | { type: 'thought'; seat: Seat; job: string; line: string }
  | { type: 'uphold'; seat: Seat; claim: Claim }
  | { type: 'next' | 'skip' }
  | { type: 'overruled'; rulings: Overruling[] };

/** What is being played. None of it changes during a match. */
export interface Fixture {
  game: string;
  mode: Mode;
  options: unknown;
  deal: Deal;
}

export interface Opening {
  players: MatchPlayer[];
  teamNames: MatchState['teamNames'];
  fast: boolean;
  familyShow: boolean;
  hosted: boolean;
  random: RandomState;
}

/** More barriers than any game has: a game that releases this many without waiting is going round in circles. */
const MOST_RELEASES_AT_ONCE = 20_000;
const FAST_BOT_MS = 700;
const SCORES_IN_VIEW = 12;

export class Match {
  readonly state: MatchState;
  readonly fixture: Fixture;
  readonly #mode: Mode;
  readonly #stage: MatchStage;
  readonly #room: RoomAccess;
  #bots: Seat[];
  /** The ledger's size and corrections, when the scores were last sent. */
  #posted = [-1, 0];

  /** The match begins with its first event. */
  static open(fixture: Fixture, opening: Opening, room: RoomAccess): Match {
    // Had it begun with the spread, each state would have a hidden class of its own, and every access would be slow.
    const state: MatchState = {
      version: fixture.mode.version,
      ...opening,
      game: null,
      now: 0,
      barrier: barrier.openBarrier(),
      manner: 'pause',
      step: 0,
      arrived: [],
      ledger: emptyLedger(),
      asked: [],
      plans: [],
      outcome: null,
    };
    return new Match(fixture, state, room);
  }

  /** Throws if this release cannot play the snapshot on. */
  static restore(fixture: Fixture, state: MatchState, room: RoomAccess): Match {
    const { mode } = fixture;
    if (state.version > mode.version)
      throw new Error(`Version ${state.version} of ${mode.name} is from a later release`);
    const upgraded =
      state.version < mode.version && mode.upgrade ? mode.upgrade(state.game, state.version) : state.game;
    const match = new Match(fixture, { ...state, version: mode.version, game: mode.state.parse(upgraded) }, room);
    match.#posted = [state.ledger.lines.length, state.ledger.corrections];
    return match;
  }

  private constructor(fixture: Fixture, state: MatchState, room: RoomAccess) {
    this.fixture = fixture;
    this.state = state;
    this.#mode = fixture.mode;
    this.#room = room;
    this.#stage = new MatchStage(state, fixture.game, fixture.options, fixture.deal, room);
    this.#bots = state.players.flatMap((player, seat) => (player.bot ? [seat] : []));
  }

  get finished(): boolean {
    return this.state.outcome !== null;
  }

  /** The match time at which a `time` event is next needed. */
  get deadline(): number | null {
    let next = this.finished ? null : barrier.nextDeadline(this.state.barrier);
    for (const { at, line } of this.state.plans) if (line !== null) next = Math.min(next ?? at, at);
    return next;
  }

  /** Deadlines that have passed come first, so a line is never judged against a question that had closed. */
  step(event: MatchEvent, now: number): void {
    this.state.now = now;
    this.#stage.forgetWorked();
    this.state.game ??= this.#mode.start(this.#stage);
    this.#settle();
    if (event.type !== 'time' && !this.finished) {
      this.#apply(event);
      this.#settle();
    }
    if (!this.finished) this.#announce();
  }

  /** Ends the match where it stands. True if the game has ruled on that, as chess does; otherwise nobody wins. */
  stop(by: Seat | null, leavers: readonly Seat[]): boolean {
    // They are not stepped out, or the match would move on for want of them.
    for (const seat of leavers) this.#stage.player(seat).presence = 'left';
    this.#stage.forgetWorked();
    this.#mode.stop?.(this.state.game, by, this.#stage);
    if (this.finished) return true;
    this.#stage.finish({ winners: [], closing: 'The match was not played out, so there is no winner.' });
    return false;
  }

  amend(seat: Seat, changes: Partial<Pick<MatchPlayer, 'name' | 'extra'>>): void {
    Object.assign(this.#stage.player(seat), changes);
    this.#stage.forgetWorked();
  }

  /** Takes a player off the scoreboards, or puts them back. */
  setRemoved(seat: Seat, removed: boolean): void {
    this.#stage.player(seat).removed = removed;
    this.#stage.forgetWorked();
    this.#stage.tell('all', this.scores());
  }

  /** Starts again the thinking that was under way when the snapshot was taken. */
  resumeThinking(): void {
    for (const { seat, job, line } of this.state.plans) if (job !== null && line === null) this.#room.think(seat, job);
  }

  view(viewer: Seat | null): Message[] {
    return this.#mode.view(this.state.game, viewer, this.#stage);
  }

  /** Null for a mode that has none. `now` may be later than the last event, and a clock on it has then run on. */
  screen(viewer: Seat | null, now = this.state.now): Screen | null {
    this.state.now = now;
    return this.#mode.screen?.(this.state.game, viewer, this.#stage) ?? null;
  }

  /** `now` may be later than the last event, and the time left is then less. */
  prompt(viewer: Seat | null, now = this.state.now): Prompt {
    this.state.now = now;
    if (viewer === null) return this.#spectatorsClock();
    const ask = this.#mode.prompt(this.state.game, viewer, this.#stage);
    if (!ask) return NO_PROMPT;
    if (!this.#stage.expects(viewer)) return { type: 'prompt', ...ask };
    const ms = this.#stage.timeLeft(viewer);
    return this.state.manner === 'linger' ? { type: 'prompt', calm: true, ...ask, ms } : { type: 'prompt', ...ask, ms };
  }

  appeal(seat: Seat, words: string): Claim | FollowUp | Wording {
    return this.#mode.appeal?.(this.state.game, seat, words, this.#stage) ?? 'This game has no appeals.';
  }

  huddle(seat: Seat): readonly Seat[] | null {
    return this.#mode.huddle?.(this.state.game, seat) ?? null;
  }

  sides(): readonly Side[] {
    return this.#mode.sides?.(this.state.game) ?? [];
  }

  /** Best first. */
  standings(): Standing[] {
    const scores = scoresOf(this.state.ledger, this.sides());
    return rank(this.state.players, scores, this.state.outcome?.winners ?? null, this.#mode.formatScore ?? String);
  }

  scores(): Scores {
    const leaders = this.standings().slice(0, SCORES_IN_VIEW);
    return { type: 'scores', players: leaders.map(({ name, shown }) => ({ name, score: shown })) };
  }

  #apply(event: Exclude<MatchEvent, { type: 'time' }>): void {
    switch (event.type) {
      case 'line':
        this.#line(event.seat, event.text);
        break;
      case 'presence':
        this.#presence(event.seat, event.presence);
        break;
      case 'join': {
        const seat = this.state.players.push(event.player) - 1;
        if (event.player.bot) this.#bots.push(seat);
        break;
      }
      case 'thought': {
        const plan = this.state.plans.find(({ seat, job }) => seat === event.seat && job === event.job);
        if (plan) plan.line = event.line;
        break;
      }
      case 'uphold':
        this.#mode.uphold?.(this.state.game, event.seat, event.claim, this.#stage);
        break;
      case 'next':
        this.#stage.closeIn(0);
        this.#mode.hurry?.(this.state.game, this.#stage);
        break;
      case 'skip':
        if (!this.#mode.skip?.(this.state.game, this.#stage))
          throw new Refusal('There is no question to skip just now.');
        break;
      case 'overruled':
        for (const ruling of event.rulings) this.#mode.overruled?.(this.state.game, ruling, this.#stage);
        break;
    }
  }

  #line(seat: Seat, text: string): void {
    this.#stage.touch(seat);
    if (text === '' && this.state.manner === 'linger') this.#stage.arrive(seat);
    else this.#mode.line(this.state.game, seat, text, this.#stage);
  }

  #presence(seat: Seat, presence: MatchPlayer['presence']): void {
    this.#stage.player(seat).presence = presence;
    if (presence === 'here') barrier.returned(this.state.barrier, seat);
    else if (presence === 'left') this.#leave(seat);
    else if (this.state.manner !== 'patient') barrier.dropped(this.state.barrier, seat, this.state.now);
  }

  #leave(seat: Seat): void {
    this.#mode.left?.(this.state.game, seat, this.#stage);
    this.#timeOut(seat);
  }

  /** Does all that is due, until the match has to wait. */
  #settle(): void {
    const { state } = this;
    for (let releases = 0; !this.finished; releases++) {
      if (releases > MOST_RELEASES_AT_ONCE) throw new Error(`${this.#mode.name} goes on without ever waiting`);
      const open = state.barrier;
      if (this.#bots.length > 0 && this.#moveABot()) continue;
      const late = barrier.overdue(open, state.now);
      const givenUp = barrier.isClear(open, state.now) ? barrier.expectedSeats(open) : late;
      if (givenUp.length > 0) {
        // A game may open another barrier, or renew a seat, from within a timeout.
        for (const seat of givenUp) if (state.barrier === open) this.#timeOut(seat);
      } else if (barrier.release(open, state.now)) {
        this.#mode.release(state.game, this.#stage);
        if (state.barrier === open) throw new Error(`${this.#mode.name} opened no barrier after a release`);
      } else {
        return;
      }
    }
  }

  #timeOut(seat: Seat): void {
    if (!this.#stage.expects(seat)) return;
    barrier.arrive(this.state.barrier, seat);
    this.#stage.touch(seat);
    if (this.state.manner === 'linger') return;
    if (!this.state.barrier.cutShort) this.#stage.player(seat).timedOutAt = this.state.now;
    this.#mode.timeout?.(this.state.game, seat, this.#stage);
  }

  /** Plays or plans one bot's move, if any is due. Bots type lines, like everyone else. */
  #moveABot(): boolean {
    const { state } = this;
    state.plans = state.plans.filter(({ seat }) => this.#stage.expects(seat));
    const due = state.plans.find(
      ({ seat, at, line }) => line !== null && at <= state.now && this.#stage.timeLeft(seat) > 0,
    );
    if (due) {
      state.plans = state.plans.filter((plan) => plan !== due);
      this.#line(due.seat, due.line ?? '');
      return true;
    }
    const seat = this.#bots.find(
      (bot) => barrier.awaits(state.barrier, bot) && !state.plans.some((plan) => plan.seat === bot),
    );
    if (seat === undefined) return false;
    const move = this.#mode.bot(state.game, seat, this.#stage.player(seat).bot ?? 'normal', this.#stage);
    if (!move) {
      this.#timeOut(seat);
      return true;
    }
    const at =
      state.now +
      Math.max(1, Math.round(state.fast ? Math.min(move.delay, FAST_BOT_MS + move.delay / 20) : move.delay));
    state.plans.push(
      'job' in move ? { seat, at, line: null, job: move.job } : { seat, at, line: move.line, job: null },
    );
    if ('job' in move) this.#room.think(seat, move.job);
    return true;
  }

  /** After every event: the scores if they have changed, and a fresh prompt for whoever it touched. */
  #announce(): void {
    const { lines, corrections } = this.state.ledger;
    if (this.#posted[0] !== lines.length || this.#posted[1] !== corrections) {
      this.#posted = [lines.length, corrections];
      this.#stage.tell('all', this.scores());
    }
    const touched = this.#stage.takeTouched();
    for (const seat of touched === 'all' ? this.#stage.seats() : touched) this.#room.toSeat(seat, this.prompt(seat));
    if (touched === 'all') this.#room.toSpectators(this.#spectatorsClock());
    this.#room.redraw(touched);
  }

  #spectatorsClock(): Prompt {
    const last = this.state.barrier.awaitedUntil.reduce<number>((latest, until) => Math.max(latest, until ?? 0), 0);
    if (last <= this.state.now) return NO_PROMPT;
    const clock: Prompt = { type: 'prompt', text: '', calm: true, ms: last - this.state.now };
    return this.state.manner === 'linger' ? { ...clock, lingering: true } : clock;
  }
}
