// No room slows another. Work that takes time is made by moving the fake clock from inside it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { MOST_WAITING } from '../../../server/rooms/room.ts';
import { SHARE_MS, Turns } from '../../../server/rooms/turns.ts';
import { House } from '../house.ts';

const app = await House.install(t);
const ODD = 'feud pack=odd rounds=1 pace=fast';
const names = (count) => Array.from({ length: count }, (_, at) => `Guest${at}`);
const spend = (clock, ms) => clock.resumeFrom(clock.now() + ms);

/** The room uses up this turn, and has work waiting for so many more. */
function hog({ house, code }, turns = 0) {
  const lane = house.directory.view(code).services.clock;
  for (let turn = 0; turn <= turns; turn++) lane.take(() => spend(house.clock, SHARE_MS));
}

function send({ house, code, session }, event, roundTrip = 0) {
  const request = typeof event === 'string' ? { type: 'line', text: event } : event;
  house.directory.send({ code, session: session.id, event: request, roundTrip });
}

function arrival({ session }) {
  return { session: session.id, name: session.name, role: 'player', screens: false, proven: false, key: null };
}

async function caughtUp({ house }, code) {
  await house.directory.caughtUp(code);
  await house.settled();
}

function lanes(count) {
  let now = 0;
  const clock = { now: () => now, resumeFrom: (time) => (now = time) };
  const faults = [];
  const turns = new Turns(clock, { error: ({ room }) => faults.push(room) });
  return { clock, faults, lanes: names(count).map((name) => turns.laneFor(name)) };
}

t.test('a room that has had its share waits, in order, and another does not', async (t) => {
  const house = await House.open(t, app);
  const [[ann], [zoe]] = [await house.match('hangman', 'Ann'), await house.match('hangman', 'Zoe')];
  const guesses = ({ code }) =>
    house.directory.view(code).programme.live.match.state.game.heat.boards[0].letters.join('');
  hog(ann, 3);
  for (const line of 'zq') send(ann, line);
  send(zoe, 'x');
  t.same([ann, zoe].map(guesses), ['', 'x']);
  await nextTurn();
  t.equal(guesses(ann), '', 'one share in each turn');
  await caughtUp(ann, ann.code);
  t.equal(guesses(ann), 'zq');
});

t.test("a command that is typed ahead does not overtake a busy room's reply", async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(ODD, 'Ann');
  hog(ann, 3);
  ann.session.line('giraffe');
  t.match(await ann.type('/quit'), /GIRAFFE.*Goodbye/s);
});

t.test('many busy rooms have a share of one turn between them, and go round', async (t) => {
  const { clock, lanes: three } = lanes(3);
  const served = [];
  for (const [room, lane] of three.entries())
    for (let job = 0; job < 3; job++) lane.take(() => served.push(room) && spend(clock, SHARE_MS));
  await nextTurn();
  t.same(served.splice(0), [0, 1, 2, 0, 1, 2], 'as long as the turn before took');
  for (const room of [0, 1, 2]) {
    await nextTurn();
    t.same(served.splice(0), [room]);
  }
});

t.test('a fault in work that waited is logged, and the rest is done', async (t) => {
  const {
    clock,
    faults,
    lanes: [lane],
  } = lanes(1);
  lane.take(() => spend(clock, SHARE_MS));
  lane.take(() => JSON.parse('{'));
  await new Promise((resolve) => lane.take(resolve));
  t.same(faults, ['Guest0']);
});

t.test('an answer that came in time counts, though its question closes while it waits', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(`${ODD} seconds=10`, 'Ann', 'Raj');
  hog(ann, 3);
  send(raj, { type: 'who', page: 1 });
  send(ann, 'giraffe');
  house.clock.advance(11_000);
  send(raj, 'volcano');
  await caughtUp(ann, ann.code);
  t.match(ann.heard(), '+40');
  t.notMatch(raj.heard(), '+20');
});

t.test('a buzz counts from when it came, however long it waits', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match('feud mode=tv pack=odd pace=fast', 'Ann', 'Raj');
  hog(ann);
  send(raj, null, 100);
  send(ann, '');
  hog(ann, 100);
  house.clock.advance(20);
  send(raj, '', 100);
  house.clock.advance(200);
  await caughtUp(ann, ann.code);
  await house.wait(1);
  t.match(ann.heard(), 'Raj buzzed, 0.08s ahead of you.');
});

t.test('coming in does not overtake leaving', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.room(ODD, 'Ann', 'Raj');
  ann.heard();
  hog(ann, 3);
  send(raj, { type: 'leave' });
  t.equal(await house.directory.enter(arrival(raj), ann.code), 'entered');
  await house.settled();
  t.match(ann.heard(), /Raj has left.*Raj is here/s);
});

t.test('nobody is left waiting on a room that has gone', async (t) => {
  const house = await House.open(t, app);
  const [[ann], raj] = [await house.room(ODD, 'Ann'), await house.player('Raj')];
  hog(ann, 3);
  const waits = [house.directory.enter(arrival(raj), ann.code), house.directory.caughtUp(ann.code)];
  house.directory.evict(ann.code);
  t.same(await Promise.all(waits), ['no such room', undefined]);
});

t.test('a quick match that is behind still takes no more than eight', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.strangers('feud', 'Ann');
  const guests = [];
  for (const name of names(10)) guests.push(await house.player(name));
  hog(ann, 3);
  await Promise.all(guests.map((guest) => house.directory.open(arrival(guest), 'feud', true)));
  t.same(
    house.directory.views().map(({ members }) => members.all.length),
    [8, 3],
  );
});

t.test('what is waiting at a stop is played, and saved', async (t) => {
  const before = await House.open(t, app);
  const [ann] = await before.match(ODD, 'Ann');
  hog(ann, 100);
  send(ann, 'giraffe');
  await before.close();
  const house = await House.open(t, app, { keepRooms: true });
  t.match(await house.connect().type(ann.key), 'GIRAFFE');
});

t.test('a room that is too far behind says so, but hears its owner and anyone who leaves', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.room(ODD, 'Ann', 'Raj');
  hog(ann);
  for (let each = 0; each < MOST_WAITING; each++) send(raj, null);
  send(raj, 'hello');
  send(ann, 'quiet please');
  send(raj, { type: 'leave' });
  await caughtUp(ann, ann.code);
  t.match(raj.heard(), 'This room is too busy, so that went to nobody.');
  t.match(ann.heard(), /(?<!hello\n)\[Ann\] quiet please\nRaj has left/);
});

t.test("a crowd's screens are drawn a share at a time, and all come", async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.room('hangman', 'Ann');
  const pages = [];
  for (const name of names(45)) pages.push(await house.browser({ screens: true, name, room: ann.code }));
  await ann.type('/start');
  const { audience, services } = house.directory.view(ann.code);
  const draw = audience.draw.bind(audience);
  let drawn = 0;
  audience.draw = (...given) => {
    drawn++;
    spend(house.clock, 1);
    draw(...given);
  };
  send(ann, { type: 'pause' });
  t.equal(drawn, SHARE_MS);
  await nextTurn();
  t.equal(drawn, 2 * SHARE_MS);
  while (services.clock.isBehind) await nextTurn();
  await house.settled();
  for (const page of [pages[0], pages.at(-1)]) {
    t.equal(page.sent.findLast(({ type }) => type === 'screen').hold.reason, 'pause');
    t.match(page.prompt.text, 'Paused');
  }

  await ann.type('/resume');
  while (services.clock.isBehind) await nextTurn();
  drawn = 0;
  hog(ann);
  for (const letter of 'zqx') send(pages[0], letter);
  await caughtUp(ann, ann.code);
  t.equal(drawn, 1, 'a room that is behind draws once for several moves');
});

t.test('50 people can chat as much as each may', async (t) => {
  const house = await House.open(t, app);
  const guests = await house.room(ODD, ...names(50));
  guests[0].heard();
  for (let line = 0; line < 13; line++) {
    if (line >= 10) await house.wait(1000);
    for (const { session } of guests) session.line('hello');
  }
  await house.settled();
  t.equal(guests[0].heard().match(/hello/g).length, 50 * 13);
});

t.test("a crowd's chat is held back, its senders are told, and the host is heard", async (t) => {
  const house = await House.open(t, app);
  const [host, ...guests] = await house.room('quiz host=on', 'Host', ...names(99));
  const last = guests.at(-1);
  host.heard();
  for (let line = 0; line < 3; line++) for (const { session } of guests) session.line('hello');
  await house.settled();
  t.equal(host.heard().match(/hello/g).length, 250);
  t.equal(
    await last.type('anyone?'),
    'A lot of people are chatting, so that line was not sent. Try again in a moment.',
  );
  t.equal(await host.type('quiet please'), '[Host] quiet please');
  t.match(last.heard(), '[Host] quiet please');
  await house.wait(40);
  t.equal(await last.type('sorry'), '[Guest98] sorry');
});
