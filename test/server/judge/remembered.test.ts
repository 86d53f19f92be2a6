import t from 'tap';
import { judgeSurvey } from '../../../server/judge/judge.ts';
import { LONGEST_LINE, MOST_LINES, remembered } from '../../../server/judge/text/remembered.ts';

t.test('a short line is read once, until many others have been', async (t) => {
  const read = remembered((line) => ({ line }));
  const [first, long] = [read('dog'), 'a'.repeat(LONGEST_LINE + 1)];
  t.equal(read('dog'), first);
  t.not(read(long), read(long));
  for (let other = 0; other < MOST_LINES; other++) read(`cat ${other}`);
  t.not(read('dog'), first);
});

t.test('a guess that has been read is still judged by the board that it is made at', async (t) => {
  const boardOf = (...texts) => ({ question: 'Name one.', answers: texts.map((text) => ({ text, points: 10 })) });
  const boards = [boardOf('Lamp', 'Couch'), boardOf('Sofa', 'Bed'), boardOf('Giraffe')];
  const slots = () => boards.map((board) => judgeSurvey(board, 'um, my sofas').slot);
  t.strictSame([slots(), slots()].flat(), [1, 0, null, 1, 0, null]);
});
