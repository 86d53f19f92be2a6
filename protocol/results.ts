/** Finished matches as a teacher reads them: every answer, or summed up by player or by question. */
import { BYTE_ORDER_MARK, type Cell, csvLines } from './csv.ts';
import { groupBy } from './groups.ts';
import type { AskedQuestion, MatchResult, PlayerResult } from './writes.ts';

export const resultViews = ['answer', 'player', 'question'] as const;
export type ResultView = (typeof resultViews)[number];

type Answer = PlayerResult['answers'][number];

export interface PlayerSummary extends Pick<PlayerResult, 'name' | 'bot' | 'place' | 'score'> {
  /** Each counts questions. One with several guesses is right if any of them was. */
  right: number;
  wrong: number;
  unanswered: number;
}

export interface QuestionSummary extends AskedQuestion {
  number: number;
  /** Each counts the people who were asked, without the bots. */
  right: number;
  wrong: number;
  unanswered: number;
  commonestMiss: string | undefined;
}

const ROWS_IN_A_PIECE = 200;

const MATCH = ['Room', 'Game', 'Ended'];
const PLAYER = [...MATCH, 'Player', 'Bot', 'Place', 'Score'];
const COUNTS = ['Right', 'Wrong', 'Unanswered', 'Percent right'];

const VIEWS: Record<ResultView, { header: string[]; rows(match: MatchResult): Iterable<Cell[]> }> = {
  answer: {
    header: [...PLAYER, 'No.', 'Question', 'Answer', 'Verdict', 'Points', 'Expected'],
    *rows(match) {
      for (const player of match.players) for (const row of answerRows(match, player)) yield [...who(player), ...row];
    },
  },
  player: {
    header: [...PLAYER, ...COUNTS],
    *rows(match) {
      for (const player of match.players) yield [...who(player), ...counts(summaryOf(match, player))];
    },
  },
  question: {
    header: [...MATCH, 'No.', 'Question', 'Expected', ...COUNTS, 'Commonest wrong answer'],
    rows: (match) =>
      byQuestion(match).map((each) => [each.number, each.text, each.answer, ...counts(each), each.commonestMiss]),
  },
};

export function resultsCsv(matches: MatchResult[], view: ResultView = 'answer'): string {
  return csvHeader(view) + matches.flatMap((match) => [...csvPieces(match, view)]).join('');
}

export function csvHeader(view: ResultView): string {
  return BYTE_ORDER_MARK + csvLines([VIEWS[view].header]);
}

/** A match's lines, a few at a time. Each piece is worked out only when it is asked for. */
export function* csvPieces(match: MatchResult, view: ResultView): Generator<string> {
  const start = [match.room, match.game, new Date(match.endedAt).toISOString()];
  const held: Cell[][] = [];
  for (const row of VIEWS[view].rows(match)) {
    if (held.push([...start, ...row]) === ROWS_IN_A_PIECE) yield csvLines(held.splice(0));
  }
  if (held.length > 0) yield csvLines(held);
}

/** Best first. */
export function byPlayer(match: MatchResult): PlayerSummary[] {
  return match.players.map((player) => summaryOf(match, player));
}

function summaryOf({ questions }: MatchResult, { name, bot, place, score, answers }: PlayerResult): PlayerSummary {
  const asked = questions.filter(({ skipped }) => !skipped).length;
  const { right, wrong } = tally([...judgedIn(answers).values()]);
  return { name, bot, place, score, right, wrong, unanswered: asked - right - wrong };
}

/** The hardest first. */
export function byQuestion({ players, questions }: MatchResult): QuestionSummary[] {
  const people = players.filter(({ bot }) => !bot).map(({ answers }) => judgedIn(answers));
  const summaries = questions.flatMap((question, index) => {
    if (question.skipped) return [];
    const given = people.map((answers) => answers.get(index)).filter((each) => each !== undefined);
    const misses = given.flat().filter(({ verdict, guess }) => verdict !== 'right' && guess !== '');
    const [commonest] = [...groupBy(misses, ({ guess }) => guess.toLowerCase()).values()].sort(
      (a, b) => b.length - a.length,
    );
    return { ...question, number: index + 1, ...tally(given), commonestMiss: commonest?.[0]?.guess };
  });
  return summaries.sort((a, b) => percentRight(a) - percentRight(b));
}

export function percentRight({ right, wrong, unanswered }: PlayerSummary | QuestionSummary): number {
  return Math.round((100 * right) / (right + wrong + unanswered || 1));
}

/** A row for each question, or for each guess where a game allows several; then any other points. */
function answerRows({ questions }: MatchResult, { answers }: PlayerResult): Cell[][] {
  const given = groupBy(answers, ({ question }) => question);
  const cells = ({ guess, verdict, points }: Answer) => [guess, verdict, points];
  const rows = questions.flatMap(({ text, answer, skipped }, index): Cell[][] => {
    const own = given.get(index)?.map(cells) ?? (skipped ? [] : [[null, null, 0]]);
    return own.map((each) => [index + 1, text, ...each, answer]);
  });
  for (const other of given.get(null) ?? []) rows.push([null, null, ...cells(other), null]);
  return rows.length > 0 ? rows : [new Array(6).fill(null)];
}

function judgedIn(answers: Answer[]): Map<number | null, Answer[]> {
  const judged = answers.filter(({ question, verdict }) => question !== null && verdict !== null);
  return groupBy(judged, ({ question }) => question);
}

function tally(attempts: Answer[][]): { right: number; wrong: number; unanswered: number } {
  const missed = attempts.filter((guesses) => guesses.every(({ verdict }) => verdict !== 'right'));
  const wrong = missed.filter((guesses) => guesses.some(({ guess }) => guess !== '')).length;
  return { right: attempts.length - missed.length, wrong, unanswered: missed.length - wrong };
}

function who({ name, bot, place, score }: PlayerSummary | PlayerResult): Cell[] {
  return [name, bot ? 'yes' : 'no', place, score];
}

function counts(summary: PlayerSummary | QuestionSummary): Cell[] {
  return [summary.right, summary.wrong, summary.unanswered, percentRight(summary)];
}
