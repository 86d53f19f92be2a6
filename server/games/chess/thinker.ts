/**
 * Chooses a bot's move, in a worker thread; nothing else loads the search. The depth of the search is fixed, which bounds
 * its time, and the only chance in it comes with the job, so the same job under the same load gives the same move.
 */
import { Chess, type Move, SQUARES, type Square } from 'chess.js';
import type { Level } from '../../../protocol/questions/questions.ts';
import { material, opponentOf, positionOf } from './scoresheet.ts';
import { MATE, search } from './search.ts';

export interface Job {
  fen: string;
  /** The positions that could be repeated. */
  positions: string[];
  level: Level;
  /** From 0 up to 1. */
  luck: number;
}

/** `depth` counts single moves, `captures` how far exchanges are followed past it. `slips` is the chance of a careless move. */
const SKILLS: Record<Level, { depth: number; captures: number; slips: number }> = {
  easy: { depth: 1, captures: 0, slips: 0.25 },
  normal: { depth: 2, captures: 2, slips: 0.06 },
  hard: { depth: 3, captures: 4, slips: 0 },
};

/** With so many jobs waiting, no bot looks further than this: a weaker move is better than a long wait for everyone. */
const HASTE = [
  { waiting: 32, depth: 1, captures: 2 },
  { waiting: 8, depth: 2, captures: 2 },
];

/** Sound first moves and replies, so that no two games need start alike. */
const OPENINGS: [string, string[]][] = [
  ['', ['e4', 'd4', 'c4', 'Nf3']],
  ['e4', ['e5', 'c5', 'e6', 'c6']],
  ['d4', ['d5', 'Nf6', 'e6']],
  ['c4', ['e5', 'Nf6', 'c5']],
  ['Nf3', ['d5', 'Nf6', 'c5']],
];
const BOOK = new Map(
  OPENINGS.map(([first, replies]) => [first ? new Chess().move(first).after : new Chess().fen(), replies]),
);

/** In hundredths of a pawn. */
const WINNING = 250;
/** What a move may give up, by the search's count, for the sake of making progress. */
const LEEWAY = 90;
const MOST_MOVES_VETTED = 6;
/** With no more than this, in pawns, the enemy king can be hunted. */
const NEARLY_BARE = 5;
/** After this many moves by both sides with nothing taken, squeezing has done what it can, and the search takes over. */
const LONGEST_SQUEEZE = 20;

export default function think(job: string, waiting = 0): string {
  const { fen, positions, level, luck }: Job = JSON.parse(job);
  const { depth, captures, slips } = skillOf(level, waiting);
  const book = BOOK.get(fen);
  if (book) return book[Math.floor(luck * book.length)] ?? '';

  const careless = luck < slips;
  const { ranked, score } = careless ? search(fen, 1, 0) : search(fen, depth, captures);
  const [best = ''] = ranked;
  if (careless) return ranked[Math.floor((luck / slips) * Math.min(ranked.length, MOST_MOVES_VETTED))] ?? best;
  if (score < WINNING || score > MATE) return best;

  // The search knows nothing of repetition, nor of how to corner a king, so left alone it would draw a won game.
  const isSound = (move: Move) => {
    const after = new Chess(move.after);
    if (after.isGameOver()) return after.isCheckmate();
    return -search(move.after, Math.max(1, depth - 1), captures).score >= score - LEEWAY;
  };
  return progressMoves(fen, positions, ranked).slice(0, MOST_MOVES_VETTED).find(isSound)?.lan ?? best;
}

function skillOf(level: Level, waiting: number): (typeof SKILLS)[Level] {
  const skill = SKILLS[level];
  const most = HASTE.find((each) => waiting >= each.waiting) ?? skill;
  return { ...skill, depth: Math.min(skill.depth, most.depth), captures: Math.min(skill.captures, most.captures) };
}

/** The moves that repeat nothing: in the search's order, or against a nearly bare king, those that squeeze it most. */
function progressMoves(fen: string, positions: string[], ranked: string[]): Move[] {
  const board = new Chess(fen);
  const hunting = material(fen, opponentOf(board.turn())) <= NEARLY_BARE && positions.length <= LONGEST_SQUEEZE;
  const moves = (hunting ? ranked : ranked.slice(0, MOST_MOVES_VETTED))
    .map((move) => new Chess(fen).move({ from: move.slice(0, 2), to: move.slice(2), promotion: 'q' }))
    .filter((move) => !positions.includes(positionOf(move.after)));
  if (!hunting) return moves;
  const squeezes = moves.map((move) => ({ move, squeeze: squeezeOf(move) }));
  return squeezes.sort((a, b) => b.squeeze - a.squeeze).map(({ move }) => move);
}

/** A move is better for shrinking the ground that the enemy king can roam, for bringing one's own king up, and for pushing a pawn. */
function squeezeOf(move: Move): number {
  const board = new Chess(move.after);
  const [hunter, quarry] = [move.color, board.turn()].flatMap((color) => board.findPiece({ type: 'k', color }));
  if (!hunter || !quarry) return 0;
  board.remove(quarry);
  const ground = new Set([quarry]);
  for (const square of ground) {
    for (const next of SQUARES)
      if (!ground.has(next) && distance(square, next) < 2 && !board.isAttacked(next, move.color)) ground.add(next);
  }
  return (move.captured ? 64 : 0) + (move.piece === 'p' ? 8 : 0) - ground.size - distance(hunter, quarry);
}

function distance(a: Square, b: Square): number {
  return Math.hypot(a.charCodeAt(0) - b.charCodeAt(0), a.charCodeAt(1) - b.charCodeAt(1));
}
