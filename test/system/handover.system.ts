// One real process hands its players to another.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import t from 'tap';
import { hex, terminalType, windowSize } from '../protocol/telnet-client.ts';
import { BIN, Buzzline, eventually, oddPack } from '../server/buzzline.ts';
import { checkpoint, checkpointed, roomsInEveryPhase } from '../server/snapshots/phases.ts';

const FEUD = 'feud pack=odd rounds=1 seconds=600 pace=fast';
const UNLIMITED = { BUZZLINE_MAX_LINES_PER_SECOND: '0' };
const REAL_RELEASE = `await import(${JSON.stringify(pathToFileURL(BIN))});`;

/** A server started through a `current` link. `deploy` points the link at a release with this script as its entry. */
async function startLinked(t, env = {}) {
  const app = await Buzzline.install(t, env);
  const current = path.join(app.stateDir, 'current');
  const deploy = (script) => {
    const release = fs.mkdtempSync(path.join(app.stateDir, 'release-'));
    fs.writeFileSync(path.join(release, 'main.mjs'), script);
    fs.rmSync(current, { force: true });
    fs.symlinkSync(release, current);
  };
  app.addPack(oddPack());
  deploy(REAL_RELEASE);
  await app.serve([process.execPath, path.join(current, 'main.mjs'), 'serve']);
  return [app, deploy];
}

/** What `/look` shows, without its clocks. Help on an unknown word marks each end of it. */
async function look(player) {
  player.type('/help zzz', '/look', '/help zzzz');
  const [, shown] = await player.see(/zzz\b[^\n]*\n(.*?)[^\n]*zzzz/s);
  return shown.replace(/\d+:\d\d|\d+ ?s\b/g, 'TIME');
}

t.test('every game is handed over in each of its phases, and plays on', async (t) => {
  const rooms = await roomsInEveryPhase(20_000);
  const app = await Buzzline.install(t);
  checkpoint(app.stateDir, rooms);
  await app.serve();
  const tables = await Promise.all(
    rooms.map(async (room) => {
      const players = await Promise.all(room.state.members.map(({ key }) => app.rejoin(key)));
      return { ...room, players, before: await Promise.all(players.map(look)) };
    }),
  );
  const { pid } = app;
  t.not((await app.reload()).pid, pid);

  const playOf = ({ code }) => {
    const { play, moves } = checkpointed(app.stateDir, code);
    return JSON.stringify([play?.match.game, play?.match.barrier?.expectedUntil, moves]);
  };
  for (const table of tables) {
    t.same(await Promise.all(table.players.map(look)), table.before, `${table.title}: looks the same`);
    table.handedOver = playOf(table.state);
  }
  for (const { move, players } of tables) if (move) players[move.seat].type(move.line);
  for (const { title, state, handedOver } of tables)
    await eventually(`${title} to move on`, () => playOf(state) !== handedOver, 60_000);
  t.has(await app.status(), { connections: tables.length * 2, faults: 0 });
});

t.test('half-typed lines, settings and a place in the lobby survive SIGHUP', async (t) => {
  const app = await Buzzline.start(t, {}, oddPack());
  const [raw] = await app.room(FEUD, 'Raw');
  const telnet = await app.connect();
  telnet.socket.write(hex(`fffb18 fffb1f ${windowSize(40)} ${terminalType('XTERM-256COLOR')} fffd01 fffd03`));
  telnet.type('Tel', raw.code);
  await raw.see('Tel is here');
  raw.type('/start');
  await telnet.see('Guess 1');
  const [nameless, choosing] = [await app.connect(), await app.player('Choosing')];
  choosing.type('3');
  await choosing.see('Who is playing?');
  raw.socket.write('trom');
  nameless.socket.write(Buffer.from('Zoë').subarray(0, 3));
  telnet.socket.write('giaffe\x1b[D\x1b[D\x1b[D\x1b[D\x1b[');
  await telnet.see('giaffe');

  const { pid } = app;
  process.kill(pid, 'SIGHUP');
  await eventually('a successor', () => app.logged('serving').length === 2);
  t.not(app.pid, pid);
  raw.type('bone');
  await raw.see('+30');
  telnet.type('C\x1b[Dr');
  await telnet.see(/GIRAFFE[^+]*\n[^+]*\+40/);
  nameless.socket.write(Buffer.from('Zoë\r\n').subarray(3));
  await nameless.see('Welcome, Zo');
  await eventually('the name, whole', () => app.logged('signed in').some(({ player }) => player === 'Zoë'));
  choosing.type('2');
  await choosing.see('_ _ _');
});

t.test('no byte is lost or doubled, in either direction, while people come and go', async (t) => {
  const app = await Buzzline.start(t, { ...UNLIMITED, BUZZLINE_MAX_PER_ADDRESS: '0' });
  const [talker, listener, slow] = await app.room('feud', 'Talker', 'Listener', 'Slow');
  const visitors = [];
  let said = 0;
  let handingOver = true;
  slow.socket.pause();
  const talking = (async () => {
    for (; handingOver; await sleep(10)) {
      talker.socket.write(` ${++said}\r\nline`);
      if (said % 10 === 0) visitors.push(app.player(`Visitor ${said}`));
    }
    talker.type(' end');
  })();
  for (let handovers = 0; handovers < 3; handovers++) await app.reload();
  handingOver = false;
  await Promise.all([talking, ...visitors]);
  slow.socket.resume();

  const expected = Array.from({ length: said - 1 }, (_, index) => `[Talker] line ${index + 2}`);
  for (const player of [listener, slow]) {
    await player.see('line end');
    t.same(player.text.match(/\[Talker\] line \d+/g), expected, `${player.name} heard each line once`);
  }
  t.has(await app.status(), { players: 3 + visitors.length, faults: 0 });
});

t.test('chess remembers its positions, for a draw by repetition', async (t) => {
  const app = await Buzzline.start(t);
  const players = await app.match('chess', 'White', 'Black');
  await players[0].see('Your move');
  for (const [ply, move] of 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8'.split(' ').entries()) {
    if (ply === 6) await app.reload();
    players[ply % 2].type(move);
    for (const player of players) await player.see(`. ${move}`);
  }
  await t.resolves(players[0].see(/Final scores/));
  t.match(players[0].text, /three times|repetition/);
});

t.test('a successor that fails leaves the old process playing', async (t) => {
  const [app, deploy] = await startLinked(t, UNLIMITED);
  const [ann] = await app.match(FEUD, 'Ann');
  const { pid } = app;
  const whenFrozen = (action) => `const { emit } = process;
    process.emit = (event, ...said) => { if (said[0]?.type === 'freeze') { ${action} } return emit.call(process, event, ...said); };
    ${REAL_RELEASE}`;
  const misreadRooms = `const { parse } = JSON;
    JSON.parse = (json, ...rest) => parse(json.replace(/^{"format":1,"time"/, '{"format":99,"time"'), ...rest);`;
  const failures = [
    ['does not parse', 'this is not JavaScript', 'stopped with exit code 1'],
    ['hangs as it starts', 'setInterval(() => {}, 1000);', 'was not ready in time'],
    ['is killed while play is frozen', whenFrozen("process.kill(process.pid, 'SIGKILL');"), 'stopped'],
    ['hangs while play is frozen', whenFrozen('for (;;);'), 'did not answer in time'],
    ['cannot read the snapshot', whenFrozen(misreadRooms), 'stopped'],
  ];
  for (const [index, [what, script, reason]] of failures.entries()) {
    await t.test(`it ${what}`, async (t) => {
      deploy(script);
      ann.socket.write('/say still ');
      const { status, stderr } = app.run('reload');
      t.equal(status, 1);
      t.match(stderr, new RegExp(`The new process ${reason}.*the old one carries on`));
      ann.type(`here ${index}`);
      await ann.see(`[Ann] still here ${index}`);
      await app.player(`Newcomer ${index}`);
      t.has(await app.status(), { pid, faults: 0 });
      t.equal(app.pid, pid);
    });
  }

  t.match(app.output, 'The checkpoints are from a later release');

  deploy(`console.log('the mended release'); ${REAL_RELEASE}`);
  t.not((await app.reload()).pid, pid);
  t.match(app.output, 'the mended release', 'the link was followed afresh');
  ann.type('giraffe', 'pass');
  await ann.see(/Final scores\W+Ann +40/);
});
