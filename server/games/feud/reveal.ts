/** What the players of head-to-head Feud are shown. In a crowd everything is summarised, so no message grows with the room. */

import {
  list,
  type Message,
  type Row,
  type Table,
  type Text,
  text,
  typingAdvice,
} from '../../../protocol/wire/messages.ts';
import { bySeat, type Seat, type Stage } from '../../rounds/stage.ts';
import { missesOn, pointsOn, type Sheet, type State, surveyOf } from './sheet.ts';

const MOST_LISTED = 8;
const MOST_FINDERS_NAMED = 4;
const SCORE_COLUMNS = list(['', 'This question>', 'Total>'], []).columns;

export function board(state: State, stage: Stage): Table {
  const { answers } = surveyOf(state, stage);
  const finders = answers.map((): string[] => []);
  for (const [seat, sheet] of bySeat(state.sheets, stage)) {
    for (const { slot } of sheet.guesses) if (slot !== null) finders[slot]?.push(stage.name(seat));
  }
  const rows = answers.map(({ text: answer, points }, slot): Row => {
    const names = finders[slot] ?? [];
    const found = names.length > MOST_FINDERS_NAMED ? `${names.length} players` : names.join(', ');
    return {
      cells: [String(slot + 1), answer.toUpperCase(), String(points), found],
      tone: names.length > 0 ? 'good' : 'plain',
    };
  });
  return {
    type: 'table',
    look: 'board',
    panel: 'board',
    columns: [{ align: 'right' }, {}, { align: 'right' }, {}],
    rows,
  };
}

export function missesAndScores(state: State, stage: Stage): Message[] {
  const sheets = bySeat(state.sheets, stage);
  const misses =
    sheets.length > MOST_LISTED
      ? commonMisses(sheets)
      : sheets.flatMap(([seat, sheet]) => alsoSaid(stage.name(seat), sheet));
  return [...misses, scoreTable(state, stage)];
}

export function scoreTable(state: State, stage: Stage): Table {
  const survey = surveyOf(state, stage);
  const rows = bySeat(state.sheets, stage)
    .sort(([a], [b]) => stage.score(b) - stage.score(a))
    .slice(0, MOST_LISTED)
    .map(([seat, sheet]) => ({
      cells: [stage.name(seat), String(pointsOn(sheet, survey)), String(stage.score(seat))],
    }));
  return { type: 'table', look: 'list', columns: SCORE_COLUMNS, rows, panel: 'scores' };
}

/** What one player alone needs at the reveal: their own figures in a crowd, and at first how to appeal. */
export function ownLine(state: State, seat: Seat, stage: Stage): Message[] {
  const sheet = state.sheets[seat];
  const lines: Message[] = [];
  if (!sheet) return lines;
  if (state.sheets.length > MOST_LISTED) {
    const points = pointsOn(sheet, surveyOf(state, stage));
    lines.push(...alsoSaid('You', sheet), text(`You scored ${points}, for a total of ${stage.score(seat)}.`, 'host'));
  }
  if (!stage.fast && missesOn(sheet).length > 0) lines.push(typingAdvice('Robbed? /appeal stops the clock.'));
  return lines;
}

function alsoSaid(name: string, sheet: Sheet): Text[] {
  const misses = missesOn(sheet).map((miss) => miss.text);
  return misses.length > 0
    ? [{ type: 'text', text: `${name} also said: ${misses.join(', ')}`, tone: 'quiet', by: name }]
    : [];
}

function commonMisses(sheets: [Seat, Sheet][]): Text[] {
  const tally = new Map<string, number>();
  for (const [, sheet] of sheets) {
    for (const miss of missesOn(sheet)) {
      const said = miss.text.toLowerCase();
      tally.set(said, (tally.get(said) ?? 0) + 1);
    }
  }
  const commonest = [...tally].sort(([, a], [, b]) => b - a).slice(0, MOST_LISTED);
  const listed = commonest.map(([said, times]) => (times > 1 ? `${said} (${times})` : said));
  return listed.length > 0 ? [text(`Not on the board: ${listed.join(', ')}`, 'quiet')] : [];
}
