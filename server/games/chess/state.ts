import type { Color } from 'chess.js';
import { z } from 'zod';
import { oneOf, whole } from '../../rounds/options.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import { Ending, Scoresheet, Side, toMove } from './scoresheet.ts';

const CLOCK_FORM = 'minutes (up to 180) and the seconds added for each move (up to 180), like 10+5';

const TimeControl = z
  .string()
  .regex(/^\d+(?:\.\d\d?)?(?:\+\d+)?$/, CLOCK_FORM)
  .transform((typed) => {
    const [minutes = 0, increment = 0] = typed.split('+').map(Number);
    return { minutes, increment };
  })
  .refine(({ minutes, increment }) => minutes > 0 && minutes <= 180 && increment <= 180, CLOCK_FORM);

export const Options = z.object({
  color: oneOf('white', 'black', 'random').default('white').describe("the owner's side"),
  clock: TimeControl.prefault('10+5').describe('minutes each, plus seconds added for each move (10+5)'),
  rounds: whole(1, 12).default(1).describe('how many games, changing sides after each'),
  seconds: whole(1, 3600).optional().describe('the longest that one move may take'),
});
export type Options = z.infer<typeof Options>;

/** Time left is worked out from these, so `/extra` can change it at any point. */
const Clock = z.object({ spent: z.number(), moves: z.number() });

const Offer = z.object({ kind: z.enum(['draw', 'takeback']), by: Side });
export type Offer = z.infer<typeof Offer>;

export const State = z.object({
  /** From 0. */
  round: z.number(),
  /** White's seat. */
  white: z.number(),
  sheet: Scoresheet,
  clocks: z.object({ w: Clock, b: Clock }),
  /** When the side to move began to think. */
  since: z.number(),
  /** When the bot that is to move means to. Any later is the server's delay, for which its clock stands still. */
  dueAt: z.number().nullable().default(null),
  offer: Offer.nullable(),
  /** The offers made since the last move. None may be made again until the next. */
  offered: z.array(Offer),
  /** Null while the game is on. */
  ending: Ending.nullable(),
});
export type State = z.infer<typeof State>;

export function seatOf({ white }: State, side: Color): Seat {
  return side === 'w' ? white : 1 - white;
}

export function sideOf({ white }: State, seat: Seat): Color {
  return seat === white ? 'w' : 'b';
}

export function nameOf(state: State, side: Color, stage: Stage): string {
  return stage.name(seatOf(state, side));
}

export function clockOf(state: State, side: Color, stage: Stage<Options>): number {
  const { minutes, increment } = stage.options.clock;
  const { spent, moves } = state.clocks[side];
  const allowed = (minutes * 60 + increment * moves) * 1000 * stage.player(seatOf(state, side)).extra;
  const thinking = side === toMove(state.sheet) && !state.ending ? timeTaken(state, stage) : 0;
  return Math.max(0, allowed - spent - thinking);
}

/** The time that the side to move has left for this move. */
export function timeToMove(state: State, stage: Stage<Options>): number {
  const side = toMove(state.sheet);
  const limit = (stage.options.seconds ?? Number.POSITIVE_INFINITY) * 1000 * stage.player(seatOf(state, side)).extra;
  return Math.max(0, Math.min(clockOf(state, side, stage), limit - timeTaken(state, stage)));
}

/** Charges the side to move for its thinking so far. */
export function pressClock(state: State, stage: Stage): void {
  state.clocks[toMove(state.sheet)].spent += timeTaken(state, stage);
  state.since = stage.now;
  state.dueAt = null;
}

/** The bot that is to move is charged for `ms` more at most. */
export function chargeAtMost(state: State, ms: number, stage: Stage): void {
  state.since = stage.now - timeTaken(state, stage);
  state.dueAt = stage.now + ms;
}

export function isKeptWaiting({ dueAt }: State, stage: Stage): boolean {
  return dueAt !== null && dueAt < stage.now;
}

function timeTaken({ since, dueAt }: State, { now }: Stage): number {
  return Math.min(now, dueAt ?? now) - since;
}
