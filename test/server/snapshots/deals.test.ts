// The questions that a successor reads, and prepares, before play is frozen for it.
import t from 'tap';
import { emptyDeal } from '../../../protocol/questions/deal.ts';
import { judgeSurvey } from '../../../server/judge/judge.ts';
import { Deals } from '../../../server/rooms/checkpoint/deals.ts';

const pets = { id: 'pets', question: 'Name a pet.', answers: [{ text: 'Dog', points: 60 }] };
const drinks = { id: 'drinks', question: 'Name a hot drink.', answers: [{ text: 'Tea', points: 50 }] };
const dealOf = (...surveys) => JSON.stringify({ ...emptyDeal(), surveys });

/** The judge reads a survey's question only to prepare its board. */
function preparationsFor(survey, guess) {
  const { question } = survey;
  let reads = 0;
  Object.defineProperty(survey, 'question', { get: () => ++reads && question });
  return { verdict: judgeSurvey(survey, guess).verdict, reads };
}

t.test('a board that was prepared beforehand is ready in any deal that has it', async (t) => {
  const deals = new Deals();
  deals.read(dealOf(pets, drinks));
  deals.prepareBoards(Number.POSITIVE_INFINITY);
  const [tea, dog] = deals.read(dealOf(drinks, pets)).surveys;
  t.same(preparationsFor(tea, 'tea'), { verdict: 'right', reads: 0 });
  t.same(preparationsFor(dog, 'tea'), { verdict: 'wrong', reads: 0 });
});

t.test('one that there was no time for is prepared at its first guess', async (t) => {
  const deals = new Deals();
  const [survey] = deals.read(dealOf(pets)).surveys;
  deals.prepareBoards(0);
  t.same(preparationsFor(survey, 'dog'), { verdict: 'right', reads: 1 });
});
