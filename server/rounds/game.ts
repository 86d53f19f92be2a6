/**
 * The contract between a game and the room that runs it.
 *
 * A game is a state machine over JSON, with no socket, timer, promise or database. It changes its state in place, and
 * reaches everything else through the stage. It always waits on exactly one barrier: `start` and `release` must each
 * open the next one (`wait`, `pause` or `linger`) or `finish` the match. The stage keeps the barrier, so deadlines,
 * dropped players, pauses and extra time are the same in every game, and no game can get them wrong.
 */
import type { ZodObject, ZodType } from 'zod';
import type { Draw } from '../../protocol/questions/deal.ts';
import type { Level, Question } from '../../protocol/questions/questions.ts';
import type { Choice, Message, Prompt, Wording } from '../../protocol/wire/messages.ts';
import type { Screen } from '../../protocol/wire/screens/screen.ts';
import type { Seat, Side, Stage } from './stage.ts';

export interface Game {
  /** What players type: `/new feud`. */
  name: string;
  title: string;
  /** A few words for the lobby's menu. */
  tagline: string;
  /** The first is the default; `mode=NAME` picks another. */
  modes: readonly [Mode, ...Mode[]];
}

/** One way to play a game. */
export interface Mode<State = unknown, Options = unknown> {
  name: string;
  title: string;
  /** The paragraphs of `/rules`. */
  rules: readonly Wording[];
  seats: Seating;
  /** Parses the strings of `/new feud rounds=3`. Each field's description is its help. */
  options: ZodObject & ZodType<Options>;
  /** Raise it when a snapshot of the old shape can no longer be played on, and teach `upgrade` the step. */
  version: number;
  upgrade?(state: unknown, from: number): unknown;
  /** Checks a snapshot on the way back in. */
  state: ZodType<State>;
  /** Players' round trips are measured while this is played. */
  buzzer?: boolean;
  /** A line that begins with a slash, and is nothing like a command, is an answer. */
  slashes?: boolean;
  /** The game uses `stage.saved`. */
  saves?: boolean;
  /** A module for a worker thread. Its default export turns a bot's `job` into a line, and is told how many wait. */
  thinker?: string;

  /** For a room's notice: "5 questions, about 6 minutes". */
  summary(options: Options): string;
  draw(options: Options, players: number): Draw | null;

  start(stage: Stage<Options>): State;
  /** A seated player typed something, perhaps nothing but Enter, and perhaps out of turn. */
  line(state: State, seat: Seat, line: string, stage: Stage<Options>): void;
  /** The barrier gave up on this seat. Before a release, every seat that was expected has arrived or been timed out. */
  timeout?(state: State, seat: Seat, stage: Stage<Options>): void;
  release(state: State, stage: Stage<Options>): void;
  /** A player has left on purpose. Most games simply play on. */
  left?(state: State, seat: Seat, stage: Stage<Options>): void;
  /**
   * The match is being cut short, `by` a player or by someone with no seat. Record what has been answered in secret.
   * Unless the game finishes it here, the match ends with no winner.
   */
  stop?(state: State, by: Seat | null, stage: Stage<Options>): void;

  /** What this seat is asked now. The stage adds the time left. Like `view`, it changes nothing. */
  prompt(state: State, seat: Seat, stage: Stage<Options>): Ask | null;
  /** All that this viewer may see now; null is a spectator. Secrets are hidden here and by audience, nowhere else. */
  view(state: State, viewer: Seat | null, stage: Stage<Options>): Message[];
  /**
   * The same as typed state, for a client that draws it; it changes nothing either. Without it a mode is drawn from its
   * messages. It is asked for each viewer after each event, so it must not grow with the room: see `stage.once`.
   */
  screen?(state: State, viewer: Seat | null, stage: Stage<Options>): Screen;
  /** Asked whenever the barrier awaits a bot that has no move planned. With null, the bot does not wait to be timed out. */
  bot(state: State, seat: Seat, level: Level, stage: Stage<Options>): BotMove | null;

  /** The seats that alone hear this one's chat just now; null if the whole room does. */
  huddle?(state: State, seat: Seat): readonly Seat[] | null;

  /** How many teams players may choose between with `/team`. */
  teams?(options: Options): number;
  /** Who is playing together. */
  sides?(state: State): readonly Side[];
  formatScore?(score: number): string;

  /** Reads what followed `/appeal`: the claim to vote on, what is still to be said, or why there is no claim. */
  appeal?(state: State, seat: Seat, words: string, stage: Stage<Options>): Claim | FollowUp | Wording;
  /** The vote went the claimant's way: put the scores right, and say so. */
  uphold?(state: State, seat: Seat, claim: Claim, stage: Stage<Options>): void;

  /** The host says `/next`. Every deadline then comes forward to now; this is for whatever else that must end. */
  hurry?(state: State, stage: Stage<Options>): void;
  /** The host says `/skip`: `throwOut` the question in play, and go on to the next. False if there is none. */
  skip?(state: State, stage: Stage<Options>): boolean;
  /** The host has corrected the ledger. If the game still shows that answer, show it as it now stands. */
  overruled?(state: State, ruling: Overruling, stage: Stage<Options>): void;
}

export interface Seating {
  min: number;
  max: number;
  /** A latecomer gets a seat at once, and is in `stage.seats()` from then on. */
  lateJoin?: boolean;
  /** Bots make up the numbers unasked. */
  standIns?: boolean;
}

export type Ask = Omit<Prompt, 'type' | 'ms'>;

/** A line to type after `delay` ms, or a job from which the mode's `thinker` works the line out. */
export type BotMove = { line: string; delay: number } | { job: string; delay: number };

/** "This guess should have counted." */
export interface Claim {
  question: Question;
  guess: string;
  /** The survey answer that it should count as; null for a clue. */
  slot: number | null;
}

export interface Overruling {
  seat: Seat;
  /** Its id. */
  question: string;
  guess: string;
  right: boolean;
  points: number;
  /** The survey answer that it now counts as. */
  slot: number | null;
}

/** An appeal that is not complete. The player's reply is added to its words, and they are read again. */
export interface FollowUp {
  ask: string;
  choices: Choice[];
}
