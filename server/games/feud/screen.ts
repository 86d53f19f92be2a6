/** Head-to-head Feud for a client that draws it. Until an answer is turned over, only those who found it are shown it. */
import type { FeudAnswer, FeudScreen } from '../../../protocol/wire/screens/feud.ts';
import { scoreboard } from '../../rounds/scoreboard.ts';
import { bySeat, type Seat, type Stage } from '../../rounds/stage.ts';
import { hasFound, missesOn, type Options, pointsFor, pointsOn, roundsIn, type State, surveyOf } from './sheet.ts';

const MOST_FINDERS_NAMED = 3;
const MOST_MISSES = 10;

export function screen(state: State, viewer: Seat | null, stage: Stage<Options>): FeudScreen {
  const { phase, round } = state;
  const survey = surveyOf(state, stage);
  const sheet = viewer === null ? null : state.sheets[viewer];
  const turned = state.turned > 0 ? stage.once(turnedOver, state) : [];
  const board = survey.answers.map(({ text, points }, slot) => {
    const answer = turned[slot];
    if (!sheet) return answer ?? null;
    const found = hasFound(sheet, slot);
    if (answer) return { ...answer, found };
    return found ? { text, points, found } : null;
  });
  const isGuessing = phase === 'guessing' && viewer !== null && stage.expects(viewer);
  const name = viewer === null ? null : stage.name(viewer);
  const misses = phase === 'reviewing' ? stage.once(commonestMisses, state) : [];
  return {
    kind: 'feud',
    phase,
    round: round + 1,
    rounds: roundsIn(stage),
    question: phase === 'opening' ? '' : survey.question,
    board: phase === 'opening' ? [] : board,
    sheet: sheet
      ? {
          misses: missesOn(sheet).map(({ text }) => text),
          guessesLeft: isGuessing ? stage.options.guesses - sheet.guesses.length : 0,
          points: pointsOn(sheet, survey),
        }
      : null,
    misses: misses.filter(({ by, count }) => count > 1 || by !== name),
    scores: scoresFor(state, viewer, stage),
    progress: phase === 'guessing' && viewer === null ? stage.once(progress, state) : null,
  };
}

function turnedOver(state: State, stage: Stage): FeudAnswer[] {
  const answers = surveyOf(state, stage)
    .answers.slice(0, state.turned)
    .map(({ text, points }): FeudAnswer => ({ text, points, found: false, finders: { names: [], count: 0 } }));
  for (const [seat, { guesses }] of bySeat(state.sheets, stage)) {
    for (const { text, slot, appealed } of guesses) {
      const answer = slot === null ? undefined : answers[slot];
      if (!answer?.finders) continue;
      answer.found = true;
      if (answer.finders.count++ < MOST_FINDERS_NAMED) answer.finders.names.push(stage.name(seat));
      if (appealed) answer.appealed = text;
    }
  }
  return answers;
}

function commonestMisses(state: State, stage: Stage): FeudScreen['misses'] {
  const tally = new Map<string, FeudScreen['misses'][number]>();
  for (const [seat, sheet] of bySeat(state.sheets, stage)) {
    for (const { text } of missesOn(sheet)) {
      const miss = tally.get(text.toLowerCase()) ?? { text, by: stage.name(seat), count: 0 };
      miss.count++;
      tally.set(text.toLowerCase(), miss);
    }
  }
  return [...tally.values()].sort((a, b) => b.count - a.count).slice(0, MOST_MISSES);
}

function scoresFor(state: State, viewer: Seat | null, stage: Stage): FeudScreen['scores'] {
  const scores = scoreboard(viewer, stage);
  if (state.phase === 'guessing' && viewer === null) {
    const { finished } = stage.once(whoIsDone, state);
    return scores.map((each) => ({ done: finished.has(each.name), ...each }));
  }
  if (state.phase !== 'revealing') return scores;
  const toCome = stage.once(pointsToCome, state);
  return scores
    .map((each) => ({ ...each, score: each.score - (toCome.get(each.name) ?? 0) }))
    .sort((a, b) => b.score - a.score);
}

function whoIsDone(state: State, stage: Stage): { finished: Set<string>; playing: number } {
  const seats = stage.seats().filter((seat) => state.sheets[seat]);
  const finished = seats.filter((seat) => !stage.expects(seat)).map((seat) => stage.name(seat));
  return { finished: new Set(finished), playing: seats.length };
}

function progress(state: State, stage: Stage): FeudScreen['progress'] {
  const { finished, playing } = stage.once(whoIsDone, state);
  return { done: finished.size, of: playing };
}

/** By name: what is in the ledger already, for answers that are still covered. */
function pointsToCome(state: State, stage: Stage): Map<string, number> {
  const survey = surveyOf(state, stage);
  return new Map(
    bySeat(state.sheets, stage).map(([seat, { guesses }]) => [
      stage.name(seat),
      guesses.reduce((sum, guess) => sum + ((guess.slot ?? 0) < state.turned ? 0 : pointsFor(guess, survey)), 0),
    ]),
  );
}
