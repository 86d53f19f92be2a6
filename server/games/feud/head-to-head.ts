/** Everyone answers the same survey at once and in private; then the board is turned over. */

import type { BoardRuling } from '../../../protocol/questions/verdict.ts';
import { count } from '../../../protocol/text.ts';
import { type Message, text } from '../../../protocol/wire/messages.ts';
import { plainForm } from '../../judge/judge.ts';
import type { Mode } from '../../rounds/game.ts';
import { shortened } from '../../rounds/ledger.ts';
import { isPass, PASS, READY } from '../../rounds/moves.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import { appealChoices, readAppeal, upholdAppeal } from './appeal.ts';
import { botGuess } from './bot.ts';
import { questionCard, revealCard, verdictOn } from './cards.ts';
import { board, missesAndScores, ownLine } from './reveal.ts';
import { screen } from './screen.ts';
import {
  entryFor,
  guessOf,
  hasFound,
  missesOn,
  Options,
  pointsOn,
  roundsIn,
  type Sheet,
  State,
  surveyOf,
} from './sheet.ts';

const OPENING_MS = 2000;
const DRUM_ROLL_MS = 1000;
const TURN_OVER_MS = 450;
const REVIEW_MS = 15_000;

export const headToHead: Mode<State, Options> = {
  name: 'head-to-head',
  title: 'Head to head',
  rules: [
    'Everyone answers the same survey question at once, in private. Guess what most people would say.',
    'Each guess that is on the board earns its points. A miss only uses up a guess, and repeating yourself is free. Type "pass" to stop early.',
    {
      text: 'When everyone is done the board is turned over. If one of your misses should have counted, type /appeal: the clock stops while you say which, and the others vote.',
      label: 'When everyone is done the board is turned over.',
    },
  ],
  seats: { min: 1, max: 1000, lateJoin: true },
  options: Options,
  version: 1,
  state: State,

  summary: ({ rounds }) => `${count(rounds, 'question')}, about ${count(Math.ceil(rounds * 1.2), 'minute')}`,
  draw: ({ rounds }) => ({ kind: 'surveys', count: rounds, spares: 0 }),

  start(stage) {
    stage.tell('all', text("It's time to play Family Feud! Here comes your first question...", 'host'));
    stage.pause(OPENING_MS);
    return { phase: 'opening', round: 0, sheets: [], turned: 0 };
  },

  line(state, seat, line, stage) {
    if (line === '') return;
    const sheet = state.sheets[seat];
    if (state.phase !== 'guessing' || !sheet || !stage.expects(seat)) stage.tell(seat, notNow(state, seat));
    else if (isPass(line)) finishSheet(state, seat, sheet, stage);
    else judgeGuess(state, seat, sheet, line, stage);
  },

  timeout(state, seat, stage) {
    const sheet = state.sheets[seat];
    if (!sheet) return;
    if (sheet.vague !== undefined) sheet.guesses.push(guessOf(sheet.vague, null));
    stage.tell(seat, text("Time's up!", 'warning'));
    finishSheet(state, seat, sheet, stage);
  },

  release(state, stage) {
    switch (state.phase) {
      case 'opening':
        return ask(state, stage);
      case 'guessing':
        return startReveal(state, stage);
      case 'revealing':
        return turnOver(state, stage);
      case 'reviewing':
        return moveOn(state, stage);
    }
  },

  stop(state, _by, stage) {
    if (state.phase === 'guessing') recordSheets(state, stage);
  },

  prompt(state, seat, stage) {
    if (!stage.expects(seat)) return null;
    const sheet = state.sheets[seat];
    if (state.phase === 'guessing' && sheet) {
      return { text: `Guess ${sheet.guesses.length + 1} of ${stage.options.guesses}`, choices: [PASS] };
    }
    return { text: 'Enter when ready', label: 'Ready?', choices: [READY, ...appealChoices(sheet)] };
  },

  view(state, viewer, stage) {
    if (state.phase === 'opening') return [text('The first question is on its way.', 'host')];
    const survey = surveyOf(state, stage);
    const card = questionCard(state, stage);
    if (state.phase === 'reviewing') return [...card, board(state, stage), ...missesAndScores(state, stage)];
    const sheet = viewer === null ? null : state.sheets[viewer];
    return [...card, ...(sheet?.guesses.map((guess) => verdictOn(guess, survey)) ?? [])];
  },

  bot(state, seat, level, stage) {
    const sheet = state.sheets[seat];
    if (!sheet) return null;
    return botGuess(surveyOf(state, stage), (slot) => hasFound(sheet, slot), level, stage.random);
  },

  screen,
  appeal: readAppeal,
  uphold: upholdAppeal,

  skip(state, stage) {
    if (state.phase === 'opening') return false;
    stage.throwOut(surveyOf(state, stage));
    moveOn(state, stage);
    return true;
  },

  overruled(state, { question, seat, guess, slot }, stage) {
    const guesses = surveyOf(state, stage).id === question ? state.sheets[seat]?.guesses : [];
    const changed = guesses?.find((each) => each.text === shortened(guess));
    if (changed) Object.assign(changed, { slot, appealed: false });
  },
};

function moveOn(state: State, stage: Stage<Options>): void {
  if (state.round + 1 >= roundsIn(stage)) {
    stage.finish();
    return;
  }
  state.round++;
  ask(state, stage);
}

function ask(state: State, stage: Stage<Options>): void {
  const seats = stage.seats();
  state.phase = 'guessing';
  state.turned = 0;
  state.sheets = new Array((seats.at(-1) ?? -1) + 1).fill(null);
  for (const seat of seats) state.sheets[seat] = { guesses: [], askedForMore: false };
  stage.shown(surveyOf(state, stage));
  stage.tell('all', ...questionCard(state, stage));
  stage.wait(seats, stage.options.seconds * 1000);
}

function judgeGuess(state: State, seat: Seat, sheet: Sheet, line: string, stage: Stage<Options>): void {
  const survey = surveyOf(state, stage);
  const ruling = stage.judgeSurvey(survey, line);
  const excuse = excuseFor(ruling, line, sheet, stage.justTimedOut(seat));
  if (excuse) {
    if (ruling.verdict === 'more') Object.assign(sheet, { askedForMore: true, vague: line });
    stage.tell(seat, text(excuse, 'warning'));
    return;
  }

  const guess = guessOf(line, ruling.slot);
  sheet.guesses.push(guess);
  sheet.askedForMore = false;
  if (sheet.vague !== undefined) delete sheet.vague;
  stage.tell(seat, verdictOn(guess, survey));
  stage.cue(seat, guess.slot === null ? 'strike' : 'right');

  const cleared = survey.answers.every((_, slot) => hasFound(sheet, slot));
  if (cleared) stage.tell(seat, text('You cleared the board!', 'good'));
  if (cleared || sheet.guesses.length >= stage.options.guesses) finishSheet(state, seat, sheet, stage);
  else stage.renew(seat, stage.options.seconds * 1000);
}

/** Why a guess is not counted, if it is not. */
function excuseFor({ verdict, slot }: BoardRuling, line: string, sheet: Sheet, late: boolean): string | null {
  if (slot !== null) {
    return hasFound(sheet, slot) ? 'You have that one already. No charge; the clock is still running.' : null;
  }
  if (late) return 'That came just too late for the last question. No charge.';
  if (verdict === 'more' && !sheet.askedForMore) return 'Can you be more specific? No charge.';
  return hasMissed(sheet, line) ? 'You tried that already. No charge; the clock is still running.' : null;
}

function hasMissed(sheet: Sheet, line: string): boolean {
  const misses = missesOn(sheet);
  if (misses.length === 0) return false;
  const plain = plainForm(line);
  return misses.some((miss) => plainForm(miss.text) === plain);
}

function finishSheet(state: State, seat: Seat, sheet: Sheet, stage: Stage<Options>): void {
  stage.arrive(seat);
  const others = stage.waitingFor();
  const points = pointsOn(sheet, surveyOf(state, stage));
  stage.tell(seat, text(`That's ${points} for you.${others ? ` Waiting for ${others}.` : ''}`, 'host'));
}

/** Guesses reach the ledger only now, so the scores give nothing away while others are still thinking. */
function recordSheets(state: State, stage: Stage<Options>): void {
  const question = surveyOf(state, stage);
  state.sheets.forEach((sheet, seat) => {
    for (const guess of sheet?.guesses ?? []) stage.record(entryFor(seat, guess, question));
  });
}

function startReveal(state: State, stage: Stage<Options>): void {
  recordSheets(state, stage);
  state.phase = 'revealing';
  stage.tell('all', ...revealCard(surveyOf(state, stage)));
  stage.pause(DRUM_ROLL_MS);
}

function turnOver(state: State, stage: Stage<Options>): void {
  const slots = surveyOf(state, stage).answers.length;
  const from = state.turned;
  state.turned = stage.fast ? slots : from + 1;
  stage.tell('all', Object.assign(board(state, stage), { reveal: { from, to: state.turned } }));
  stage.cue('all', 'turn-over');
  if (state.turned < slots) {
    stage.pause(TURN_OVER_MS);
    return;
  }
  state.phase = 'reviewing';
  stage.tell('all', ...missesAndScores(state, stage));
  for (const seat of stage.seats()) stage.tell(seat, ...ownLine(state, seat, stage));
  stage.linger(REVIEW_MS);
}

function notNow(state: State, seat: Seat): Message {
  if (state.phase === 'opening') return text('Hold on: the first question is on its way.', 'quiet');
  if (!state.sheets[seat])
    return text(
      { text: 'You are in from the next question. /say TEXT chats.', label: 'You are in from the next question.' },
      'quiet',
    );
  return text(
    {
      text: 'Your guesses for this question are in. /say TEXT chats.',
      label: 'Your guesses for this question are in.',
    },
    'quiet',
  );
}
