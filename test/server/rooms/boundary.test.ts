// What must hold however long an envelope takes.
import t from 'tap';
import { firstIdOn, nodeOf } from '../../../server/rooms/boundary.ts';
import { House } from '../house.ts';

const app = await House.install(t);
const ODD = 'feud pack=odd rounds=1 pace=fast';

t.test("a session's id names its process", async (t) => {
  const house = await House.open(t, app);
  const node = house.core.cluster?.status().node ?? 7;
  house.registry.nextId = firstIdOn(node);
  const guests = await house.match(ODD, 'Ann', 'Raj');
  t.same(
    house.stateOf(guests[0].code).members.map(({ session }) => nodeOf(session)),
    [node, node],
  );
  t.equal(nodeOf(1), 0, "and the first release's ids are those of a lone server");
});

t.test('someone who is cut off while being let in is not left in the room', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.room(ODD, 'Ann');
  const raj = await house.player('Raj');
  raj.session.line(`/join ${ann.code}`);
  await raj.drop();
  t.match(await ann.type('/who'), 'Raj | cut off');
});

t.test('lines typed ahead of an entry, and of a leaving, each go where the player then is', async (t) => {
  const house = await House.open(t, app);
  const [[ann], [zoe]] = [await house.room(ODD, 'Ann'), await house.room(ODD, 'Zoe')];
  const raj = house.connect();
  for (const line of ['Raj', ann.code, 'one', `/join ${zoe.code}`, 'two', '/leave', ann.code, 'three'])
    raj.session.line(line);
  await house.settled();
  t.same(
    [ann, zoe].map((guest) => guest.heard().match(/\[Raj\] \w+/g)),
    [['[Raj] one', '[Raj] three'], ['[Raj] two']],
  );
  t.equal(raj.code, ann.code);
});

t.test('the buzzer waits for a slow link whose player has typed nothing', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.room('feud mode=tv pack=odd pace=fast', 'Ann', 'Raj');
  raj.lag = 200;
  raj.session.measured();
  await ann.type('/start', '');
  await house.wait(150);
  t.match(await raj.type(''), 'Raj buzzed');
});

t.test('chat is counted before it is sent, and a move is not chat', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.room(`${ODD} guesses=20`, 'Ann');
  t.match(await ann.type(...Array(11).fill('hello')), /^(\[Ann\] hello\n){10}That is a lot of chat/);
  t.match(await ann.type('/start', 'giraffe'), '+40');
});
