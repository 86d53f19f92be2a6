/** The judge's time for a guess at a prepared board of eight, its worst line, and its memory. `npm run bench:judge` */
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { z } from 'zod';
import { Survey } from '../protocol/questions/questions.ts';
import type * as Judge from '../server/judge/judge.ts';

// The built judge, as the server runs it: the loader that runs this file slows every function that it rewrites.
const { judgeClue, judgeSurvey }: typeof Judge = await import(import.meta.resolve('../dist/server/judge/judge.js'));

const MEAN_LIMIT_US = 25;
const WORST_LIMIT_US = 2000;
const LONGEST_LINE = 1024;
const BOARDS = 50;
const GUESSES = 100_000;

const Board = Survey.omit({ id: true });
type Board = z.infer<typeof Board>;
type Turn = [board: Board, guess: string];

function bundledBoardsOfEight(): Board[] {
  const folder = new URL('../db/packs/', import.meta.url);
  const Pack = z.object({ surveys: z.array(Board).default([]) });
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => Pack.parse(JSON.parse(readFileSync(new URL(name, folder), 'utf8'))).surveys)
    .filter(({ answers }) => answers.length === 8)
    .slice(0, BOARDS);
}

/** Microseconds of CPU for each call. CPU time is steadier than the clock on a busy machine. */
function cpuTime(calls: number, call: (index: number) => unknown): number {
  const start = process.cpuUsage();
  for (let index = 0; index < calls; index++) call(index);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / calls;
}

/** In another mix of capitals each time, which the judge has to read afresh. */
function unread(guess: string, time: number): string {
  return guess.replace(/[a-z]/g, (letter, at: number) => ((time >> at) & 1 ? letter.toUpperCase() : letter));
}

function meanTime(turns: Turn[], write = unread): number {
  const pass = (time: number): number => {
    const written = turns.map(([board, guess], index): Turn => [board, write(guess, time + index)]);
    return cpuTime(1, () => {
      for (const [board, guess] of written) judgeSurvey(board, guess);
    });
  };
  pass(0);
  const passes = Array.from({ length: Math.ceil(GUESSES / turns.length) }, (_, time) => pass(time + 1));
  return passes.reduce((sum, time) => sum + time) / passes.length / turns.length;
}

function memoryInUse(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

const boards = bundledBoardsOfEight();
const memoryBefore = memoryInUse();
const answersOf = (board: Board | undefined): string[] => board?.answers.map(({ text }) => text.toLowerCase()) ?? [];
const turnsOf = (guessesAt: (board: Board, index: number) => string[]): Turn[] =>
  boards.flatMap((board, index) => guessesAt(board, index).map((guess): Turn => [board, guess]));

const exact = turnsOf(answersOf);
const near = turnsOf((board) =>
  answersOf(board).map((text, slot) => (slot % 2 ? `the ${text}` : text.slice(0, 2) + text.slice(1))),
);
const wrong = turnsOf((_, index) => answersOf(boards.at(index - 1)));
const mix = [...exact, ...exact, ...near, ...wrong, ...wrong];
const mixed = meanTime(mix);
const times = {
  exact: meanTime(exact),
  near: meanTime(near),
  wrong: meanTime(wrong),
  '40% exact, 20% near, 40% wrong': mixed,
  'the same, each read before': meanTime(mix, (guess) => guess),
};

/** Each is made anew for every call, so that none of its words has been seen before. */
const fresh = (index: number, length: number): string =>
  (index * 7919 + 10_000)
    .toString(26)
    .replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(Number(digit)))
    .padEnd(length, 'est');
const words = (count: number, word: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => word(at)).join(' ');
const [board = { question: '', answers: [] }] = boards;
const onBoard = answersOf(board);
const hardLines: ((index: number) => string)[] = [
  (index) => fresh(index, LONGEST_LINE),
  ...[8, 16, 30, 140].map((count) => (index: number) => words(count, (at) => fresh(index * count + at, 6))),
  ...[6, 12, 200].map((count) => () => words(count, (at) => onBoard[at % 8] ?? '')),
  () => onBoard.join(' or '),
  ...['um ', 'one ', '1,', '$1', 'é', '½', 'ﷺ', '('].map(
    (piece) => () => piece.repeat(LONGEST_LINE / Buffer.byteLength(piece)),
  ),
];
const clue = { clue: 'Name them all', answer: onBoard.join(' or ') };
const worst = Math.max(
  ...hardLines.flatMap((line) => [
    cpuTime(500, (index) => judgeSurvey(board, line(index).slice(0, LONGEST_LINE))),
    cpuTime(500, (index) => judgeClue(clue, line(index).slice(0, LONGEST_LINE))),
  ]),
);
const memory = memoryInUse() - memoryBefore;
const preparing = cpuTime(20 * boards.length, (index) =>
  judgeSurvey({ ...board, ...boards[index % boards.length] }, 'x'),
);

const forms = boards.flatMap(({ answers }) => answers.flatMap(({ text, accept = [] }) => [text, ...accept]));
console.log(`${cpus()[0]?.model}, Node ${process.version}`);
console.log(`${boards.length} boards of eight, with ${Math.round(forms.length / boards.length)} forms each`);
for (const [name, time] of Object.entries({ ...times, 'the worst line': worst, 'preparing a board': preparing })) {
  console.log(`${name.padEnd(32)}${time.toFixed(1).padStart(8)} µs`);
}
console.log(`${'memory, with these boards'.padEnd(32)}${(memory / 1e6).toFixed(1).padStart(8)} MB`);
if (!(mixed <= MEAN_LIMIT_US && worst < WORST_LIMIT_US)) {
  console.error(
    `Too slow: the limits are ${MEAN_LIMIT_US} µs for the mix and ${WORST_LIMIT_US} µs for the worst line.`,
  );
  process.exitCode = 1;
}
