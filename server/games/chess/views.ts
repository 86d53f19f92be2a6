/** Chess has no secrets: the viewers differ only in which way up the board is. */
import { Chess, type Color, type Move, type Piece, SQUARES, type Square } from 'chess.js';
import {
  type Cell,
  type Choice,
  type Grid,
  heading,
  list,
  type Message,
  type Text,
  text,
  typingAdvice,
} from '../../../protocol/wire/messages.ts';
import type { Stage } from '../../rounds/stage.ts';
import { type Ending, PIECES, type Scoresheet, SIDES, Side, toMove } from './scoresheet.ts';
import { clockOf, nameOf, type Options, type State } from './state.ts';

const FIGURES = {
  w: { k: '♔', q: '♕', r: '♖', b: '♗', n: '♘', p: '♙' },
  b: { k: '♚', q: '♛', r: '♜', b: '♝', n: '♞', p: '♟' },
};
const [FILES, RANKS] = ['abcdefgh', '87654321'];
const LAST_MOVE = 0;
const HOW_TO_MOVE = 'Move like e4, Nf3 or g1 f3. Also: moves, draw, takeback, resign.';

export function titleCard(state: State, stage: Stage<Options>): Message[] {
  const { rounds } = stage.options;
  return [
    heading(rounds === 1 ? 'Chess' : `Game ${state.round + 1} of ${rounds}`, `${nameOf(state, 'w', stage)} has White`),
    { ...typingAdvice(HOW_TO_MOVE, 'Tap a piece, then its square.'), touch: true },
  ];
}

/** From White's side, where spectators sit too. */
export function position(state: State, stage: Stage<Options>): [Grid, Message] {
  const clocks = Side.options.map((side) => ({
    cells: [SIDES[side], nameOf(state, side, stage), minutesAndSeconds(clockOf(state, side, stage))],
  }));
  return [board(state.sheet), { ...list(['', '', '>'], clocks), panel: 'clocks' }];
}

export function fromBlacksSide(grid: Grid): Grid {
  const rows = grid.rows.map((rank) => rank.toReversed()).reverse();
  return { ...grid, rows, top: [...FILES].reverse(), side: [...RANKS].reverse() };
}

/** "12. Nxf3+  Ann: knight g1 takes pawn on f3. Check!", once the move is on the sheet. */
export function commentary(move: Move, sheet: Scoresheet, name: string): Text {
  const number = `${Math.ceil(sheet.moves.length / 2)}${move.color === 'w' ? '.' : '...'}`;
  const check = move.san.endsWith('+');
  return {
    ...text(`${number} ${move.san}  ${name}: ${inWords(move)}.${check ? ' Check!' : ''}`, check ? 'warning' : 'host'),
    panel: 'move',
  };
}

export function moveList(sheet: Scoresheet, side: Color): Message[] {
  const soFar = text(sheet.moves.length > 0 ? `So far: ${numbered(sheet)}` : 'No move has been made yet.', 'quiet');
  if (toMove(sheet) !== side) return [soFar];
  return [soFar, text(`You can play: ${new Chess(sheet.fen).moves().join(' ')}`, 'host')];
}

/** Two taps make a queen, so the other promotions need buttons. */
export function underpromotions(sheet: Scoresheet): Choice[] {
  const ranks = sheet.fen.split('/');
  if (!(toMove(sheet) === 'w' ? ranks[1]?.includes('P') : ranks[6]?.includes('p'))) return [];
  const moves = new Chess(sheet.fen).moves({ piece: 'p' });
  return moves.filter((san) => /=[RBN]/.test(san)).map((san) => ({ label: san, send: san }));
}

export function verdict(state: State, { winner, how }: Ending, stage: Stage): string {
  return `${winner ? `${nameOf(state, winner, stage)} wins` : 'A draw'} ${how}.`;
}

export function pgn(state: State, ending: Ending, stage: Stage): Message[] {
  return pgnLines(state, ending, nameOf(state, 'w', stage), nameOf(state, 'b', stage)).map((line) => text(line));
}

/** A game has no calendar, so the date is written as the standard's "unknown". */
export function pgnLines(state: State, { winner }: Ending, white: string, black: string): string[] {
  const result = winner === null ? '1/2-1/2' : winner === 'w' ? '1-0' : '0-1';
  const tags = {
    Event: 'Casual game',
    Site: 'Buzzline',
    Date: '????.??.??',
    Round: String(state.round + 1),
    White: white,
    Black: black,
    Result: result,
  };
  const lines = Object.entries(tags).map(([tag, value]) => `[${tag} "${value.replace(/["\\]/g, '\\$&')}"]`);
  return [...lines, '', `${numbered(state.sheet)} ${result}`.trim()];
}

function board({ fen, last }: Scoresheet): Grid {
  const chess = new Chess(fen);
  const cells = SQUARES.map((square) => {
    const cell = cellOn(square, chess.get(square));
    if (last.includes(square)) cell.mark = LAST_MOVE;
    return cell;
  });
  return {
    type: 'grid',
    look: 'squares',
    panel: 'board',
    taps: 2,
    rows: Array.from({ length: 8 }, (_, rank) => cells.slice(rank * 8, rank * 8 + 8)),
    top: [...FILES],
    side: [...RANKS],
    spoken: [army(chess, 'w'), army(chess, 'b')],
  };
}

function cellOn(square: Square, piece: Piece | undefined): Cell {
  if (!piece) return { text: '', spoken: 'empty', send: square };
  const ink = piece.color === 'w' ? 'white' : 'black';
  const ascii = piece.color === 'w' ? piece.type.toUpperCase() : piece.type;
  return { text: FIGURES[piece.color][piece.type], ascii, spoken: `${ink} ${PIECES[piece.type]}`, ink, send: square };
}

/** "White: king e1; rooks a1, h1; pawn e4." */
function army(chess: Chess, color: Color): string {
  const groups = (['k', 'q', 'r', 'b', 'n', 'p'] as const).flatMap((type) => {
    const squares = chess.findPiece({ type, color }).sort();
    return squares.length > 0 ? [`${PIECES[type]}${squares.length > 1 ? 's' : ''} ${squares.join(', ')}`] : [];
  });
  return `${SIDES[color]}: ${groups.join('; ')}.`;
}

function inWords(move: Move): string {
  if (move.isKingsideCastle()) return 'castles kingside';
  if (move.isQueensideCastle()) return 'castles queenside';
  const action = move.isEnPassant()
    ? 'takes en passant on'
    : move.captured
      ? `takes ${PIECES[move.captured]} on`
      : 'to';
  const promotion = move.promotion ? ` and becomes a ${PIECES[move.promotion]}` : '';
  return `${PIECES[move.piece]} ${move.from} ${action} ${move.to}${promotion}`;
}

function numbered({ moves }: Scoresheet): string {
  return moves.map((san, ply) => (ply % 2 === 0 ? `${ply / 2 + 1}. ${san}` : san)).join(' ');
}

function minutesAndSeconds(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
