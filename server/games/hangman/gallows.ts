/** What a board looks like. The word is in capitals and the lists of letters are not, so they cannot be confused. */
import { baseOf, type Character } from '../../../protocol/letters.ts';
import { count } from '../../../protocol/text.ts';
import {
  type Art,
  type Choice,
  heading,
  list,
  type Message,
  type Text,
  text,
  typingAdvice,
} from '../../../protocol/wire/messages.ts';
import type { Cue } from '../../../protocol/wire/screens/screen.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import {
  type Board,
  clueTo,
  guessesLeft,
  hiddenLetters,
  isOver,
  lettersIn,
  type Play,
  type Puzzle,
  partsOf,
  wrongLetters,
} from './board.ts';

export const MOST_LISTED = 8;
const LETTERS_ON_A_LINE = 18;
const WORD_GAP = '   ';

// biome-ignore format: a picture, and the wrong guess (1 to 10, in hexadecimal) that adds each stroke
const GALLOWS = [
  [' +---+ ',  ' 23333 '],
  [' |/  | ',  ' 23  4 '],
  [' |   O ',  ' 2   5 '],
  [' |  /|\\', ' 2  768'],
  [' |  / \\', ' 2  9 a'],
  ['====== ',  '111111 '],
] as const;
const STROKES = 10;
/** The same ten strokes as SVG paths. */
const PATHS = [
  'M8 95H76',
  'M24 95V5',
  'M24 5H68M24 24L43 5',
  'M68 5V20',
  'M68 20a9 9 0 1 0 .01 0',
  'M68 38V63',
  'M68 44L55 56',
  'M68 44L81 56',
  'M68 63L57 81',
  'M68 63L79 81',
];

export function titleCard(title: string, puzzle: Puzzle): Message[] {
  const { category } = puzzle.word;
  const size = count(lettersIn(puzzle).length, 'letter');
  return [
    heading(title, category ? `${category}, ${size}` : size),
    typingAdvice('Type a letter or the whole word. "hint" costs one guess.'),
  ];
}

export function picture(puzzle: Puzzle, board: Board): Message[] {
  const wrong = wrongLetters(puzzle, board);
  const right = board.letters.filter((letter) => !wrong.includes(letter));
  const tally = (name: string, tries: string[]) => `${name} (${tries.length}): ${tries.join(' ') || 'none'}`;
  const unused = isOver(puzzle, board) ? [] : unusedKeys(puzzle, board);
  const clue = board.hints > 0 ? clueTo(puzzle) : null;
  return [
    gallows(puzzle, board),
    blanks(puzzle, board),
    ...(clue ? [{ ...text(`Hint: ${clue}`, 'question'), panel: 'hint' }] : []),
    {
      ...text(`${tally('Right', right)}   ${tally('Wrong', [...wrong, ...board.wrongWords])}`, 'quiet'),
      panel: 'tried',
    },
    ...(unused.length > 0 ? [{ ...typingAdvice(`Unused: ${unused.join(' ')}`), panel: 'unused' }] : []),
  ];
}

/** `A _ A _ _ _`. With no board, the whole word. */
export function blanks(puzzle: Puzzle, board: Board | null): Art {
  const open = !board || board.solved;
  const shows = ({ key, kind }: Character) => open || kind !== 'letter' || board.letters.includes(baseOf(key));
  const words = partsOf(puzzle).words.map((word) =>
    word.map((character) => (shows(character) ? character.shown : '_')),
  );
  const spoken = words
    .map((word) => word.map((face) => (face === '_' ? 'blank' : face)).join(', '))
    .join('; next word: ');
  return {
    type: 'art',
    panel: 'word',
    tone: 'question',
    tiles: true,
    lines: linesOf(words),
    spoken: open ? puzzle.word.word : spoken,
  };
}

/** Commonest first. */
export function unusedLetters(puzzle: Puzzle, board: Board): string[] {
  return partsOf(puzzle).alphabet.filter((letter) => !board.letters.includes(letter));
}

function unusedKeys(puzzle: Puzzle, board: Board): string[] {
  return partsOf(puzzle).keys.filter((letter) => !board.letters.includes(letter));
}

export function keyboard(puzzle: Puzzle, board: Board, pass: string): Choice[] {
  const keys = unusedKeys(puzzle, board).map((letter) => ({ label: letter.toUpperCase(), send: letter }));
  const hint = guessesLeft(puzzle, board) > 1 ? [{ label: 'Hint', detail: 'costs one guess', send: 'hint' }] : [];
  return [...keys, ...hint, { label: pass, send: 'pass' }];
}

/** `lead` names the player, where the board is not the reader's own. */
export function verdictOn(play: Play, lead = ''): Text {
  const say = (words: string, tone: Text['tone']) => ({ ...text(lead + words, tone), panel: 'verdict' });
  switch (play.kind) {
    case 'hit':
      return say(`Yes, ${play.letter.toUpperCase()} is there ${timesIn(play.times)}.`, 'good');
    case 'given':
      return say(`For one guess: ${play.letter.toUpperCase()} is there ${timesIn(play.times)}.`, 'host');
    case 'miss':
      return say(`No, not ${play.guess.toUpperCase()}.`, 'bad');
    case 'clue':
      return say('For one guess, here is a hint.', 'host');
    case 'word':
      return say('That is the word!', 'good');
  }
}

export function cueFor(play: Play, board: Board): Cue {
  if (board.solved) return 'right';
  return play.kind === 'miss' ? 'strike' : 'turn-over';
}

export function answer(puzzle: Puzzle): Message[] {
  return [blanks(puzzle, null), text(`The word was ${puzzle.word.word.toUpperCase()}.`, 'host')];
}

/** The leaders only, so that it does not grow with the room. */
export function scoreTable(seats: Seat[], howItWent: (seat: Seat) => string, stage: Stage): Message {
  const leaders = seats.toSorted((a, b) => stage.score(b) - stage.score(a)).slice(0, MOST_LISTED);
  const rows = leaders.map((seat) => ({ cells: [stage.name(seat), howItWent(seat), String(stage.score(seat))] }));
  return { ...list(['', 'This word>', 'Total>'], rows), panel: 'scores' };
}

/** "3 of 6 letters, 7 guesses left": how near a player is, without what they have found. */
export function progress(puzzle: Puzzle, board: Board): string {
  const letters = lettersIn(puzzle).length;
  const found = letters - hiddenLetters(puzzle, board).length;
  return `${found} of ${letters} letters, ${count(guessesLeft(puzzle, board), 'guess', 'guesses')} left`;
}

/** With any number of guesses, the last stroke is drawn by the last one. */
function gallows(puzzle: Puzzle, board: Board): Art {
  const left = guessesLeft(puzzle, board);
  const drawn = Math.floor((STROKES * (puzzle.guesses - left)) / puzzle.guesses);
  const spoken = `${count(left, 'guess', 'guesses')} left`;
  const lines = GALLOWS.map(([strokes, order], row) => {
    const line = strokes.replace(/\S/g, (stroke, at) =>
      Number.parseInt(order.charAt(at), 16) <= drawn ? stroke : ' ',
    );
    return row === GALLOWS.length - 1 ? (drawn > 0 ? `${line}   ${spoken}` : spoken) : line.trimEnd();
  }).filter((line) => line !== '');
  return {
    type: 'art',
    panel: 'gallows',
    lines,
    spoken,
    drawing: { strokes: PATHS, drawn },
    ...(left <= 2 && !board.solved && { tone: 'bad' }),
  };
}

function linesOf(words: string[][]): string[] {
  const lines: string[] = [];
  for (const word of words) {
    for (let from = 0; from < word.length; from += LETTERS_ON_A_LINE) {
      const piece = word.slice(from, from + LETTERS_ON_A_LINE).join(' ');
      const joined = lines.at(-1) + WORD_GAP + piece;
      if (lines.length > 0 && joined.length < 2 * LETTERS_ON_A_LINE) lines[lines.length - 1] = joined;
      else lines.push(piece);
    }
  }
  return lines;
}

function timesIn(times: number): string {
  return ['once', 'twice'][times - 1] ?? `${times} times`;
}
