/** What head-to-head Feud says about a survey, whoever is playing. Every room is given the same messages, already drawn. */
import { LRUCache } from 'lru-cache';
import type { Survey } from '../../../protocol/questions/questions.ts';
import { count } from '../../../protocol/text.ts';
import { kept } from '../../../protocol/wire/kept.ts';
import { heading, type Message, type Text, text, typingAdvice } from '../../../protocol/wire/messages.ts';
import type { Stage } from '../../rounds/stage.ts';
import { type Guess, type Options, roundsIn, type State, surveyOf } from './sheet.ts';

const MISS = kept(text('X  Not on the board.', 'bad'));
const REVEAL = kept(heading("Let's see the board!"));

/** They are forgotten with their survey. The verdicts are by slot. */
const cards = new WeakMap<Survey, { question: Text; verdicts: Text[] }>();
const headings = new LRUCache<string, Message>({ max: 200, memoMethod: (words) => kept(heading(words)) });
const briefs = new LRUCache<string, Message, [answers: number, guesses: number]>({
  max: 200,
  memoMethod: (_key, _stale, { context }) => kept(brief(...context)),
});

export function questionCard(state: State, stage: Stage<Options>): Message[] {
  const survey = surveyOf(state, stage);
  const [answers, guesses] = [survey.answers.length, stage.options.guesses];
  return [
    headings.memo(`Question ${state.round + 1} of ${roundsIn(stage)}`),
    cardOf(survey).question,
    briefs.memo(`${answers} ${guesses}`, { context: [answers, guesses] }),
  ];
}

export function revealCard(survey: Survey): Message[] {
  return [REVEAL, cardOf(survey).question];
}

export function verdictOn({ slot }: Guess, survey: Survey): Text {
  return slot === null ? MISS : (cardOf(survey).verdicts[slot] ?? MISS);
}

function cardOf(survey: Survey) {
  let card = cards.get(survey);
  if (!card) {
    const question = kept<Text>({ type: 'text', text: survey.question, tone: 'question', panel: 'question' });
    card = { question, verdicts: survey.answers.map((answer, slot) => kept(hit(answer, slot))) };
    cards.set(survey, card);
  }
  return card;
}

function brief(answers: number, guesses: number): Text {
  const words = `${count(answers, 'answer')} on the board. You get ${count(guesses, 'guess', 'guesses')}, hit or miss`;
  return { board: { covered: answers }, ...typingAdvice(`${words}; "pass" stops early.`, `${words}.`) };
}

function hit({ text: answer, points }: Survey['answers'][number], slot: number): Text {
  const shown = answer.toUpperCase();
  return {
    type: 'text',
    text: `Survey says... ${shown}${slot === 0 ? ', the top answer!' : ''}  +${points}`,
    tone: 'good',
    board: { row: slot, cells: [String(slot + 1), shown, String(points)] },
  };
}
