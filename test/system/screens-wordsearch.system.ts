import t from 'tap';
import { Studio } from './studio.ts';

// biome-ignore format: a list of words
const WORDS = [
  'otter', 'giraffe', 'trombone', 'volcano', 'spinach', 'lantern', 'compass', 'blanket', 'dolphin', 'pumpkin',
  'harbour', 'whistle', 'meadow', 'chimney', 'biscuit', 'penguin', 'rainbow', 'tractor', 'umbrella', 'kingfisher',
];
const HINTS = [
  'Playful river swimmer with thick fur',
  'Largest kind of deer',
  'It gallops and neighs',
  'A light to carry on a dark night',
];
const words = WORDS.map((word, at) => ({ word, hint: HINTS[at % HINTS.length], level: 'hard' }));
const studio = await Studio.open(t, { name: 'things', title: 'Things', words });

const MARKS = ['grid', 'clues', 'scores'];
const cell = (tab, at) => tab.page.locator('.search-field button').nth(at);
const endsOf = (show, entry) => [0, -1].map((end) => show.state.entries[entry].cells.at(end));

async function centres(tab, cells) {
  const boxes = await Promise.all(cells.map((at) => cell(tab, at).boundingBox()));
  return boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
}

/** A way to send touches. With no `timestamp`, one happens as it is sent. */
async function touchscreen(tab) {
  const chromium = await tab.page.context().newCDPSession(tab.page);
  return (type, point, timestamp) =>
    chromium.send('Input.dispatchTouchEvent', { type, touchPoints: point ? [point] : [], timestamp });
}

/** The finger lands a little wide of the last letter, as fingers do. It is lifted by the function that is returned. */
async function dragFinger(tab, cells) {
  const [from, to] = await centres(tab, cells);
  const touch = await touchscreen(tab);
  await touch('touchStart', from);
  await touch('touchMove', { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch('touchMove', { x: to.x + 5, y: to.y - 5 });
  return () => touch('touchEnd');
}

/** A stroke that gathers speed. The times of its touches are given, so that it is as quick on any machine. */
async function flickFinger(tab, cells) {
  const [from, to] = await centres(tab, cells);
  const touch = await touchscreen(tab);
  const steps = 12;
  const now = Date.now() / 1000;
  const timeOf = (step) => now + (step - steps) * 0.008;
  await touch('touchStart', from, timeOf(0));
  for (let step = 1; step <= steps; step++) {
    const along = (step / steps) ** 2;
    const point = { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along };
    await touch('touchMove', point, timeOf(step));
  }
  await touch('touchEnd', null, timeOf(steps));
}

function claim(show, seat, entry) {
  const { size } = show.state.field;
  const names = endsOf(show, entry).map((at) => `${'abcdefghijklmno'[at % size]}${Math.floor(at / size) + 1}`);
  return show.players[seat].type(names.join(' '));
}

t.test('words are claimed by finger, mouse, taps and keys', async (t) => {
  const show = await studio.match(t, 'wordsearch pack=things rounds=2', 2);
  const { phone, laptop, tv } = show;
  await show.settled();
  const lift = await dragFinger(phone, endsOf(show, 0));
  const spelt = show.deal.words[show.state.entries[0].word].word.toUpperCase();
  await phone.page.locator('output', { hasText: spelt }).waitFor();
  await lift();
  await tv.see('1 of 8 found');
  await tv.see(spelt);

  for (const end of endsOf(show, 1)) await cell(phone, end).tap();
  await tv.see('2 of 8 found');

  const [from, to] = await centres(laptop, endsOf(show, 2).reverse());
  await laptop.page.mouse.move(from.x, from.y);
  await laptop.page.mouse.down();
  await laptop.page.mouse.move(to.x, to.y, { steps: 3 });
  await laptop.page.mouse.up();
  await tv.see('3 of 8 found');
  t.equal(await laptop.page.locator('[aria-pressed="true"]').count(), 0, 'the end of a drag is not a tap');

  const { cells } = show.state.entries[3];
  await cell(laptop, cells[0]).press('Enter');
  for (const _ of cells.slice(1))
    await laptop.page.keyboard.press(cells[1] - cells[0] === 1 ? 'ArrowRight' : 'ArrowDown');
  await laptop.page.keyboard.press('Enter');
  await tv.see('4 of 8 found');
  t.same(
    show.state.entries.slice(0, 4).map(({ finder }) => finder),
    [0, 0, 1, 1],
  );
  await show.check('searching', MARKS);

  for (const end of [0, 1]) await cell(phone, end).tap();
  await phone.page.getByText('None of the words runs from a1 to b1').waitFor({ state: 'attached' });
  await phone.tap('Give up');
  await show.players[1].type('pass');
  await tv.see('missed');
  await show.check('reviewing', MARKS);
  await phone.tap('Ready');
  await show.players[1].type('');
  await tv.see('Grid 2');
});

t.test('the tap after a flick counts', async (t) => {
  const show = await studio.match(t, 'wordsearch pack=things', 1);
  const { phone, tv } = show;
  await show.settled();
  for (const entry of [0, 2, 4]) {
    await flickFinger(phone, endsOf(show, entry));
    await tv.see(`${entry + 1} of 8 found`);
    for (const end of endsOf(show, entry + 1)) await cell(phone, end).tap();
    await tv.see(`${entry + 2} of 8 found`);
  }
  t.same(
    show.state.entries.map(({ finder }) => finder),
    [0, 0, 0, 0, 0, 0, null, null],
  );
});

for (const [players, count] of [
  [12, 12],
  [30, 20],
]) {
  t.test(`${players} players see every one of ${count} clues`, async (t) => {
    const show = await studio.match(t, `wordsearch pack=things level=hard words=${count}`, players);
    await show.check(`${count} clues`, MARKS, { axe: false });
    const slanted = show.state.entries.findIndex(
      ({ cells }) => ![1, show.state.field.size].includes(Math.abs(cells[1] - cells[0])),
    );
    await (await dragFinger(show.phone, endsOf(show, Math.max(slanted, 0))))();
    await show.tv.see('1 of');
    for (let entry = 0; entry < count - 3; entry++) await claim(show, entry % players, entry);
    for (const { session } of show.players) session.line('pass');
    await show.tv.see('missed');
    await show.check(`${count} clues reviewing`, MARKS, { axe: false });
  });
}
