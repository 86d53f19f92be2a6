// Every cell of the table of powers, tried by every kind of member, and what follows from using a power.
import t from 'tap';
import { POWERS, roomKinds } from '../../../server/rooms/powers.ts';
import { House } from '../house.ts';

const app = await House.install(t);
const ODD = 'feud pack=odd rounds=2 pace=fast';
const MINUTE = 60_000;
const open = (t) => House.open(t, app, { maxLinesPerSecond: 0, maxPerAddress: 0 });

/** Who, of the room's first member, another player and a spectator, each holder stands for. */
function holdersAmong(holder, kind) {
  const players = kind === 'hosted' ? ['player'] : ['first', 'player'];
  const first = ['first'];
  const anyone = ['first', 'player', 'spectator'];
  return { anyone, player: players, majority: players, owner: first, host: first, nobody: [] }[holder];
}

/** How to use each power, and the sign that it has worked. `prepare` sets the scene. */
const TRIALS = {
  start: { line: '/start', sign: 'Question 1' },
  game: { line: '/game hangman', sign: 'Next up: Hangman' },
  bot: { line: '/bot', sign: 'takes a seat' },
  team: { line: '/team 1', sign: 'is playing for', words: 'feud mode=tv' },
  extra: { line: '/extra Kim 2', sign: 'times as long' },
  invite: { line: '/invite Out', sign: 'Out is invited' },
  lock: { line: '/lock', sign: 'room is locked' },
  kick: { line: '/kick Kim', sign: /Kim was removed|votes to remove Kim/ },
  readmit: {
    line: '/invite Kim',
    prepare: async ({ first, player }) => (await first.type('/kick Kim')) + (await player.type('/kick Kim')),
    after: ({ kim, first }) => kim.type(`/join ${first.code}`),
    sign: 'Rejoin key',
  },
  reseat: {
    line: '/invite Kim',
    async prepare(cast, house) {
      await cast.kim.drop();
      cast.kim = await house.player('Kim');
    },
    after: ({ kim, first }) => kim.type(`/join ${first.code}`),
    // Between matches there is no seat to lose, so the same name simply comes in anew.
    heard: ({ first }) => first.heard(),
    sign: 'Kim is back',
  },
  pause: { line: '/pause', sign: 'has paused' },
  stop: { line: '/stop', sign: 'has stopped' },
  appeal: { line: '/appeal', sign: 'Appeals are heard once' },
  next: { line: '/next', sign: 'Question 2' },
  mark: { line: '/marks', sign: 'No question has been marked yet' },
  champion: { line: '/champion', sign: 'Play a match first' },
  results: { line: '/results', sign: '/results/' },
};

async function works(house, trial, kind, inMatch, who) {
  const words = trial.words ?? ODD;
  const names = ['Ann', 'Raj', 'Kim'];
  const [first, player, kim] = await (kind === 'public'
    ? house.strangers(words, ...names)
    : house.room(`${words} host=${kind === 'hosted' ? 'on' : 'off'}`, ...names));
  const [spectator, out] = [await house.player('Zoe'), await house.player('Out')];
  await spectator.type(`/watch ${first.code}`);
  if (inMatch) await first.type('/start');
  const cast = { first, player, kim, spectator, out };
  await trial.prepare?.(cast, house);
  const reply = await cast[who].type(trial.line);
  const outcome = (await trial.after?.(cast)) ?? reply;
  const seen = trial.heard?.(cast) ?? outcome;
  for (const { session } of Object.values(cast)) session.end('leave');
  return seen.match(trial.sign) !== null;
}

t.test('each power is held by whom the table says, and by nobody else', async (t) => {
  const house = await open(t);
  for (const [power, row] of Object.entries(POWERS)) {
    const [found, wanted] = [{}, {}];
    for (const kind of roomKinds) {
      for (const inMatch of [false, true]) {
        const cell = `${kind}, ${inMatch ? 'in a match' : 'between matches'}`;
        wanted[cell] = holdersAmong(row[kind][Number(inMatch)], kind);
        found[cell] = [];
        for (const who of ['first', 'player', 'spectator']) {
          if (await works(house, TRIALS[power], kind, inMatch, who)) found[cell].push(who);
        }
      }
    }
    t.same(found, wanted, power);
  }
  t.same(house.logged, []);
});

t.test('a page offers, and the help lists, only what its player may do', async (t) => {
  const house = await open(t);
  const [teacher] = await house.room(`${ODD} host=on`, 'Ms Lee');
  const pupil = await house.browser({ name: 'Ann', room: teacher.code });
  await teacher.type('/start');
  const actions = pupil.sent.findLast(({ type }) => type === 'place').actions.map(({ send }) => send.trim());
  t.same(actions, ['/rules', '/scores', '/who', '/mute', '/report', '/leave']);
  t.notMatch(await pupil.type('/help'), '/pause');
  t.match(await teacher.type('/help'), '/pause');
  t.match(await pupil.type('/help pause'), /public room: nobody.*hosted room: the host, in a match/s);
});

t.test('in a public room it takes a majority of the others, at least two, to remove someone', async (t) => {
  const house = await open(t);
  const [ann, raj] = await house.strangers('chess', 'Ann', 'Raj');
  await ann.type('/start');
  t.match(await ann.type('/kick Raj'), 'it takes 2 players');
  t.ok(raj.code);

  const [one, two, three, four, troll] = await house.strangers(ODD, 'One', 'Two', 'Three', 'Four', 'Troll');
  await one.type('/start');
  t.match(await one.type('/kick Troll'), 'takes 2 more');
  t.match(await one.type('/kick Troll'), 'voted already');
  t.match(await two.type('/kick Troll'), 'takes 1 more');
  t.match(await three.type('/kick Troll'), /Troll was removed.*now unranked/s);
  t.match(troll.heard(), 'The other players have removed you.');
  t.match(await four.type('/game feud host=on'), 'Only One');
});

t.test('a chess owner gains nothing by removing the opponent, and resigns by stopping', async (t) => {
  const house = await open(t);
  const [ann] = await house.match('chess', 'Ann', 'Raj');
  await ann.type('e4', '/kick Raj');
  const [kim] = await house.match('chess rounds=3', 'Kim', 'Lou');
  t.match(await kim.type('/stop'), 'Lou wins by resignation');
  t.match(house.results, [
    { ranked: false, players: { length: 1 } },
    {
      ranked: true,
      players: [
        { name: 'Lou', won: true },
        { name: 'Kim', won: false },
      ],
    },
  ]);
});

t.test('a draw is no win, in the record or on the screen', async (t) => {
  const house = await open(t);
  const [ann, raj] = await house.match('chess', 'Drew', 'Drusilla');
  await ann.type('draw');
  t.match(await raj.type('accept'), /A draw by agreement.\nAll-time: Drew 0 wins, Drusilla 0 wins/);
  t.match(await ann.type('/stats'), 'Chess | 1 | 0');
});

t.test('leaving is losing, also against a bot, and a leaver cannot win', async (t) => {
  const house = await open(t);
  for (const words of ['chess', 'feud pack=odd']) {
    const [ann] = await house.room(words, 'Ann');
    await ann.type('/bot', '/start', '/quit');
    t.match(
      house.results.at(-1).players.find(({ bot }) => !bot),
      { name: 'Ann', won: false },
      words,
    );
  }
  t.equal(house.results.length, 2);

  const [ann, raj] = await house.match(ODD, 'Ann', 'Raj');
  await ann.type('giraffe', '/leave');
  t.match(await raj.type('spinach', 'pass', 'pass'), 'Final scores\nRaj | 10\nAnn | 40\nRaj wins!');
});

t.test('nobody wins at blackjack by never betting', async (t) => {
  const house = await open(t);
  for (let match = 0; match < 12; match++) {
    const [ann, raj, zoe] = await house.match(
      'blackjack rounds=1 pace=fast',
      `Ann${match}`,
      `Raj${match}`,
      `Zoe${match}`,
    );
    await raj.type('/leave');
    await ann.type('100');
    await house.wait(2 * MINUTE);
    for (const guest of [ann, raj, zoe]) await guest.type('/quit');
  }
  const winners = house.results.flatMap(({ players }) => players.filter(({ won }) => won).map(({ name }) => name));
  t.same(
    winners,
    Array.from({ length: 12 }, (_, match) => `Ann${match}`),
  );
});

t.test('other powers that could decide a match make it unranked', async (t) => {
  const house = await open(t);
  const ranked = async (before, during) => {
    const [ann, raj] = await house.room('feud pack=odd rounds=1 pace=fast', 'Ann', 'Raj');
    await ann.type(...before, '/start', ...during, 'giraffe');
    await house.wait(20 * MINUTE);
    for (const guest of [ann, raj]) await guest.type('/quit');
    return house.results.at(-1).ranked;
  };
  t.equal(await ranked(['/extra Raj 2', '/bot'], ['/extra Raj 3', '/pause', '/resume']), true);
  t.equal(await ranked(['/extra Ann 2'], []), false);
  t.equal(await ranked([], ['/extra Ann 2']), false);
  t.equal(await ranked(['/extra Raj 2'], ['/extra Raj 1']), false);
  t.equal(await ranked([], ['/bot']), false);
});

t.test('a removed player leaves every scoreboard, and a host can let them back with their score', async (t) => {
  const house = await open(t);
  const [teacher, ann, raj, zoe] = await house.match(`${ODD} host=on`, 'Ms Lee', 'Ann', 'Raj', 'Zoe');
  for (const guest of [ann, raj, zoe]) await guest.type(guest === zoe ? 'giraffe' : 'spinach', 'pass');
  await zoe.type('giraffe');
  await teacher.type('/kick Zoe');
  t.same(ann.sent.findLast(({ type }) => type === 'scores').players.length, 2);
  t.notMatch(await ann.type('/scores'), 'Zoe');
  await teacher.type('/invite Zoe');
  t.match(await zoe.type(teacher.code, '/scores'), 'Zoe | 40');

  await teacher.type('/kick Zoe');
  await raj.type('pass');
  t.notMatch(await ann.type('volcano', 'pass', '/scores'), 'Zoe');
  t.match(house.results, [{ ranked: false, players: { length: 2, 0: { name: 'Ann', won: true } } }]);
});

t.test('when the host is away the match waits, and nobody takes their place', async (t) => {
  const house = await open(t);
  const [teacher, ann, raj] = await house.match(`${ODD} host=on`, 'Ms Lee', 'Ann', 'Raj');
  await ann.type('giraffe');
  await teacher.drop();
  await house.wait(10 * MINUTE);
  t.match(ann.prompt.text, 'Waiting for Ms Lee');
  t.match(await ann.type('/kick Raj', '/results', '/resume'), /^(Only Ms Lee can [^\n]*\n?){3}$/);
  const back = house.connect();
  await back.type(teacher.key);
  t.match(raj.prompt, { text: 'Guess 1 of 5', ms: 30_000 });

  await back.type('/leave');
  t.match(await ann.type('/game feud', '/stop'), /^(Only Ms Lee can [^\n]*\n?){2}$/);
  await house.wait(15 * MINUTE);
  t.match(ann.heard(), /Final scores\nAnn \| 40.*The host did not come back/s);
  t.equal(house.directory.size, 0);
});

t.test("a pupil who comes to own a teacher's room, and hosts it, cannot read the class's answers", async (t) => {
  const house = await open(t);
  const [teacher, ann, raj] = await house.match(`${ODD} host=on`, 'Ms Lee', 'Ann', 'Raj');
  await raj.type('my secret');
  const sheet = (reply) => house.sheet(.../results\/(\w+)\/(\S+)/.exec(reply).slice(1));
  await teacher.type('/stop', '/game feud host=off', '/game feud host=on');
  t.match(await sheet(await teacher.type('/results')), 'my secret');
  await teacher.type('/game feud host=off', '/leave');
  t.match(await ann.type('/results'), 'for the one who hosted it');
  t.notMatch(await sheet(await ann.type('/game feud host=on', '/results')), 'my secret');
});

t.test('a stopped match is stored as far as it got, unranked', async (t) => {
  const house = await open(t);
  const quiz = {
    name: 'quiz',
    clues: ['saffron', 'nutmeg', 'ginger'].map((answer) => ({ clue: `Spice ${answer.length} ${answer[0]}`, answer })),
  };
  app.addPack(quiz);
  for (const [words, answer] of [
    [ODD, 'giraffe'],
    ['jeopardy mode=all pack=quiz pace=fast', 'saffron'],
  ]) {
    const [teacher, ann, raj] = await house.match(`${words} host=on`, 'Ms Lee', 'Ann', 'Raj');
    await ann.type(answer);
    t.match(await teacher.type('/stop'), /Final scores\nAnn \| \$?[1-9].*no winner.*\/results\//s);
    t.match(house.results.at(-1), {
      ranked: false,
      players: [{ won: false, answers: [{ guess: answer, verdict: 'right' }] }],
    });
    for (const guest of [ann, raj, teacher]) await guest.type('/quit');
  }
});

t.test('a power costs its user a ranked win, and nobody else theirs', async (t) => {
  const house = await open(t);
  const [cal] = await house.match('chess', 'Cal', 'Dee');
  await cal.type('/extra Cal 2', '/stop');
  const [ian] = await house.room('feud pack=odd rounds=2 pace=fast', 'Ian');
  await ian.type('/extra Ian 10', '/start');
  const jo = await house.player('Jo', { destination: ian.code });
  await ian.type('giraffe', 'pass', 'pass');
  await jo.type('pass');
  t.match(house.results, [
    { ranked: true, players: [{ name: 'Dee', won: true }] },
    { ranked: false, players: [{ name: 'Ian', won: true }] },
  ]);
});

t.test('whoever leaves a paused game of chess forfeits it', async (t) => {
  const house = await open(t);
  const [ann, raj] = await house.match('chess', 'Ann', 'Raj');
  await raj.type('/pause', '/leave');
  t.match(await ann.type('/stop'), 'Ann wins by forfeit');
});

t.test('an arrival with no seat has no vote, and a second removal removes nobody else', async (t) => {
  const house = await open(t);
  const [eve] = await house.strangers('chess', 'Eve', 'Fay');
  await eve.type('/start');
  const gus = await house.player('Gus', { destination: eve.code });
  t.match(await gus.type('/kick Fay'), 'Only those who are playing');
  const [ann, , lee] = await house.room(ODD, 'Ann', 'Sam', 'Sam Lee');
  t.match(await ann.type('/kick Sam', '/kick Sam'), 'has been removed already');
  t.ok(lee.code);
});

t.test('a host can read and type every name in the room', async (t) => {
  const house = await open(t);
  const [teacher] = await house.room(`${ODD} host=on`, 'Ms Lee', 'Prick', 'Kit', 'Eva', 'Marnie', 'Mamie');
  t.match(await teacher.type('/who', '/kick Kit'), /Prick.*Marnie.*Mamie/s);
  for (const name of ['Kit\ufe0f', '\u0415va'])
    t.match(await (await house.player(name)).type(teacher.code), 'looks too much like');
});
