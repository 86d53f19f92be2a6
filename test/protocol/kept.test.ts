import t from 'tap';
import { profileOf } from '../../protocol/terminal/render/profile.ts';
import { render } from '../../protocol/terminal/render/render.ts';
import { drawingOf, kept, MOST_DRAWINGS } from '../../protocol/wire/kept.ts';
import { text } from '../../protocol/wire/messages.ts';

function artist() {
  const drawn = [];
  const draw = (message, way) => {
    drawn.push(way);
    return `${message.text} ${way}`;
  };
  return { drawn, draw };
}

t.test('a kept message is drawn once in each way, and any other each time', async (t) => {
  const { drawn, draw } = artist();
  const [card, secret] = [kept(text('card')), text('secret')];
  const drawings = ['wide', 'narrow', 'wide'].map((way) => drawingOf(kept(card), way, draw));
  t.strictSame(drawings, ['card wide', 'card narrow', 'card wide']);
  t.strictSame(drawn.splice(0), ['wide', 'narrow']);
  for (let time = 0; time < 2; time++) t.equal(drawingOf(secret, 'wide', draw), 'secret wide');
  t.strictSame(drawn, ['wide', 'wide']);
});

t.test('a message keeps only its latest drawings', async (t) => {
  const { drawn, draw } = artist();
  const card = kept(text('card'));
  for (let width = 0; width <= MOST_DRAWINGS; width++) drawingOf(card, width, draw);
  drawn.length = 0;
  for (const width of [1, MOST_DRAWINGS, 0]) drawingOf(card, width, draw);
  t.strictSame(drawn, [0]);
});

t.test('every kind of terminal is shown a kept message as it would be any other', async (t) => {
  const cards = ['Name something that Zoë would lose in a café.', 'Survey says... COINS  +27'].map((words) =>
    kept(text(words, 'good')),
  );
  const profiles = [
    { width: 20, color: false, charset: 'ascii', reader: false },
    { width: 80, color: true, charset: 'unicode', reader: false },
    { width: 80, color: true, charset: 'unicode', reader: true },
  ].map(profileOf);
  for (const profile of [...profiles, ...profiles]) {
    for (const card of cards) t.equal(render(card, profile), render({ ...card }, profile));
  }
});
