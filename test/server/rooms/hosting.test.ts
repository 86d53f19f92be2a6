// A host's powers, and the results that follow from them.
import Papa from 'papaparse';
import t from 'tap';
import { SHEET } from '../games/quiz/sheet.ts';
import { House } from '../house.ts';

const app = await House.install(t);
app.addPack({ name: 'sheet', clues: SHEET });
app.addPack({
  name: 'paths',
  clues: ['/', '/usr/bin', '/home', '/help'].map((answer, at) => ({ clue: `Path ${at}?`, answer })),
});
const open = (t, how) => House.open(t, app, { maxLinesPerSecond: 0, ...how });

const screenOf = ({ sent }) => sent.findLast(({ type }) => type === 'screen');
const scoresIn = (house) => Object.fromEntries(house.results.at(-1).players.map(({ name, score }) => [name, score]));

async function spreadsheet(house, { code }, view) {
  const { resultsToken } = house.stateOf(code);
  return Papa.parse(await house.sheet(code, resultsToken, view), { skipEmptyLines: true }).data.map((row) =>
    row.slice(3).join('|'),
  );
}

/** The first question has been answered, and its reveal is showing. */
async function lesson(house, options = '') {
  const guests = await house.match(
    `quiz pack=sheet host=on pace=fast ${options}`.trim(),
    'Host',
    'Ann',
    'Raj',
    'Kit Lee',
  );
  for (const [at, line] of ['Lima', 'Cusco', 'cusco.'].entries()) await guests[at + 1].type(line);
  return guests;
}

t.test('the host alone sees who answered what, and turns a whole group right', async (t) => {
  const house = await open(t);
  const [host, ann, raj] = await lesson(house);
  t.match(host.heard(), '#1 | Cusco | wrong | 2 | Raj and Kit Lee\n#2 | Lima | right | 1 | Ann');
  t.notMatch(ann.heard(), 'Raj and Kit');
  raj.heard();
  t.match(await host.type('/mark #1 right'), 'Question 1: "Cusco" is now right, for Raj and Kit Lee.');
  t.match(raj.heard(), '"Cusco" is now right, says the host. You have 1.');
  t.notMatch(ann.heard(), 'Cusco');
  t.equal(await host.type('/mark #1 right'), 'That has scored already.');
  await host.type('/next', '/mark kit wrong', '/points Ann +2.5', '/points raj -3');
  t.match(await ann.type('/scores'), 'Ann | 3.5\nKit Lee | 0\nRaj | -2');
  for (const line of ['/mark Ann right', '/marks', '/points Ann +9', '/summary', '/next', '/skip'])
    t.match(await ann.type(line), 'Only Host can', line);
  t.same(house.logged, []);
});

t.test('words that make no sense change nothing, and say why', async (t) => {
  const house = await open(t);
  const [host] = await lesson(house);
  const refusals = {
    '/mark Ann': 'Say who, and right or wrong',
    '/mark Zoe right': 'Nobody in that match is called "Zoe"',
    '/mark #9 right': 'Question 1 has no answer #9',
    '/mark Raj right 4': 'no answers to question "4"',
    '/mark Raj right as 2': 'no board',
    '/points Ann 5': 'with a + or a -',
    '/points Ann +99999999999': 'with a + or a -',
    '/skip 3': 'Only the question in play',
    '/next 3': 'takes no more words',
  };
  for (const [line, why] of Object.entries(refusals)) t.match(await host.type(line), why, line);
  t.match(await host.type('/pause', '/next'), 'Paused, so the match cannot move on.');
  t.match(house.stateOf(host.code).play, { ranked: true, match: { ledger: { totals: [1, 0, 0] } } });
  const [umpire] = await house.match('chess host=on', 'Umpire', 'White', 'Black');
  t.equal(await umpire.type('/next'), 'This game has no questions.');
});

t.test('a second tap on Next does not close the question that the first one opened', async (t) => {
  const house = await open(t);
  const [host, ann] = await lesson(house);
  const { send } = host.prompt.choices[0];
  await host.type(send, send);
  t.match(ann.prompt.text, 'Your answer, A to D');
});

t.test(
  'marks can be changed after the match, and during the next, and all that follows from them changes',
  async (t) => {
    const house = await open(t);
    const [host, ann] = await lesson(house, 'rounds=1');
    const page = await house.browser({ name: 'Viewer', room: host.code, as: 'spectator', screens: true });
    await host.type('/next');
    t.same((await house.records.stats('Ann')).find(({ game }) => game === 'quiz').wins, 1);
    await host.type('/mark Ann wrong', '/mark Raj right 1');
    t.match(screenOf(page).ending, { words: ['Raj wins by 1!'], standings: [{ name: 'Raj', shown: '1', won: true }] });
    t.equal(screenOf(page).console, undefined);
    await host.type('/again', '/mark Kit right 1.1');
    t.same((await spreadsheet(house, host)).slice(1), [
      'Raj|no|1|1|1|What is the capital of Peru?|Cusco|right|1|Lima',
      'Kit Lee|no|1|1|1|What is the capital of Peru?|cusco.|right|1|Lima',
      'Ann|no|3|0|1|What is the capital of Peru?|Lima|wrong|0|Lima',
    ]);
    t.same(house.stateOf(host.code).evening.points.toSorted(), [
      ['Ann', 5],
      ['Kit Lee', 10],
      ['Raj', 10],
    ]);
    t.same((await house.records.stats('Ann')).find(({ game }) => game === 'quiz').wins, 0);
    t.match(ann.prompt.text, 'Your answer');
  },
);

t.test('the marks outlast a restart, and a change brings back nobody who was forgotten', async (t) => {
  const before = await open(t);
  const [{ key, code }, , raj] = await lesson(before, 'rounds=1');
  await (await before.player(key)).type('/next');
  await raj.type('/leave');
  before.records.write({ type: 'forget', player: 'Raj', at: Date.now() });
  await before.close();
  const house = await open(t, { keepRooms: true });
  const host = await house.player(key);
  await host.type('/mark #1 right 1');
  const rows = await spreadsheet(house, { code });
  t.same(
    rows.slice(1).map((row) =>
      row
        .split('|')
        .filter((_, at) => [0, 6, 8].includes(at))
        .join(),
    ),
    ['Ann,Lima,1', '(forgotten),,1', 'Kit Lee,cusco.,1'],
  );
  await house.directory.erase('Kit Lee', 'any');
  await house.settled();
  t.notMatch(await host.type('/marks 1'), 'Kit');
});

t.test('the summaries show the hardest questions first, and leave out one that was skipped', async (t) => {
  const house = await open(t);
  const [host, ann, raj] = await lesson(house, 'rounds=3');
  await host.type('/next', '/skip');
  await ann.type('t');
  await raj.type('true');
  await host.type('/next', '/next');
  t.same(await spreadsheet(house, host, 'question'), [
    'No.|Question|Expected|Right|Wrong|Unanswered|Percent right|Commonest wrong answer',
    '3|Spiders are insects.|False|0|2|1|0|True',
    '1|What is the capital of Peru?|Lima|1|2|0|33|Cusco',
  ]);
  t.same((await spreadsheet(house, host, 'player')).slice(1), [
    'Ann|no|1|1|1|1|0|50',
    'Raj|no|2|0|0|2|0|0',
    'Kit Lee|no|2|0|0|1|1|0',
  ]);
  t.match(
    await host.type('/summary'),
    /3 \| Spiders are insects. \| 0%.*\?by=question.*Ann \| 1 \| 1 \| 0 \| 1.*\?by=player/s,
  );
  t.match(app.run('results', host.code, '--by', 'question').stdout, /3 +0% +Spiders/);
});

t.test('a team is marked, and wins, as one', async (t) => {
  const house = await open(t);
  const [host, ann, raj, kit] = await house.room(
    'quiz pack=sheet host=on pace=fast rounds=1 teams=3',
    'Host',
    'Ann',
    'Raj',
    'Kit',
  );
  t.equal(await ann.type('/team 4'), 'The teams are numbered from 1 to 3.');
  for (const guest of [ann, raj]) await guest.type('/team 3 Owls');
  await host.type('/start');
  await ann.type('/say Cusco, surely', 'Cusco');
  t.notMatch(kit.heard() + host.heard(), 'surely');
  await kit.type('pass');
  t.match(await host.type('/mark Raj right', '/points owls +2', '/next'), /for Owls.*Owls wins by 3!/s);
  t.same(scoresIn(house), { Ann: 3, Raj: 3, Kit: 0 });
  await host.type('/game feud mode=tv');
  t.match(house.stateOf(host.code), { teamNames: { length: 2 }, members: [{}, { team: null }] });
});

t.test('the powers work in Feud', async (t) => {
  const house = await open(t);
  const [host, ann, raj] = await house.match('feud pack=odd rounds=3 host=on pace=fast', 'Host', 'Ann', 'Raj');
  await ann.type('giraffe', 'bugle');
  await raj.type('trombone', 'bugle', 'kale');
  await host.type('/next');
  t.match(await host.type('/marks', '/mark #1 right as 2'), '"bugle" is now right, as Trombone, for Ann.');
  t.match(await host.type('/mark Raj right'), '"kale" is now right, as Spinach');
  await ann.type('giraffe');
  await host.type('/skip', '/mark Ann wrong', '/skip');
  t.same(scoresIn(house), { Ann: 40, Raj: 40 });
});

t.test('the powers work in Jeopardy, where a mark undoes the rebound and adds no row', async (t) => {
  const house = await open(t);
  const [host, ann, raj] = await house.match('jeopardy pack=classics host=on pace=fast', 'Host', 'Ann', 'Raj');
  const answer = () => {
    house.stateOf(host.code);
    return JSON.parse(house.records.local.checkpoints.get(`deal:${host.code}`)).clues[0].answer;
  };
  await ann.type('a 200');
  await ann.type('zzzz');
  await raj.type(answer());
  await host.type('/mark Ann right', '/mark Ann wrong', '/mark Raj right');
  t.same(house.stateOf(host.code).play.match.ledger.totals, [-200, 200], 'a mistaken mark can be undone');
  await host.type('/mark Ann right', '/mark Raj wrong');
  await ann.type('b 200');
  t.match(await host.type('/next'), 'The answer:');
  await host.type('/stop');
  t.same(
    house.results
      .at(-1)
      .players.map(({ name, answers }) => [name, ...answers.map(({ verdict, points }) => `${verdict} ${points}`)]),
    [
      ['Ann', 'right 200'],
      ['Raj', 'wrong -200'],
    ],
  );
});

t.test('"As the host" asks which pack', async (t) => {
  const house = await open(t);
  const [, key] = /key=(\S+)/.exec(app.addPack({ name: 'exam', clues: SHEET.slice(0, 2) }, '--private'));
  const host = await house.player('Host');
  const offer = await host.type('quiz', '5');
  t.match(offer, /Which pack.*1 Pick for me\n2 paths\n3 sheet.*house-quiz/s);
  t.notMatch(offer, /exam|odd/);
  t.match(await host.type('exam'), 'There is no pack named "exam"');
  t.match(await host.type(`exam ${key}`, '/bot', '/start'), 'Quiz time: 2 questions');
  t.match(await host.type('/leave', 'quiz', '5', '3', '/bot', '/start'), 'Quiz time: 6 questions');
  t.match(await host.type('/leave', 'quiz', '5', '', '/bot', '/start'), 'Quiz time: 15 questions');
  t.match(await host.type('/leave', 'chess', '5'), 'Room ');
});

t.test('an answer may begin with a slash', async (t) => {
  const house = await open(t);
  const [ann] = await house.match('quiz pack=paths pace=fast', 'Ann');
  t.match(await ann.type('/pasue'), 'Did you mean /pause? If it is your answer, put /answer before it.');
  await ann.type('/', '/usr/bin', '/home', '/answer /help');
  t.same(scoresIn(house), { Ann: 4 });
});

t.test("removing a captain loses neither the team's answer, its marks nor the groups' numbers", async (t) => {
  const house = await open(t);
  const names = ['Ann', 'Raj', 'Kit', 'Zoe', 'Tom', 'Uma'];
  const [host, ann, raj, kit, zoe] = await house.match(
    'quiz pack=sheet host=on pace=fast rounds=1 teams=3',
    'Host',
    ...names,
  );
  await ann.type('Cusco');
  await host.type('/kick Ann');
  await raj.type('Quito');
  await kit.type('Lima');
  t.match(zoe.heard(), '"Cusco" is not right. Team 1 has 0.');
  await host.type('/kick Raj', '/kick Tom');
  t.match(await host.type('/marks'), '#1 | Cusco | wrong | 1 | Team 1\n#3 | Lima | right | 2 | Team 3');
  t.match(
    await host.type('/mark Team 1 right', '/points Zoe +1', '/next'),
    'Teams:\nTeam 1 | 2\nTeam 3 | 1\nTeam 1 wins by 1!',
  );
  t.same(scoresIn(house), { Zoe: 2, Kit: 1, Uma: 1 });
});

t.test("a class's television does not say whose answer is appealed", async (t) => {
  const house = await open(t);
  const [host, , raj] = await lesson(house);
  const tv = await house.browser({ room: host.code, as: 'screen', screens: true });
  await raj.type('/appeal');
  t.equal(screenOf(tv).hold.words, 'A player appeals: should "Cusco" count as LIMA?');
  t.notMatch(tv.heard(), 'Raj appeals');
});

t.test('an answer to a question that has just been skipped costs nothing', async (t) => {
  const house = await open(t);
  const [host, ann] = await house.match('quiz pack=paths host=on pace=fast', 'Host', 'Ann');
  await host.type('/skip');
  t.match(await ann.type('/'), 'too late for the last question');
  t.match(await ann.type('/usr/bin'), 'Right!');
});
