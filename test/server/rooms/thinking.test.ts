// Bots that think in the worker, and what becomes of their jobs.
import t from 'tap';
import { Thinker } from '../../../server/match/thinker.ts';
import { eventually } from '../buzzline.ts';
import { House } from '../house.ts';

const app = await House.install(t);
const moduleOf = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

/** Ann has moved, and the bot's job is behind one that never ends. */
async function keptWaiting(t, options = '') {
  const house = await House.open(t, app);
  const [ann] = await house.match(`chess ${options}`.trim(), 'Ann');
  const { thinker } = house.directory.view(ann.code).services;
  thinker.think(moduleOf('await new Promise(() => {})'), '', () => {})();
  await ann.type('e4');
  t.equal(thinker.load, 1);
  return { house, ann, thinker };
}

t.test('a job is told how many wait behind it, and one that is cancelled is never run', async (t) => {
  const thinker = new Thinker();
  t.teardown(() => thinker.close());
  const echo = moduleOf('let runs = 0; export default (job, waiting) => [job, ++runs, waiting].join()');
  const heard = [];
  const cancels = [...'abcde'].map((job) => thinker.think(echo, job, ({ line }) => heard.push(line)));
  for (const at of [0, 2]) cancels[at]();
  await eventually('the last job', () => thinker.load === 0);
  t.same(heard, ['b,2,2', 'd,3,1', 'e,4,0']);
});

t.test('a job that kills the worker fails alone', async (t) => {
  const thinker = new Thinker();
  t.teardown(() => thinker.close());
  const ask = (code) => new Promise((resolve) => thinker.think(moduleOf(code), '', resolve));
  const fatal = 'await new Promise(() => setImmediate(() => { throw new Error("boom"); }))';
  t.same(await Promise.all([ask(fatal), ask('export default () => "e4"')]), [{ error: 'Error: boom' }, { line: 'e4' }]);
});

t.test('a job is cancelled once nobody wants it', async (t) => {
  const ways = {
    'a resignation': ({ ann }) => ann.type('resign'),
    'an offer': ({ ann }) => ann.type('takeback'),
    'a stop': ({ ann }) => ann.type('/stop'),
    'a room that closes': ({ ann }) => ann.type('/leave'),
    'a room that is evicted': ({ house, ann }) => house.directory.evict(ann.code),
  };
  for (const [way, abandon] of Object.entries(ways)) {
    const scene = await keptWaiting(t);
    await abandon(scene);
    t.equal(scene.thinker.load, 0, way);
    await scene.house.close();
  }
});

t.test('a bot is not charged for the queue, and keeps its place in it', async (t) => {
  const { house, ann } = await keptWaiting(t, 'clock=1+0 seconds=5');
  const { live } = house.directory.view(ann.code).programme;
  const [plan] = live.match.state.plans;
  const meant = plan.at - live.now;
  await house.wait(120_000);
  t.equal(live.match.state.plans[0], plan);
  t.equal(live.match.screen(0).players.b.ms, 60_000 - meant);
  live.step({ type: 'thought', seat: plan.seat, job: plan.job, line: 'e5' });
  t.match(live.match.state.game, { sheet: { moves: ['e4', 'e5'] }, clocks: { b: { spent: meant } } });
  await ann.type('/look');
  await house.wait(5000);
  t.match(ann.heard(), 'on time', "a person's clock runs as ever");
});
