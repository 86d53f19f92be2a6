/** The typed screen of every mode. Like `viewHeat`, it shows a private board only to its owner. */
import { baseOf } from '../../../protocol/letters.ts';
import type {
  Attempt,
  HangmanBoard,
  HangmanScreen,
  HangmanWord,
  Person,
  Racer,
} from '../../../protocol/wire/screens/hangman.ts';
import { scoreboard } from '../../rounds/scoreboard.ts';
import type { Seat, Stage } from '../../rounds/stage.ts';
import {
  type Board,
  clueTo,
  emptyBoard,
  guessesLeft,
  hiddenLetters,
  lettersIn,
  type Puzzle,
  partsOf,
  wrongLetters,
} from './board.ts';
import { type Heat, pointsFor } from './heat.ts';

const MOST_RACERS = 36;

/** What each mode adds its own parts to. `round` is from 0. */
export function bareScreen(
  phase: HangmanScreen['phase'],
  round: number,
  rounds: number,
  viewer: Seat | null,
  stage: Stage,
): HangmanScreen {
  return {
    kind: 'hangman',
    phase,
    round: round + 1,
    rounds,
    setter: null,
    categories: [],
    turn: null,
    word: null,
    board: null,
    racers: [],
    scores: scoreboard(viewer, stage),
  };
}

export function personAt(seat: Seat, viewer: Seat | null, stage: Stage): Person {
  return { name: stage.name(seat), mine: seat === viewer };
}

/** The viewer `knows` the word once it is revealed, or if they set it. */
export function heatScreen(
  heat: Heat,
  { revealed, knows = revealed }: { revealed: boolean; knows?: boolean },
  viewer: Seat | null,
  stage: Stage,
): Pick<HangmanScreen, 'word' | 'board' | 'racers'> {
  const seat = heat.lone ?? viewer;
  const board = seat === null ? null : (heat.boards[seat] ?? null);
  const word = wordOn(heat.puzzle, board, knows);
  const racers = () => racersFor({ heat, revealed }, viewer, stage);
  if (seat === null || !board) return { word, board: null, racers: racers() };
  const attempt = attemptAt(heat.puzzle, board, !revealed && stage.expects(seat), pointsFor(heat, seat));
  return {
    word,
    board: boardOn(heat.puzzle, board, attempt, personAt(seat, viewer, stage)),
    racers: heat.lone === null && attempt.state !== 'guessing' ? racers() : [],
  };
}

/** A whole word goes as one string, so that it can be masked. Part of one must not be: it may only look rude. */
export function wordOn(puzzle: Puzzle, board: Board | null, knows: boolean): HangmanWord {
  const { characters } = partsOf(puzzle);
  const { letters, solved } = board ?? emptyBoard();
  const blanks = characters.map(({ shown, key, kind }) =>
    kind !== 'letter' || letters.includes(baseOf(key)) ? shown : '_',
  );
  return {
    category: puzzle.word.category ?? null,
    letters: lettersIn(puzzle).length,
    blanks: solved || (knows && !board) ? [] : blanks,
    answer: solved || knows ? characters.map(({ shown }) => shown).join('') : null,
  };
}

export function attemptAt(puzzle: Puzzle, board: Board, isOpen: boolean, points: number): Attempt {
  const state = board.solved ? 'solved' : isOpen ? 'guessing' : 'lost';
  return { state, left: guessesLeft(puzzle, board), guesses: puzzle.guesses, points };
}

export function boardOn(puzzle: Puzzle, board: Board, attempt: Attempt, owner: Person | null): HangmanBoard {
  const wrong = wrongLetters(puzzle, board);
  const stateOf = (letter: string) =>
    wrong.includes(letter) ? 'wrong' : board.letters.includes(letter) ? 'right' : 'unused';
  return {
    ...attempt,
    owner,
    keys: partsOf(puzzle).keys.map((letter) => ({ letter, state: stateOf(letter) })),
    misses: [...wrong, ...board.wrongWords],
    hint: board.hints > 0 ? clueTo(puzzle) : null,
  };
}

interface Race {
  heat: Heat;
  revealed: boolean;
}

function racersFor(race: Race, viewer: Seat | null, stage: Stage): Racer[] {
  const leaders = stage.once(leadersIn, race);
  const shown = leaders.map(({ seat, racer }) => (seat === viewer ? { ...racer, mine: true } : racer));
  const own = viewer !== null && !leaders.some(({ seat }) => seat === viewer) && racerAt(race, viewer, stage);
  return own ? [...shown, { ...own, mine: true }] : shown;
}

function leadersIn(race: Race, stage: Stage): { seat: Seat; racer: Racer }[] {
  return stage
    .seats()
    .filter((seat) => race.heat.boards[seat])
    .map((seat) => ({ seat, total: totalFor(race, seat, stage) }))
    .sort((a, b) => b.total - a.total)
    .slice(0, MOST_RACERS)
    .flatMap(({ seat }) => {
      const racer = racerAt(race, seat, stage);
      return racer ? [{ seat, racer }] : [];
    });
}

function racerAt(race: Race, seat: Seat, stage: Stage): Racer | null {
  const { heat, revealed } = race;
  const board = heat.boards[seat];
  if (!board) return null;
  return {
    name: stage.name(seat),
    score: totalFor(race, seat, stage),
    mine: false,
    found: lettersIn(heat.puzzle).length - (board.solved ? 0 : hiddenLetters(heat.puzzle, board).length),
    ...attemptAt(heat.puzzle, board, !revealed && stage.expects(seat), pointsFor(heat, seat)),
  };
}

/** A word's points reach the ledger only when it is revealed. */
function totalFor({ heat, revealed }: Race, seat: Seat, stage: Stage): number {
  return stage.score(seat) + (revealed ? 0 : pointsFor(heat, seat));
}
