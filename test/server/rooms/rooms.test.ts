import t from 'tap';
import { freshCode, freshKey, KEY_BITS, looksLikeKey } from '../../../server/rooms/codes.ts';
import { House } from '../house.ts';
import { withLocalFile } from '../snapshots/phases.ts';

const app = await House.install(t);
const ODD = 'feud pack=odd rounds=2 pace=fast';
const MINUTE = 60_000;

t.test('codes have no vowels and grow with the server; keys have 40 bits and fit 40 columns', async (t) => {
  t.match(
    freshCode(0, () => false),
    /^[^AEIOUY]{4}$/,
  );
  t.match(
    freshCode(5000, () => false),
    /^[^AEIOUY]{6}$/,
  );
  t.ok(KEY_BITS >= 40);
  t.ok(Array.from({ length: 500 }, freshKey).every((key) => looksLikeKey(key) && `  Rejoin key: ${key}`.length < 40));
});

t.test('two friends play a match, see who won, and play another', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.room(ODD, 'Ann', 'Raj');
  t.match(ann.heard(), 'Raj is here. Players: Ann, Raj.');
  t.equal(await raj.type('/start'), 'Only Ann can start the match.');
  await raj.type('loser does the dishes');
  t.equal(ann.heard(), '[Raj] loser does the dishes');

  t.match(await ann.type('/start'), 'Question 1 of 2');
  await ann.type('giraffe', 'pass');
  await raj.type('spinach', 'pass', 'pass');
  t.match(
    await ann.type('pass'),
    'Final scores\nAnn | 40\nRaj | 10\nAnn wins by 30!\nAll-time: Ann 1 win, Raj 0 wins.',
  );
  t.match(ann.prompt.text, '/again');

  await ann.type('/again', 'pass');
  await raj.type('pass', 'pass');
  const closing = await ann.type('pass');
  t.match(closing, "It's a tie between Ann and Raj!");
  t.match(
    closing,
    'Game night, after 2 games:\nAnn | 20 points\nRaj | 17 points\nChampion of the evening so far: Ann.',
  );
  t.match(await ann.type('/champion'), 'Champion of the evening: Ann!');
  t.same(house.logged, []);
});

t.test('a quick match starts a few seconds after a second player arrives, or when anyone says so', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj, zoe, kim] = await Promise.all(['Ann', 'Raj', 'Zoe', 'Kim'].map((name) => house.player(name)));
  t.match(await ann.type('/play feud'), '/bot plays you now');
  await house.wait(MINUTE);
  t.match(await raj.type('/play feud'), `Room ${ann.code}`);
  await house.wait(5000);
  t.match(ann.heard(), "It's time to play");
  t.equal(await raj.type('/pause'), 'Nobody can pause or resume in a public room.');

  await zoe.type('/play feud');
  t.not(zoe.code, ann.code);
  t.match(await kim.type('/rooms'), `${ann.code} | Family Feud | 2 | playing\n${zoe.code} | Family Feud | 1 | waiting`);
  t.match(await kim.type('/play feud', '/start'), "It's time to play");
});

t.test('someone alone in a quick match can have a bot at once', async (t) => {
  const house = await House.open(t, app);
  const ann = await house.player('Ann');
  t.match(await ann.type(`/play ${ODD}`, '/bot hard'), /Beep \(bot\) takes a seat, playing hard.*Question 1/s);
  await house.wait(2 * MINUTE);
  t.match(ann.heard(), /Final scores\nBeep \(bot\) \| [1-9]/);
});

t.test('a private code is never listed, and an invitation brings someone in', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.room(ODD, 'Ann');
  const raj = await house.player('Raj');
  t.notMatch(await raj.type('/rooms', '/who'), ann.code);
  await ann.type('/lock');
  t.match(await raj.type(ann.code), 'That room is locked');
  await ann.type('/invite raj');
  t.match(raj.heard(), `Ann invites you to play Family Feud.\n/join ${ann.code}`);
  t.match(await raj.type(`/join ${ann.code.toLowerCase()}`), `Room ${ann.code}`);
});

t.test('a spectator sees the question and the reveal, but no guess before it', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(ODD, 'Ann');
  const zoe = await house.player('Zoe');
  await ann.type('giraffe');
  const arrival = await zoe.type(`/watch ${ann.code}`, '/look', '/scores');
  t.match(arrival, 'Name odd thing');
  t.notMatch(arrival, /giraffe|Rejoin key|Ann \| 40/i);
  await zoe.type('go Ann');
  t.match(ann.heard(), '[Zoe] go Ann');
  await ann.type('pass');
  t.match(zoe.heard(), 'GIRAFFE | 40 | Ann');
});

t.test('a pause stops every clock, and any player can end it', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(ODD, 'Ann', 'Raj');
  await house.wait(8000);
  await raj.type('/pause');
  await house.wait(10 * MINUTE);
  t.match(ann.prompt.text, 'Paused');
  await ann.type('/resume');
  t.match(raj.prompt, { text: 'Guess 1 of 5', ms: 22_000 });
});

t.test('a held seat goes back to its key, and never to the name alone', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(ODD, 'Ann', 'Raj');
  const { key } = raj;
  await raj.type('giraffe');
  await raj.drop();
  t.match(ann.heard(), 'Raj was cut off.');

  const impostor = await house.player('raj');
  t.match(await impostor.type(`/join ${ann.code}`), "Raj's place there is being held");
  t.match(await impostor.type(`/watch ${ann.code}`), "Raj's place there is being held");

  const back = house.connect();
  t.match(await back.type(`/rejoin ${key.toUpperCase()}`), /Welcome, Raj.*GIRAFFE/s);
  t.match(back.prompt.text, 'Guess 2');
  t.ok(impostor.closed, 'the key takes the name back too');

  const again = house.connect();
  await again.type(key);
  t.ok(back.closed, 'and replaces a stale connection');
  t.match(await again.type('volcano'), '+20');
});

t.test("the owner's invitation gives a held seat back to someone who has lost the key", async (t) => {
  const house = await House.open(t, app);
  const [ann, raj, zoe] = await house.match(ODD, 'Ann', 'Raj', 'Zoe');
  await raj.type('giraffe');
  await raj.drop();
  const back = await house.player('Raj');
  await zoe.type('/invite Raj');
  t.match(await back.type(ann.code), 'being held');
  await ann.type('/invite Raj');
  t.match(await back.type(ann.code), 'GIRAFFE');
});

t.test('someone who leaves is not waited for, and can change their mind', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(ODD, 'Ann', 'Raj');
  await ann.type('pass');
  t.match(await raj.type('/new feud'), 'You are in a match');
  await raj.type('giraffe', '/leave');
  t.match(ann.heard(), 'Question 2 of 2');
  await raj.type(`/join ${ann.code}`);
  t.match(await raj.type('/scores'), 'Raj | 40');
});

t.test('a match with nobody connected pauses, and expires after 15 minutes', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(ODD, 'Ann');
  await house.wait(5000);
  await ann.drop();
  await house.wait(14 * MINUTE);
  const back = house.connect();
  await back.type(ann.key);
  t.match(back.prompt, { text: 'Guess 1 of 5', ms: 25_000 });

  await back.drop();
  await house.wait(15 * MINUTE);
  t.equal(house.directory.size, 0);
  t.match(await house.connect().type(ann.key), 'No seat is being held');
});

t.test('the owner’s role passes on when they leave, and while they are 20 seconds disconnected', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj, zoe] = await house.room(ODD, 'Ann', 'Raj', 'Zoe');
  await ann.drop();
  await house.wait(19_000);
  t.match(await raj.type('/lock'), 'Only Ann');
  await house.wait(1000);
  t.match(raj.heard(), 'Raj is in charge of the room now.');
  t.match(await raj.type('/kick Ann'), 'cannot be removed');

  const back = house.connect();
  t.match(await back.type(ann.key), 'Ann is in charge of the room now.');
  await back.type('/leave');
  await raj.type('/quit');
  t.match(await zoe.type('/start'), 'Question 1');
  await zoe.type('/leave');
  t.equal(house.directory.size, 0);
});

t.test('a kicked player’s key is void, and they cannot come back', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.match(ODD, 'Ann', 'Raj');
  await ann.type('pass');
  t.match(await ann.type('/kick raj'), /Raj was removed.*Question 2/s);
  t.match(raj.heard(), 'has removed you');
  t.match(await raj.type(`/rejoin ${raj.key}`), 'No seat is being held');
  t.match(await raj.type(ann.code), 'cannot go back');
});

t.test('chat can be muted by a player, or turned off for a room', async (t) => {
  const house = await House.open(t, app);
  const [ann, raj] = await house.room(ODD, 'Ann', 'Raj');
  await ann.type('/mute RAJ');
  await raj.type('hello');
  t.equal(ann.heard(), '');
  await ann.type('/game feud chat=off', '/game feud rounds=1');
  t.equal(await raj.type('hello'), 'Chat is off in this room.');
});

t.test('the owner can give a player extra time', async (t) => {
  const house = await House.open(t, app);
  const [ann, kit] = await house.room(ODD, 'Ann', 'Little Kit');
  t.match(await ann.type('/extra little kit 50'), 'from 1 to 10');
  await ann.type('/extra little kit 2', '/start');
  t.same([ann.prompt.ms, kit.prompt.ms], [30_000, 60_000]);
});

t.test('a host has no seat, sees who has answered, and alone gets the results', async (t) => {
  const house = await House.open(t, app);
  const [teacher, ann, raj] = await house.match('feud pack=odd rounds=1 pace=fast host=on', 'Ms Lee', 'Ann', 'Raj');
  await ann.type('=giraffe()', 'pass');
  t.match(teacher.heard(), 'Ann has answered; 1 to go.');
  t.match(await teacher.type('/look'), 'Done: Ann.\nWaiting for: Raj.');
  t.notMatch(await raj.type('pass'), /Ms Lee \||\/results\//);

  const [, code, token] = /quiz.test\/results\/(\w+)\/(\S+)/.exec(teacher.heard());
  t.match(await house.sheet(code, token), "'=giraffe()");
  t.equal(await house.sheet(code, 'x'.repeat(token.length)), null);
  await teacher.type('/leave');
  t.match(await ann.type('/results'), 'Only Ms Lee can download the results.');
});

t.test('in a crowd, arrivals and final scores do not grow with the room', async (t) => {
  const house = await House.open(t, app);
  const names = Array.from({ length: 80 }, (_, index) => `P${index}`);
  const guests = await house.match('feud pack=odd rounds=1 pace=fast', ...names);
  t.ok(guests[1].sent.length < 60);
  for (const guest of guests) guest.session.line('pass');
  await house.settled();
  const closing = guests[79].heard().split('Final scores')[1];
  t.match(closing, '...and 70 more.\nP79  0, in place 1');
  t.match(await guests[79].type('/who 4'), /P79 \| \nPage 4 of 4\.$/);
});

t.test('a fault in a game ends that match with an apology, and no other', async (t) => {
  const house = await House.open(t, app);
  const [ann] = await house.match(ODD, 'Ann');
  const [raj] = await house.match(ODD, 'Raj');
  const { games } = await import('../../../server/games/registry.ts');
  const [mode] = games[0].modes;
  const { line } = mode;
  mode.line = () => null.boom;
  t.match(await ann.type('giraffe'), 'Sorry: something went wrong');
  mode.line = line;
  t.match(house.logged, [{ msg: 'fault in a room', room: ann.code }]);
  t.match(await raj.type('giraffe'), '+40');
  t.match(await ann.type('/start'), 'Question 1');
});

t.test('after a restart a match goes on where it was, when its players return', async (t) => {
  const before = await House.open(t, app);
  const [ann, raj] = await before.match(ODD, 'Ann', 'Raj');
  await ann.type('giraffe');
  await before.wait(7000);
  await before.close();

  const house = await House.open(t, app, { keepRooms: true });
  await house.wait(5 * MINUTE);
  const [annBack, rajBack] = [house.connect(), house.connect()];
  t.match(await annBack.type(ann.key), 'GIRAFFE');
  await rajBack.type(raj.key);
  t.match(annBack.prompt, { text: 'Guess 2 of 5', ms: 23_000 });
  await annBack.type('pass');
  await rajBack.type('pass', 'pass');
  t.match(await annBack.type('pass'), 'Final scores\nAnn | 40\nRaj | 0');
});

t.test("the first release's entry for a match's latest moves is read, and then deleted", async (t) => {
  const before = await House.open(t, app);
  const [ann] = await before.match(ODD, 'Ann');
  const { code } = ann;
  const atTheStart = before.stateOf(code);
  await ann.type('volcano');
  const { ledger: _, ...position } = before.stateOf(code).play.match;
  await before.close();
  const entries = Object.entries({ [`room:${code}`]: atTheStart, [`position:${code}`]: position });
  withLocalFile(app.stateDir, (local) =>
    local.save({ checkpoints: entries.map(([name, value]) => [name, JSON.stringify(value)]) }),
  );

  const house = await House.open(t, app, { keepRooms: true });
  t.match(await house.connect().type(ann.key), 'VOLCANO');
  await house.wait(2000);
  t.equal(house.records.local.checkpoints.get(`position:${code}`), undefined);
});

t.test('a match that this release cannot read ends, and its room goes on', async (t) => {
  const before = await House.open(t, app);
  const [ann] = await before.match(ODD, 'Ann');
  await before.halt();
  const { local } = before.records;
  const room = JSON.parse(local.checkpoints.load().get(`room:${ann.code}`));
  room.play.match.version = 99;
  local.save({
    checkpoints: [
      [`room:${ann.code}`, JSON.stringify(room)],
      ['room:BRKN', '{"half":'],
    ],
  });
  await before.records.close();
  before.closed = true;

  const house = await House.open(t, app, { keepRooms: true });
  const back = house.connect();
  t.match(await back.type(ann.key, '/start'), 'Question 1 of 2');
  t.equal(house.directory.size, 1);
});
