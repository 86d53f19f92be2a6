/** The appeals that have been won in a room. They outlast the match. */
import type { Question } from '../../protocol/questions/questions.ts';
import { plainForm } from '../judge/judge.ts';
import type { Claim } from '../rounds/game.ts';
import type { RoomState } from './state.ts';

const MOST_RULINGS = 500;

export function rulingOn(rulings: RoomState['rulings'], question: Question, guess: string): number | undefined {
  return rulings.find(([id, plain]) => id === question.id && plain === plainForm(guess))?.[2];
}

export function addRuling(rulings: RoomState['rulings'], { question, guess, slot }: Claim): void {
  if (rulings.push([question.id, plainForm(guess), slot ?? 0]) > MOST_RULINGS) rulings.shift();
}
