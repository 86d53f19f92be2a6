/** What a bot decides at once. Its moves are worked out in a worker, by `thinker.ts`. */
import type { Level } from '../../../protocol/questions/questions.ts';
import type { BotMove } from '../../rounds/game.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import { material, opponentOf } from './scoresheet.ts';
import { chargeAtMost, type Offer, type Options, type State, sideOf, timeToMove } from './state.ts';
import type { Job } from './thinker.ts';

const THINKING_MS = [1200, 3500] as const;
const ANSWER_MS = 1200;
/** It never spends more than this share of its time on a move. */
const SHARE_OF_CLOCK = 1 / 40;
/** After this many moves by both sides, a level game is not worth playing on. */
const LONG_GAME = 60;

export function botTurn(state: State, seat: Seat, level: Level, stage: Stage<Options>): BotMove {
  const { sheet, offer } = state;
  const affordable = timeToMove(state, stage) * SHARE_OF_CLOCK;
  if (offer && offer.by !== sideOf(state, seat)) {
    return { line: agrees(state, offer, level) ? 'accept' : 'decline', delay: Math.min(ANSWER_MS, affordable) };
  }
  const job: Job = { fen: sheet.fen, positions: sheet.positions, level, luck: stage.random.below(1000) / 1000 };
  const delay = Math.max(1, Math.round(Math.min(stage.random.between(...THINKING_MS), affordable)));
  chargeAtMost(state, delay, stage);
  return { job: JSON.stringify(job), delay };
}

function agrees({ sheet }: State, { kind, by }: Offer, level: Level): boolean {
  if (kind === 'takeback') return level !== 'hard';
  const behind = material(sheet.fen, by) - material(sheet.fen, opponentOf(by));
  return behind >= 2 || (behind >= 0 && sheet.moves.length >= LONG_GAME);
}
