/**
 * Reads a typed move: `Nf3`, `nf3`, `g1f3`, `g1 f3`, `O-O`. Case decides only between a bishop and the b-pawn, and only
 * when both moves are legal. chess.js says what is legal; this file says why something is not.
 */
import { Chess, type Move, type PieceSymbol, SQUARES, type Square } from 'chess.js';
import { quoted } from '../../../protocol/suggest.ts';
import { listOf } from '../../../protocol/text.ts';
import { PIECES } from './scoresheet.ts';

const WITH_PIECE = /^(?<piece>[kqrbnp])(?<from>[a-h]?[1-8]?)(?<to>[a-h][1-8])(?<promotion>[qrbn])?$/;
const WITHOUT_PIECE = /^(?<from>[a-h][1-8]?)?(?<to>[a-h][1-8])(?<promotion>[qrbn])?$/;
const CASTLING = /^[o0]{2,3}$/;
const DECORATION = /\bto\b|e\.p\.|[\sx:=+#!?-]/g;

interface Reading {
  /** Not known for `g1f3`. */
  piece: PieceSymbol | undefined;
  /** A square, a file, a rank or nothing. */
  from: string;
  to: Square;
  promotion: string;
}

/** The legal move that a line means, or a sentence that says why there is none. */
export function readMove(fen: string, line: string): Move | string {
  const board = new Chess(fen);
  const bare = line.toLowerCase().replace(DECORATION, '');
  if (CASTLING.test(bare)) return castle(board, bare.length === 2 ? 'k' : 'q');

  const readings = readingsOf(bare);
  if (line.startsWith('B')) readings.reverse();
  for (const reading of readings) {
    const [move, ...others] = movesFor(board, reading);
    if (move && others.length === 0) return move;
    if (move) return `Which ${PIECES[move.piece]}? Type ${[move, ...others].map(({ san }) => san).join(' or ')}.`;
  }
  const [likeliest] = readings;
  if (!likeliest) return `${quoted(line)} is not a move. Type one like e4, Nf3 or g1 f3; "moves" lists them.`;
  const wing = wingMeant(board, likeliest);
  return wing ? castle(board, wing) : whyNot(board, likeliest);
}

function readingsOf(bare: string): Reading[] {
  return [WITHOUT_PIECE, WITH_PIECE].flatMap((form): Reading[] => {
    const { piece, from, to: target, promotion = 'q' } = form.exec(bare)?.groups ?? {};
    const to = squareNamed(target);
    if (!to) return [];
    const named = piece ?? (squareNamed(from) ? undefined : 'p');
    return [{ piece: named as PieceSymbol | undefined, from: from ?? to.charAt(0), to, promotion }];
  });
}

/** Each is tried, since listing a piece's moves in full costs a search of the whole position for every one of them. */
function movesFor(board: Chess, reading: Reading): Move[] {
  return moversFor(board, reading).flatMap((from) => {
    try {
      return new Chess(board.fen()).move({ from, to: reading.to, promotion: reading.promotion });
    } catch {
      return [];
    }
  });
}

/** The squares of the player's own pieces that a reading could mean. */
function moversFor(board: Chess, { piece, from }: Reading): Square[] {
  return SQUARES.filter((square) => {
    const found = square.includes(from) ? board.get(square) : undefined;
    return found?.color === board.turn() && (!piece || found.type === piece);
  });
}

/** A king that is sent two squares along its home rank, or onto its own rook, means to castle. */
function wingMeant(board: Chess, reading: Reading): 'k' | 'q' | null {
  const rank = board.turn() === 'w' ? '1' : '8';
  const [mover] = moversFor(board, reading);
  if (mover !== `e${rank}` || board.get(mover)?.type !== 'k' || !reading.to.endsWith(rank)) return null;
  const file = reading.to.charAt(0);
  return 'gh'.includes(file) ? 'k' : 'ac'.includes(file) ? 'q' : null;
}

function castle(board: Chess, wing: 'k' | 'q'): Move | string {
  const moves = board.moves({ piece: 'k', verbose: true });
  const move = moves.find((each) => (wing === 'k' ? each.isKingsideCastle() : each.isQueensideCastle()));
  if (move) return move;
  if (!board.getCastlingRights(board.turn())[wing]) return 'You cannot castle there: the king or that rook has moved.';
  const between = [...(wing === 'k' ? 'fg' : 'bcd')].map((file) => file + (board.turn() === 'w' ? '1' : '8'));
  if (SQUARES.some((square) => between.includes(square) && board.get(square))) {
    return 'You cannot castle while a piece stands between the king and the rook.';
  }
  return 'You cannot castle out of check, through it or into it.';
}

function whyNot(board: Chess, reading: Reading): string {
  const { piece, from, to } = reading;
  const movers = moversFor(board, reading);
  const target = board.get(to);
  const [only] = movers;
  if (!only) return `You have no ${piece ? PIECES[piece] : 'piece'}${placeNamed(from)}.`;
  if (target?.color === board.turn()) return `Your own ${PIECES[target.type]} is on ${to}.`;

  const type = board.get(only)?.type ?? 'p';
  if (movers.some((square) => couldReach(board, square, to))) {
    if (type === 'k') return `Your king would be in check on ${to}.`;
    return board.inCheck()
      ? 'You are in check, and that move does not stop it.'
      : 'That would expose your king to check.';
  }
  if (movers.length > 1) return `None of your ${PIECES[type]}s can go to ${to}.`;
  const open = [...new Set(board.moves({ square: only, verbose: true }).map((move) => move.to))];
  const instead = open.length > 0 ? `It can go to ${listOf(open, 8)}.` : 'It has no move just now.';
  return `The ${PIECES[type]} on ${only} cannot go to ${to}. ${instead}`;
}

/** Would the move be legal, if check did not matter? */
function couldReach(board: Chess, from: Square, to: Square): boolean {
  const attacks = board.attackers(to, board.turn()).includes(from);
  if (board.get(from)?.type !== 'p') return attacks;
  if (board.get(to)) return attacks;
  const [forwards, home] = board.turn() === 'w' ? [1, '2'] : [-1, '7'];
  const ahead = (steps: number) => squareNamed(from.charAt(0) + (Number(from.charAt(1)) + forwards * steps));
  const next = ahead(1);
  return next === to || (from.endsWith(home) && ahead(2) === to && next !== undefined && !board.get(next));
}

function placeNamed(from: string): string {
  if (from.length !== 1) return from && ` on ${from}`;
  return /\d/.test(from) ? ` on rank ${from}` : ` on the ${from}-file`;
}

function squareNamed(name: string | undefined): Square | undefined {
  return SQUARES.find((square) => square === name);
}
