// Who may use a name: keys, tokens and passwords; and what a player can do about another.
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { House } from '../house.ts';

const app = await House.install(t);
const ONE = 'feud pack=odd rounds=1 pace=fast';
const protect = (guest, password = 'open sesame') => guest.type('/password', password, password);

/** A browser that has been away long enough to let go of its name. */
async function leftInAPocket(house, guest) {
  await guest.drop();
  await house.wait(6000);
  return { token: guest.session.state.token, key: guest.key, name: guest.session.name };
}

t.test('a key or a token from before a name was protected does not open it', async (t) => {
  const house = await House.open(t, app);
  const earlier = await house.browser({ name: 'Robin' });
  await earlier.type(`/new ${ONE}`, '/start');
  const identity = await leftInAPocket(house, earlier);
  const owner = await house.player('Robin');
  await protect(owner);

  t.match(await house.connect().type(identity.key), 'older than the password');
  const woken = await house.browser(identity);
  t.match([woken.session.name, woken.prompt], ['', { text: 'Password:' }]);
  t.equal(owner.closed, false);
  t.match(await owner.type(`/join ${(await house.directory.find(identity.key)).code}`), 'being held');
});

t.test(
  "a pupil who protects the absent teacher's name gets nothing, and the teacher's key still leads to the room",
  async (t) => {
    const house = await House.open(t, app);
    const [teacher, ann] = await house.match(`${ONE} host=on`, 'Mr Day', 'Ann');
    const { code } = teacher;
    await teacher.drop();
    const pupil = await house.player('Mr Day');
    await protect(pupil);
    t.match(await pupil.type(code), 'being held');
    const back = house.connect();
    await back.type(teacher.key, 'Mr Day 2');
    t.match(ann.heard(), 'Mr Day is now called Mr Day 2.');
    t.match(await back.type('/pause'), 'has paused');
  },
);

t.test('protecting a name in a room replaces the key', async (t) => {
  const house = await House.open(t, app);
  const [sam] = await house.room(ONE, 'Sam');
  const old = sam.key;
  t.match(await protect(sam), 'Rejoin key: ');
  t.match(await house.connect().type(old), 'No seat is being held');
  t.match(await house.connect().type(sam.key), 'Welcome, Sam');
});

t.test('a new password takes the old one, and ends the other sessions', async (t) => {
  const house = await House.open(t, app);
  const school = await house.browser({ name: 'Pat' });
  await protect(school);
  const identity = await leftInAPocket(house, school);
  const resumed = await house.browser(identity);
  await resumed.type('/password');
  t.equal(resumed.prompt.text, 'Current password:');
  t.match(await resumed.type('hijacked'), 'not the password');
  await leftInAPocket(house, resumed);

  const home = house.connect();
  await home.type('Pat', 'open sesame', '/password', 'open sesame', 'new secret', 'new secret');
  t.equal((await house.browser(identity)).prompt.text, 'Password:');
  t.equal(home.closed, false);
});

t.test(
  '/signout ends the sessions and voids the keys of a protected name, and only its own of any other',
  async (t) => {
    const house = await House.open(t, app);
    const school = await house.browser({ name: 'Lou' });
    await protect(school);
    await school.type(`/new ${ONE}`, '/start');
    const identity = await leftInAPocket(house, school);
    const home = house.connect();
    t.match(await home.type('Lou', 'open sesame', '/signout'), 'signed out everywhere');
    t.ok(home.sent.some(({ signedOut }) => signedOut));
    t.equal((await house.browser(identity)).prompt.text, 'Password:');

    const [teacher] = await house.match(`${ONE} host=on`, 'Ms Lee', 'Ann');
    await teacher.drop();
    await (await house.player('Ms Lee')).type('/signout');
    t.match(await house.connect().type(teacher.key), 'Welcome, Ms Lee');
  },
);

t.test('any recent key keeps the standings, also after a restart, and a browser need not be asked', async (t) => {
  const before = await House.open(t, app);
  const keys = { Ivy: [], Max: [] };
  for (const name of ['Ivy', 'Ivy', 'Max']) {
    const [player] = await before.match(ONE, name);
    keys[name].push(player.key);
    await player.type('giraffe', 'pass', '/quit');
  }
  await before.close();
  await sleep(2);

  const house = await House.open(t, app, { keepRooms: true });
  const ivy = await house.player('Ivy');
  t.match(await ivy.type('/password', keys.Ivy[0], 'secret one', 'secret one', '/stats'), 'Family Feud | 2 |');
  const max = await house.browser({ name: 'Max', pastKeys: keys.Max });
  t.match(await max.type('/password', 'secret two', 'secret two', '/stats'), 'Family Feud | 1 |');
});

t.test('a look-alike of a protected name is refused', async (t) => {
  const house = await House.open(t, app);
  await protect(await house.player('Eve Li'));
  for (const name of ['\u0415ve Li', 'Eve Li\ufe0f', 'EVE LI\u200d'])
    t.match(await house.connect().type(name), 'looks too much like');
  t.match(await house.connect().type('Eva Li'), 'Welcome');
});

t.test('/forget takes the password, and then the name is gone from the records and the rooms', async (t) => {
  const house = await House.open(t, app);
  const [una, vic] = await house.match(ONE, 'Una', 'Vic');
  await una.type('giraffe', 'pass');
  await vic.type('spinach', 'pass');
  t.match(await una.type('/forget'), 'Protect it with /password first');
  await protect(una);
  t.match(await una.type('/forget', 'wrong one'), 'not the password');
  t.match(await una.type('open sesame'), 'has forgotten Una');
  t.ok(una.closed);
  t.notMatch(await vic.type('/scores', '/top feud'), 'Una');
  t.match(await vic.type('/stats'), 'Family Feud | 1 | 0 | 10');
  t.match(await house.connect().type('Una', '/stats'), /Welcome, Una.*no finished match/s);
});

t.test('/mute finds a player by a first name, and says so if it finds nobody', async (t) => {
  const house = await House.open(t, app);
  const [ann, wil] = await house.room(ONE, 'Ann', 'Wilhelmina Fitz', 'Jo Ash', 'Jo Birch');
  t.match(await ann.type('/mute wilhelmina'), 'Wilhelmina Fitz is muted');
  await wil.type('hello');
  t.equal(ann.heard(), '');
  t.match(await ann.type('/mute Jo'), 'could be Jo Ash and Jo Birch');
  t.match(await ann.type('/mute Wilma'), 'Nobody here is called "Wilma"');
  t.match(await ann.type('/unmute Wilhelmina'), 'hear Wilhelmina Fitz again');
  t.match(await ann.type('/unmute Wilhelmina'), 'have not muted');
});

t.test('/report stores what the reporter saw from that player, even once they have gone', async (t) => {
  const house = await House.open(t, app);
  const [ann, troll, zoe] = await house.strangers(ONE, 'Ann', 'Big Troll', 'Zoe');
  await zoe.type('hello');
  await troll.type('you smell', '/start', 'Ann is a toad', 'pass');
  for (const guest of [zoe, ann]) await guest.type('pass');
  await troll.type('/quit');
  t.match(await ann.type('/report Big Troll was nasty'), 'with the last 2 lines');
  t.match(house.reports, [
    {
      reporter: 'Ann',
      player: 'Big Troll',
      room: ann.code,
      why: 'was nasty',
      lines: ['[Big Troll] you smell', 'Big Troll also said: Ann is a toad'],
    },
  ]);
  t.match(await ann.type('/report Nobody at all'), 'Nobody here is called');
  t.match(await ann.type(...Array(5).fill('/report Zoe')), 'a lot of reports');
});

t.test("/forget by someone who has only just taken a name spares its earlier holder's room and results", async (t) => {
  const house = await House.open(t, app);
  const [gran] = await house.match(ONE, 'Gran');
  await gran.type('giraffe', 'pass', `/new ${ONE} host=on`);
  await gran.drop();
  await sleep(2);
  const impostor = await house.player('Gran');
  t.match(await impostor.type('/password', 'new', 'hunter22', 'hunter22', '/forget', 'hunter22'), 'has forgotten');
  t.match(await house.connect().type(gran.key), 'Welcome, Gran');
  const { room, roomOpenedAt } = house.results[0];
  t.match(await readAll(await house.records.spreadsheet(room, roomOpenedAt)), /Gran.*giraffe/);
});

t.test(
  "a browser's remembered key finds the seat of a typed name, but does not stand in for its password",
  async (t) => {
    const house = await House.open(t, app);
    for (const [name, wanted] of [
      ['Ned', 'Guess 1 of 5'],
      ['Roy', 'Password:'],
    ]) {
      const first = await house.browser({ name });
      if (name === 'Roy') await protect(first);
      await first.type(`/new ${ONE}`, '/start');
      const room = first.code;
      const { key } = await leftInAPocket(house, first);
      t.equal((await house.browser({ name, room, pastKeys: [key] })).prompt.text, wanted);
    }
  },
);
