/** One word and the guesses made at it: the rules that every mode shares. */
import { z } from 'zod';
import { alphabetOf, baseOf, type Character, charactersOf, spellingOf } from '../../../protocol/letters.ts';
import { levels, Word } from '../../../protocol/questions/questions.ts';
import { count, fold } from '../../../protocol/text.ts';
import { shortened } from '../../rounds/ledger.ts';
import { isPass } from '../../rounds/moves.ts';
import { oneOf, whole } from '../../rounds/options.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';

export const BoardOptions = z.object({
  guesses: whole(1, 26).default(10).describe('wrong guesses for each word'),
  seconds: whole(1, 600).default(30).describe('time for each guess'),
  level: oneOf(...levels)
    .optional()
    .describe('easy, normal or hard words; a mixture if not given'),
});

/** The word is kept whole, since a saved word or a setter's is in no deal. */
export const Puzzle = z.object({ word: Word, guesses: z.int().min(1) });
export type Puzzle = z.infer<typeof Puzzle>;

export const Board = z.object({
  /** The letters tried, right or wrong, and those that hints gave. An earlier release stored them with their marks. */
  letters: z.array(z.string()).overwrite((letters) => [...new Set(letters.map(baseOf))]),
  wrongWords: z.array(z.string()),
  hints: z.int().min(0),
  solved: z.boolean(),
});
export type Board = z.infer<typeof Board>;

export type Result =
  | { kind: 'free'; why: string }
  | { kind: 'pass' }
  | { kind: 'hit' | 'given'; letter: string; times: number }
  | { kind: 'miss'; guess: string }
  | { kind: 'clue' }
  | { kind: 'word' };

/** The result of a line that changed the board. */
export type Play = Exclude<Result, { kind: 'free' | 'pass' }>;

const TOO_LATE: Result = { kind: 'free', why: 'That came just too late for the last turn. No charge.' };

export function emptyBoard(): Board {
  return { letters: [], wrongWords: [], hints: 0, solved: false };
}

/** A word, taken apart. */
interface Parts {
  characters: readonly Character[];
  /** The characters between its spaces. */
  words: readonly (readonly Character[])[];
  spelling: readonly string[];
  letters: readonly string[];
  /** Commonest first. */
  alphabet: readonly string[];
  /** The alphabet in order. */
  keys: readonly string[];
}

/** Every guess in a race asks these of the same word, several times over. */
const partsByWord = new WeakMap<Word, Parts>();

export function partsOf({ word }: Puzzle): Parts {
  const known = partsByWord.get(word);
  if (known) return known;
  const [characters, alphabet] = [charactersOf(word.word), alphabetOf(word.word)];
  const parts = {
    characters,
    words: word.word.split(' ').map(charactersOf),
    spelling: spellingOf(word.word),
    letters: characters.flatMap(({ key, kind }) => (kind === 'letter' ? [baseOf(key)] : [])),
    alphabet,
    keys: alphabet.toSorted(),
  };
  partsByWord.set(word, parts);
  return parts;
}

export function lettersIn(puzzle: Puzzle): readonly string[] {
  return partsOf(puzzle).letters;
}

export function hiddenLetters(puzzle: Puzzle, board: Board): string[] {
  return lettersIn(puzzle).filter((letter) => !board.letters.includes(letter));
}

export function wrongLetters(puzzle: Puzzle, board: Board): string[] {
  const letters = lettersIn(puzzle);
  return board.letters.filter((letter) => !letters.includes(letter));
}

export function guessesLeft(puzzle: Puzzle, board: Board): number {
  return puzzle.guesses - wrongLetters(puzzle, board).length - board.wrongWords.length - board.hints;
}

export function isOver(puzzle: Puzzle, board: Board): boolean {
  return board.solved || guessesLeft(puzzle, board) <= 0;
}

export function pointsOn(puzzle: Puzzle, board: Board): number {
  return board.solved ? guessesLeft(puzzle, board) : 0;
}

/** The pack's hint, unless it gives the word away. */
export function clueTo({ word: { word, hint } }: Puzzle): string | null {
  return hint && !fold(hint).includes(fold(word)) ? hint : null;
}

/** The word itself is tried before the commands, so "hint" and "pass" can be solved like any other. */
export function guess(puzzle: Puzzle, board: Board, seat: Seat, line: string, stage: Stage): Result {
  const typed = spellingOf(line);
  const { spelling } = partsOf(puzzle);
  const late = stage.justTimedOut(seat);
  if (typed.join('') === spelling.join('')) {
    board.solved = true;
    return { kind: 'word' };
  }
  if (/^(?:hint|\?)$/i.test(line)) return takeHint(puzzle, board, stage);
  if (isPass(line)) return { kind: 'pass' };
  if (!/\p{L}/u.test(typed.join(''))) return { kind: 'free', why: 'That is not a letter. No charge.' };
  if (typed.length === 1) return tryLetter(puzzle, board, baseOf(typed.join('')), late);
  if (typed.length !== spelling.length) {
    return {
      kind: 'free',
      why: `Type one letter, or the whole word (${count(spelling.length, 'letter')}). No charge.`,
    };
  }
  return missWord(board, shortened(typed.join('')), late);
}

/** One entry for the word, with the tries in place of a guess. */
export function recordBoard(puzzle: Puzzle, board: Board, seat: Seat, points: number, stage: Stage): void {
  const question = stage.deal.words.find(({ id }) => id === puzzle.word.id);
  const guess = board.solved ? puzzle.word.word : [...board.letters, ...board.wrongWords].join(' ');
  const verdict = board.solved ? 'right' : 'wrong';
  const otherwise = board.solved ? 0 : 1;
  stage.record({ seat, points, guess, verdict, otherwise, ...(question && { question }) });
}

function tryLetter(puzzle: Puzzle, board: Board, letter: string, late: boolean): Result {
  if (board.letters.includes(letter)) {
    return { kind: 'free', why: `${letter.toUpperCase()} has been tried already. No charge.` };
  }
  if (lettersIn(puzzle).includes(letter)) return { kind: 'hit', letter, times: uncover(puzzle, board, letter) };
  if (late) return TOO_LATE;
  board.letters.push(letter);
  return { kind: 'miss', guess: letter };
}

function missWord(board: Board, word: string, late: boolean): Result {
  if (board.wrongWords.includes(word)) return { kind: 'free', why: 'That word has been tried already. No charge.' };
  if (late) return TOO_LATE;
  board.wrongWords.push(word);
  return { kind: 'miss', guess: word };
}

/** The first hint is the clue, if there is one. Any other is a letter. */
function takeHint(puzzle: Puzzle, board: Board, stage: Stage): Result {
  if (guessesLeft(puzzle, board) <= 1) return { kind: 'free', why: 'A hint costs a guess, and this is the last one.' };
  board.hints++;
  if (board.hints === 1 && clueTo(puzzle)) return { kind: 'clue' };
  const letter = stage.random.pick(hiddenLetters(puzzle, board));
  return { kind: 'given', letter, times: uncover(puzzle, board, letter) };
}

function uncover(puzzle: Puzzle, board: Board, letter: string): number {
  const hidden = hiddenLetters(puzzle, board);
  const times = hidden.filter((each) => each === letter).length;
  board.letters.push(letter);
  board.solved = times === hidden.length;
  return times;
}
