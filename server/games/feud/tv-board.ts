/** The board that both teams play on: how it is shown, how a guess turns an answer over, and who gets its bank. */

import type { Level, SurveyAnswer } from '../../../protocol/questions/questions.ts';
import { count } from '../../../protocol/text.ts';
import { heading, type Message, type Row, type Table, text } from '../../../protocol/wire/messages.ts';
import type { Ask } from '../../rounds/game.ts';
import { shortened } from '../../rounds/ledger.ts';
import { isPass } from '../../rounds/moves.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import { botGuess } from './bot.ts';
import { verdictOn } from './cards.ts';
import { type Board, type Result, type Said, type State, strikesIn, surveyAt } from './tv-show.ts';
import { type Side, scoreLine } from './tv-teams.ts';

const REVIEW_MS = 10_000;
const COVERED = '. . . . . .';
const MULTIPLES: Record<number, string> = { 2: ' Points are doubled.', 3: ' Points are tripled.' };
const NEWS = { 'face-off': "That's it!", swept: 'A clean sweep!', stolen: 'Stolen!', kept: 'No steal!' };

/** A guess wins nothing by itself, whatever its verdict: the points come with the bank. */
export const NO_POINTS = { points: 0, otherwise: 0 };
export const TOO_LATE = 'That came just too late for the last turn. No charge.';
export const BE_SPECIFIC = 'Can you be more specific?';

/** What a guess came to: the points of the answer that it turned over, or why it turned none. */
export type Outcome = { points: number } | { miss: string };

export function questionCard(state: State, board: Board, stage: Stage): Message[] {
  const { question, answers } = surveyAt(board.survey, stage);
  const stakes = board.suddenDeath ? 'Only the top answer counts.' : `${count(answers.length, 'answer')} on the board.`;
  return [
    heading(board.title, scoreLine(state.teams, stage)),
    { ...text(question, 'question'), panel: 'question' },
    text(`${stakes}${MULTIPLES[board.multiplier] ?? ''}`, 'quiet'),
  ];
}

export function boardInPlay(board: Board, stage: Stage): Message[] {
  return board.suddenDeath
    ? []
    : [table(board, 'covered', stage), { ...text(`Bank: ${board.bank}`, 'host'), panel: 'bank' }];
}

export function wholeBoard(board: Board, stage: Stage): Table {
  return table(board, 'shown', stage);
}

export function askForGuess(board: Board, aside = ''): Ask {
  return { text: `Guess ${board.guesses + 1}${aside}` };
}

export function botGuessOn(board: Board, level: Level, stage: Stage): { line: string; delay: number } {
  return botGuess(surveyAt(board.survey, stage), (slot) => board.found.includes(slot), level, stage.random);
}

/** Judges a guess in front of everyone. With null the player has been told why it does not count, and tries again. */
export function takeGuess(state: State, board: Board, seat: Seat, line: string, stage: Stage): Outcome | null {
  const question = surveyAt(board.survey, stage);
  const { verdict, slot } = stage.judgeSurvey(question, line);
  if (slot === null && isPass(line)) return noGuess(board, seat, stage, `${stage.name(seat)} has no answer.`);
  if (slot === null && (stage.justTimedOut(seat) || (verdict === 'more' && !board.askedForMore))) {
    if (verdict === 'more') Object.assign(board, { askedForMore: true, vague: line });
    stage.tell(seat, text(stage.justTimedOut(seat) ? TOO_LATE : BE_SPECIFIC, 'warning'));
    return null;
  }

  const outcome = outcomeOf(slot, board, stage);
  stage.tell('all', { ...text(`${stage.name(seat)}: "${shortened(line)}"`, 'host'), by: stage.name(seat) });
  stage.record({ seat, question, guess: line, verdict: 'points' in outcome ? 'right' : 'wrong', ...NO_POINTS });
  const miss = slot !== null && board.found.includes(slot) ? 'repeat' : 'wrong';
  announce(board, { seat, text: shortened(line), verdict: 'points' in outcome ? 'right' : miss }, stage);
  if (slot !== null && 'points' in outcome) {
    board.found.push(slot);
    state.found[seat] = (state.found[seat] ?? 0) + outcome.points;
    stage.tell('all', verdictOn({ text: line, slot }, question));
  }
  return outcome;
}

export function noGuess(board: Board, seat: Seat, stage: Stage, miss = "Time's up!"): Outcome {
  stage.record({
    seat,
    question: surveyAt(board.survey, stage),
    guess: board.vague ?? '',
    verdict: 'wrong',
    ...NO_POINTS,
  });
  announce(board, { seat, text: '', verdict: 'wrong' }, stage);
  return { miss };
}

/** Puts a guess on the screens, and sounds its verdict. */
export function announce(board: Board, said: Omit<Said, 'number'>, stage: Stage): void {
  board.said = { ...said, number: board.guesses + 1 };
  stage.cue('all', said.verdict === 'right' ? 'right' : 'strike');
}

/** Ends a turn, hit or miss. */
export function countGuess(board: Board): void {
  board.guesses++;
  board.askedForMore = false;
  delete board.vague;
}

export function isTopAnswer(points: number, board: Board, stage: Stage): boolean {
  return answersOn(board, stage).every((answer) => answer.points <= points);
}

export function isCleared(board: Board, stage: Stage): boolean {
  return board.found.length === answersOn(board, stage).length;
}

export function awardBank(state: State, board: Board, side: Side, result: keyof typeof NEWS, stage: Stage): void {
  const { name, members } = state.teams[side];
  const question = surveyAt(board.survey, stage);
  for (const seat of members) stage.record({ seat, question, guess: "the team's bank", points: board.bank });
  if (!board.suddenDeath) state.rounds++;
  review(state, { board, result, side }, `${NEWS[result]} The bank of ${board.bank} goes to ${name}.`, stage);
}

export function throwOut(state: State, board: Board, stage: Stage): void {
  if (!board.suddenDeath) state.thrownOut++;
  review(state, { board, result: 'thrown-out' }, 'Nobody can find one, so that question is thrown out.', stage);
}

/** The question is over: the rest of the board is turned, and stays until everyone has seen it. */
function review(state: State, end: { board: Board; result: Result; side?: Side }, news: string, stage: Stage): void {
  state.phase = { name: 'reviewing', ...end, strikes: strikesIn(state.phase) };
  stage.tell('all', text(news, 'host'), wholeBoard(end.board, stage), {
    ...text(scoreLine(state.teams, stage), 'host'),
    panel: 'bank',
  });
  if (!isCleared(end.board, stage)) stage.cue('all', 'turn-over');
  stage.linger(REVIEW_MS);
}

function outcomeOf(slot: number | null, board: Board, stage: Stage): Outcome {
  const answer = slot === null ? undefined : answersOn(board, stage)[slot];
  if (board.suddenDeath && !(answer && isTopAnswer(answer.points, board, stage)))
    return { miss: 'Not the top answer.' };
  if (slot === null || !answer) return { miss: 'Not on the board.' };
  return board.found.includes(slot) ? { miss: 'That one is up there already.' } : { points: answer.points };
}

function answersOn(board: Board, stage: Stage): SurveyAnswer[] {
  return surveyAt(board.survey, stage).answers;
}

function table(board: Board, theRest: 'covered' | 'shown', stage: Stage): Table {
  const rows = answersOn(board, stage).map(({ text: answer, points }, slot): Row => {
    const found = board.found.includes(slot);
    if (!found && theRest === 'covered')
      return { cells: [String(slot + 1), COVERED, ''], tone: 'quiet', covered: true };
    return { cells: [String(slot + 1), answer.toUpperCase(), String(points)], tone: found ? 'good' : 'plain' };
  });
  return { type: 'table', look: 'board', panel: 'board', columns: [{ align: 'right' }, {}, { align: 'right' }], rows };
}
