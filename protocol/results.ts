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

const ANSWERS_IN_A_PIECE = 400;

const MATCH = ['Room', 'Game', 'Ended'];
const PLAYER = [...MATCH, 'Player', 'Bot', 'Place', 'Score'];
const COUNTS = ['Right', 'Wrong', 'Unanswered', 'Percent right'];

/** `rows` gives what each player adds, which for a summary by question is nothing until the end. */
const VIEWS: Record<ResultView, { header: string[]; rows(match: MatchResult): Iterable<Cell[][]> }> = {
  answer: {
    header: [...PLAYER, 'No.', 'Question', 'Answer', 'Verdict', 'Points', 'Expected'],
    *rows(match) {
      for (const player of match.players) yield answerRows(match, player).map((row) => [...who(player), ...row]);
    },
  },
  player: {
    header: [...PLAYER, ...COUNTS],
    *rows(match) {
      for (const player of match.players) yield [[...who(player), ...counts(summaryOf(match, player))]];
    },
  },
  question: {
    header: [...MATCH, 'No.', 'Question', 'Expected', ...COUNTS, 'Commonest wrong answer'],
    *rows({ questions, players }) {
      const census = new Census(questions);
      for (const player of players) {
        census.add(player);
        yield [];
      }
      yield census
        .summaries()
        .map((each) => [each.number, each.text, each.answer, ...counts(each), each.commonestMiss]);
    },
  },
};

export function resultsCsv(matches: MatchResult[], view: ResultView = 'answer'): string {
  return csvHeader(view) + matches.flatMap((match) => [...csvPieces(match, view)]).join('');
}

export function csvHeader(view: ResultView): string {
  return BYTE_ORDER_MARK + csvLines([VIEWS[view].header]);
}

/** A match's lines. Each piece is a little work, done only when it is asked for, and may be empty. */
export function* csvPieces(match: MatchResult, view: ResultView): Generator<string> {
  const start = [match.room, match.game, new Date(match.endedAt).toISOString()];
  const playersInAPiece = Math.ceil(ANSWERS_IN_A_PIECE / (match.questions.length + 1));
  const held: Cell[][][] = [];
  const piece = () => csvLines(held.splice(0).flatMap((rows) => rows.map((row) => [...start, ...row])));
  for (const rows of VIEWS[view].rows(match)) if (held.push(rows) === playersInAPiece) yield piece();
  yield piece();
}

/** Best first. */
export function byPlayer(match: MatchResult): PlayerSummary[] {
  return match.players.map((player) => summaryOf(match, player));
}

function summaryOf({ questions }: MatchResult, { name, bot, place, score, answers }: PlayerResult): PlayerSummary {
  const asked = questions.filter(({ skipped }) => !skipped).length;
  const tally = { right: 0, wrong: 0, unanswered: 0 };
  for (const guesses of judgedIn(answers).values()) tally[outcomeOf(guesses)]++;
  const { right, wrong } = tally;
  return { name, bot, place, score, right, wrong, unanswered: asked - right - wrong };
}

/** The hardest first. */
export function byQuestion({ players, questions }: MatchResult): QuestionSummary[] {
  const census = new Census(questions);
  for (const player of players) census.add(player);
  return census.summaries();
}

/** How each question went, counted one player at a time. */
class Census {
  /** Misses are kept by their lower case, as they were first spelled. */
  readonly #counted: { summary: QuestionSummary; misses: Map<string, { guess: string; times: number }> }[];

  constructor(questions: AskedQuestion[]) {
    this.#counted = questions.map((question, index) => ({
      summary: { ...question, number: index + 1, right: 0, wrong: 0, unanswered: 0, commonestMiss: undefined },
      misses: new Map(),
    }));
  }

  add({ bot, answers }: PlayerResult): void {
    if (bot) return;
    for (const [question, guesses] of judgedIn(answers)) {
      const counted = this.#counted[question ?? -1];
      if (!counted) continue;
      counted.summary[outcomeOf(guesses)]++;
      for (const { guess, verdict } of guesses) {
        if (verdict === 'right' || guess === '') continue;
        const miss = counted.misses.get(guess.toLowerCase()) ?? { guess, times: 0 };
        miss.times++;
        counted.misses.set(guess.toLowerCase(), miss);
      }
    }
  }

  /** The hardest first. */
  summaries(): QuestionSummary[] {
    return this.#counted
      .filter(({ summary }) => !summary.skipped)
      .map(({ summary, misses }) => {
        const [commonest] = [...misses.values()].sort((a, b) => b.times - a.times);
        return { ...summary, commonestMiss: commonest?.guess };
      })
      .sort((a, b) => percentRight(a) - percentRight(b));
  }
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

function outcomeOf(guesses: Answer[]): 'right' | 'wrong' | 'unanswered' {
  if (guesses.some(({ verdict }) => verdict === 'right')) return 'right';
  return guesses.some(({ guess }) => guess !== '') ? 'wrong' : 'unanswered';
}

function who({ name, bot, place, score }: PlayerSummary | PlayerResult): Cell[] {
  return [name, bot ? 'yes' : 'no', place, score];
}

function counts(summary: PlayerSummary | QuestionSummary): Cell[] {
  return [summary.right, summary.wrong, summary.unanswered, percentRight(summary)];
}
