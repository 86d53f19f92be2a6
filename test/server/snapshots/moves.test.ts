import t from 'tap';
import { scratchFolder } from '../buzzline.ts';
import { House } from '../house.ts';
import { withLocalFile } from './phases.ts';

const FEUD = 'feud pack=odd rounds=2 seconds=60 pace=fast';
const SWEEP_MS = 1500;
const app = await House.install(t);
const entriesOf = (house) => house.records.local.checkpoints.load();

/** A house on what the other has in its file at this moment. */
function afterCrash(t, house) {
  const stateDir = scratchFolder(t);
  withLocalFile(stateDir, (local) => local.save({ checkpoints: [...entriesOf(house)] }));
  return House.open(t, { stateDir }, { keepRooms: true });
}

t.test('between releases only moves are written, and after a crash they are played again in silence', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(FEUD, 'Ann', 'Raj');
  await house.wait(SWEEP_MS);
  const snapshot = entriesOf(house).get(`room:${ann.code}`);
  await ann.type('giraffe', 'teapot');
  await house.wait(400);
  await raj.type('volcano');
  await house.wait(SWEEP_MS);
  t.equal(entriesOf(house).get(`room:${ann.code}`), snapshot);
  t.equal(JSON.parse(entriesOf(house).get(`moves:${ann.code}`)).moves.length, 3);

  const next = await afterCrash(t, house);
  const [was, is] = [house, next].map((each) => each.stateOf(ann.code).play.match);
  t.same([is.game, is.ledger], [was.game, was.ledger]);
  const back = next.connect();
  t.equal((await back.type(ann.key)).split('GIRAFFE').length, 2, 'the view has it, and nothing says it again');
  t.has(back.prompt, { text: 'Guess 3 of 5' });
});

t.test('moves from before the latest snapshot are not played twice', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(FEUD, 'Ann', 'Raj');
  await house.wait(SWEEP_MS);
  await ann.type('teapot');
  await house.wait(SWEEP_MS);
  const { ledger } = house.stateOf(ann.code).play.match;
  t.match(entriesOf(house).get(`moves:${ann.code}`), 'teapot');
  const next = await afterCrash(t, house);
  t.same(next.stateOf(ann.code).play.match.ledger, ledger);
});

t.test('a room from a machine with another clock has the same time left', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(FEUD, 'Ann');
  await house.wait(10_000);
  const elsewhere = await House.open(t, { stateDir: scratchFolder(t) });
  await elsewhere.wait(3_600_000);
  const entries = house.directory.checkpoints.whole(ann.code).filter(([, value]) => value !== null);
  elsewhere.directory.adopt(new Map(entries), house.clock.now(), 2);
  elsewhere.directory.resume(() => false);
  const back = elsewhere.connect();
  await back.type(ann.key);
  t.has(back.prompt, { text: 'Guess 1 of 5', ms: 50_000 });
});
