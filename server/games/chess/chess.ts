/** Two players and a clock. The clock is a patient barrier: a dropped player's time runs on, as it would over the board. */
import type { Color } from 'chess.js';
import { count } from '../../../protocol/text.ts';
import { type Choice, type Grid, type Message, text } from '../../../protocol/wire/messages.ts';
import type { Game, Mode } from '../../rounds/game.ts';
import { notNow, WHEN_READY } from '../../rounds/moves.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import { botTurn } from './bot.ts';
import { readMove } from './notation.ts';
import { afterMove, describeOffer, makeOffer, offerTo } from './offers.ts';
import {
  beforeLastMove,
  type Ending,
  endingOf,
  newScoresheet,
  onFlagFall,
  opponentOf,
  toMove,
  write,
} from './scoresheet.ts';
import { screenOf } from './screen.ts';
import { isKeptWaiting, nameOf, type Offer, Options, pressClock, State, seatOf, sideOf, timeToMove } from './state.ts';
import { commentary, fromBlacksSide, moveList, pgn, position, titleCard, underpromotions, verdict } from './views.ts';

const REVIEW_MS = 30_000;
const LOOK_AGAIN_MS = 1000;

const ANSWERS: Choice[] = [
  { label: 'Accept', send: 'accept' },
  { label: 'Decline', send: 'decline' },
];
const REQUESTS: Choice[] = [
  { label: 'Moves', send: 'moves' },
  { label: 'Draw?', send: 'draw' },
  { label: 'Take back', send: 'takeback' },
  { label: 'Resign', send: 'resign' },
];

const standard: Mode<State, Options> = {
  name: 'standard',
  title: 'Standard',
  rules: [
    'The full rules of chess. Type a move as Nf3, g1f3 or g1 f3, and castle with O-O or O-O-O. A pawn becomes a queen unless you say otherwise, as in e8=N.',
    '"moves" lists the game so far and what you can play. "draw" and "takeback" ask your opponent, who types "accept" or "decline". "resign" gives up.',
    'If your clock runs out you lose, unless your opponent has only a king. Repetition and the fifty-move rule draw at once. A win scores 1, and a draw a half.',
  ],
  seats: { min: 2, max: 2, standIns: true },
  options: Options,
  version: 1,
  state: State,
  thinker: import.meta.resolve('#dist/server/games/chess/thinker.js'),

  summary: ({ rounds, clock: { minutes, increment } }) =>
    `${rounds > 1 ? `${rounds} games, ` : ''}${count(minutes, 'minute')} each${increment > 0 ? `, plus ${increment}s a move` : ''}`,
  draw: () => null,

  start(stage) {
    const { color } = stage.options;
    const state = newGame(0, color === 'random' ? stage.random.below(2) : Number(color === 'black'), stage);
    begin(state, stage);
    return state;
  },

  line(state, seat, line, stage) {
    const side = sideOf(state, seat);
    const word = line.toLowerCase().replace(/^(?:take back|undo)$/, 'takeback');
    const offer = offerTo(state, side);
    if (line === '') return;
    if (word === 'moves') stage.tell(seat, ...moveList(state.sheet, side));
    else if (state.ending) stage.tell(seat, text('This game is over. Enter starts the next.', 'quiet'));
    else if (word === 'resign') end(state, { winner: opponentOf(side), how: 'by resignation' }, stage);
    else if (offer && ['accept', 'yes', 'y', offer.kind].includes(word)) accept(state, offer, stage);
    else if (offer && ['decline', 'no', 'n'].includes(word)) decline(state, side, stage);
    else if (word === 'accept' || word === 'decline') stage.tell(seat, text('There is no offer to answer.', 'quiet'));
    else if (word === 'draw' || word === 'takeback') ask(state, { kind: word, by: side }, stage);
    else if (side === toMove(state.sheet)) play(state, side, line, stage);
    else notNow(seat, `It is ${nameOf(state, opponentOf(side), stage)}'s move.`, stage);
  },

  timeout(state, seat, stage) {
    const side = sideOf(state, seat);
    if (side !== toMove(state.sheet)) return;
    if (timeToMove(state, stage) < 1) end(state, onFlagFall(state.sheet), stage);
    // A new barrier would send the bot's job to the back of the queue.
    else if (isKeptWaiting(state, stage)) stage.renew(seat, LOOK_AGAIN_MS);
    else runClock(state, stage);
  },

  left: (state, seat, stage) => concede(state, seat, 'by forfeit', stage),

  stop(state, by, stage) {
    const leaver = [0, 1].find((seat) => seat !== by && stage.player(seat).presence === 'left');
    if (leaver !== undefined) concede(state, leaver, 'by forfeit', stage);
    else if (by !== null) concede(state, by, 'by resignation', stage);
  },

  /** Only the wait between two games releases: a move or a fallen flag replaces the clock's barrier. */
  release(state, stage) {
    Object.assign(state, newGame(state.round + 1, 1 - state.white, stage));
    begin(state, stage);
  },

  prompt(state, seat, stage) {
    if (state.ending) return stage.expects(seat) ? WHEN_READY : null;
    const side = sideOf(state, seat);
    const offer = offerTo(state, side);
    const moving = side === toMove(state.sheet);
    const choices = [...(offer ? ANSWERS : []), ...(moving ? underpromotions(state.sheet) : []), ...REQUESTS];
    if (offer)
      return {
        text: `${offer.kind === 'draw' ? 'Draw' : 'Takeback'}: "accept" or "decline"${moving ? ', or move' : ''}`,
        choices,
      };
    return { text: moving ? 'Your move' : `${nameOf(state, opponentOf(side), stage)} to move`, choices };
  },

  view(state, viewer, stage) {
    const { ending, offer } = state;
    const news = offer ? describeOffer(state, offer, stage) : `${nameOf(state, toMove(state.sheet), stage)} to move.`;
    const last = ending ? pgn(state, ending, stage) : [text(news, 'host')];
    const [board, clocks] = position(state, stage);
    return [...titleCard(state, stage), viewer === seatOf(state, 'b') ? fromBlacksSide(board) : board, clocks, ...last];
  },

  screen: screenOf,
  bot: botTurn,
};

export const chess: Game = {
  name: 'chess',
  title: 'Chess',
  tagline: 'a friend or a bot, on the clock',
  modes: [standard],
};

function newGame(round: number, white: number, stage: Stage): State {
  const clocks = { w: { spent: 0, moves: 0 }, b: { spent: 0, moves: 0 } };
  const sheet = newScoresheet();
  return { round, white, sheet, clocks, since: stage.now, dueAt: null, offer: null, offered: [], ending: null };
}

function begin(state: State, stage: Stage<Options>): void {
  stage.tell('all', ...titleCard(state, stage));
  showBoard(state, stage);
  runClock(state, stage);
}

function play(state: State, side: Color, line: string, stage: Stage<Options>): void {
  const move = readMove(state.sheet.fen, line);
  if (typeof move === 'string') {
    stage.tell(seatOf(state, side), text(move, 'warning'));
    stage.cue(seatOf(state, side), 'strike');
    return;
  }
  pressClock(state, stage);
  state.clocks[side].moves++;
  write(state.sheet, move);
  afterMove(state, side);
  showBoard(state, stage, commentary(move, state.sheet, nameOf(state, side, stage)));
  stage.cue('all', move.san.endsWith('+') ? 'buzz' : 'turn-over');
  const ending = endingOf(state.sheet);
  if (ending) end(state, ending, stage);
  else runClock(state, stage);
}

function ask(state: State, offer: Offer, stage: Stage<Options>): void {
  if (makeOffer(state, offer, stage)) runClock(state, stage);
}

function accept(state: State, { kind, by }: Offer, stage: Stage<Options>): void {
  if (kind === 'draw') {
    end(state, { winner: null, how: 'by agreement' }, stage);
    return;
  }
  pressClock(state, stage);
  state.sheet = beforeLastMove(state.sheet, by) ?? state.sheet;
  state.offer = null;
  showBoard(state, stage);
  stage.tell('all', { ...text(`${nameOf(state, by, stage)} takes a move back.`, 'host'), panel: 'move' });
  stage.cue('all', 'turn-over');
  runClock(state, stage);
}

function decline(state: State, side: Color, stage: Stage<Options>): void {
  state.offer = null;
  const news = text(`${nameOf(state, side, stage)} declines.`, 'notice');
  const asker = seatOf(state, opponentOf(side));
  stage.tell({ except: [asker] }, news);
  stage.tell(asker, { ...news, reply: true });
  runClock(state, stage);
}

/** A bot speaks only when it is awaited, so one that owes an answer is awaited out of its turn too. */
function runClock(state: State, stage: Stage<Options>): void {
  const mover = toMove(state.sheet);
  const other = seatOf(state, opponentOf(mover));
  const ms = timeToMove(state, stage);
  stage.wait([seatOf(state, mover)], ms, 'patient');
  if (state.offer?.by === mover && stage.player(other).bot) stage.renew(other, ms);
}

/** Whoever gives up the match loses it, however its earlier games went. */
function concede(state: State, seat: Seat, how: string, stage: Stage<Options>): void {
  const winner = opponentOf(sideOf(state, seat));
  if (!state.ending) score(state, { winner, how }, stage);
  stage.finish({ winners: [seatOf(state, winner)], closing: verdict(state, { winner, how }, stage) });
}

function end(state: State, ending: Ending, stage: Stage<Options>): void {
  const { rounds } = stage.options;
  score(state, ending, stage);
  const closing = verdict(state, ending, stage);
  if (rounds > 1) stage.tell('all', text(closing, 'host'));
  if (state.round + 1 < rounds) {
    stage.cue('all', 'right');
    stage.linger(REVIEW_MS);
  } else stage.finish(rounds === 1 ? { closing } : {});
}

function score(state: State, ending: Ending, stage: Stage<Options>): void {
  const closing = verdict(state, ending, stage);
  pressClock(state, stage);
  state.ending = ending;
  for (const side of ['w', 'b'] as const) {
    const points = ending.winner === null ? 0.5 : Number(ending.winner === side);
    stage.record({ seat: seatOf(state, side), points, guess: closing });
  }
  stage.tell('all', ...pgn(state, ending, stage));
}

/** A move in words says all that has changed, so a screen reader is then spared the position. */
function showBoard(state: State, stage: Stage<Options>, move?: Message): void {
  const black = seatOf(state, 'b');
  const [board, clocks] = position(state, stage);
  const shown = (grid: Grid): Message[] => (move ? [{ ...grid, unspoken: true }, clocks, move] : [grid, clocks]);
  stage.tell({ except: [black] }, ...shown(board));
  stage.tell(black, ...shown(fromBlacksSide(board)));
}
