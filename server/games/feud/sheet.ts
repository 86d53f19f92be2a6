/** In head-to-head Feud each player has a private sheet of guesses for the question in play. */
import { z } from 'zod';
import type { Survey } from '../../../protocol/questions/questions.ts';
import { Turn } from '../../clues/answers.ts';
import { asTyped, inFull, Typed } from '../../rounds/ledger.ts';
import { whole } from '../../rounds/options.ts';
import type { Entry, Seat, Stage } from '../../rounds/stage.ts';

export const Options = z.object({
  rounds: whole(1, 50).default(5).describe('how many questions'),
  guesses: whole(1, 20).default(5).describe('guesses for each question'),
  seconds: whole(1, 600).default(30).describe('time for each guess'),
});
export type Options = z.infer<typeof Options>;

/** `slot` is null for a miss. An `appealed` guess was one, until the room ruled otherwise. */
const Guess = Typed.extend({ slot: z.number().nullable(), appealed: z.boolean().optional() });
export type Guess = z.infer<typeof Guess>;

const Sheet = z.object({ guesses: z.array(Guess), ...Turn.shape });
export type Sheet = z.infer<typeof Sheet>;

export const State = z.object({
  phase: z.enum(['opening', 'guessing', 'revealing', 'reviewing']),
  /** From 0. */
  round: z.number(),
  /** By seat; null for someone who is not playing this question. */
  sheets: z.array(Sheet.nullable()),
  /** How many of the board's answers have been turned over. */
  turned: z.number(),
});
export type State = z.infer<typeof State>;

export function roundsIn(stage: Stage<Options>): number {
  return Math.min(stage.options.rounds, stage.deal.surveys.length);
}

export function surveyOf(state: State, stage: Stage): Survey {
  const survey = stage.deal.surveys[state.round];
  if (!survey) throw new RangeError(`The deal has no question ${state.round + 1}`);
  return survey;
}

export function guessOf(line: string, slot: number | null): Guess {
  return { slot, ...asTyped(line) };
}

export function hasFound(sheet: Sheet, slot: number): boolean {
  return sheet.guesses.some((guess) => guess.slot === slot);
}

export function missesOn(sheet: Sheet): Guess[] {
  return sheet.guesses.filter((guess) => guess.slot === null);
}

export function pointsFor(guess: Guess, survey: Survey): number {
  return guess.slot === null ? 0 : (survey.answers[guess.slot]?.points ?? 0);
}

export function pointsOn(sheet: Sheet, survey: Survey): number {
  return sheet.guesses.reduce((sum, guess) => sum + pointsFor(guess, survey), 0);
}

export function entryFor(seat: Seat, guess: Guess, question: Survey): Entry & { question: Survey } {
  const { slot } = guess;
  const [said, points] = [inFull(guess), pointsFor(guess, question)];
  return slot === null
    ? { seat, question, guess: said, points, verdict: 'wrong' }
    : { seat, question, guess: said, points, verdict: 'right', slot };
}
