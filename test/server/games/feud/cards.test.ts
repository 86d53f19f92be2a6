import t from 'tap';
import { questionCard, verdictOn } from '../../../../server/games/feud/cards.ts';
import { dealOf, survey } from '../deals.ts';

const SOFA = survey('Name something people lose in the sofa.', { 'Remote control': 38, Coins: 27 });
const cardAt = (survey, guesses) =>
  questionCard({ round: 0 }, { deal: dealOf({ surveys: [survey] }), options: { rounds: 5, guesses } });

t.test("rooms share a question's card, but for what their options change", async (t) => {
  const [ours, theirs, shorter] = [cardAt(SOFA, 5), cardAt(SOFA, 5), cardAt(SOFA, 1)];
  for (const [at, message] of ours.entries()) t.equal(theirs[at], message);
  t.match(ours[2].text, '2 answers on the board. You get 5 guesses,');
  t.match(shorter[2].text, 'You get 1 guess,');
  t.notMatch(JSON.stringify(ours), /remote|coins/i);
});

t.test('a verdict is shared, holds nothing that a player typed, and follows a changed survey', async (t) => {
  const verdict = verdictOn({ text: 'my own coins', slot: 1 }, SOFA);
  t.equal(verdictOn({ text: 'coin', slot: 1 }, SOFA), verdict);
  t.notMatch(JSON.stringify(verdict), /my own|remote/i);
  const revised = { ...SOFA, answers: SOFA.answers.toReversed() };
  t.match(verdictOn({ text: 'remote', slot: 1 }, revised).text, 'REMOTE CONTROL  +38');
});
