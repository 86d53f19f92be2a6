import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import t from 'tap';
import { revision } from '../../../server/admin/status.ts';
import { Buzzline, eventually, freePort, oddPack, scratchFolder } from '../buzzline.ts';

function refuses(t, { status, stdout, stderr }, sentence) {
  t.same([status, stdout, stderr.trimEnd().split('\n').length], [1, '', 1], 'exit 1, and one line');
  t.match(stderr, sentence);
}

t.test('a running server is administered over its socket', async (t) => {
  const metricsPort = await freePort();
  const env = { BUZZLINE_METRICS_PORT: metricsPort, BUZZLINE_LOG_LEVEL: 'trace' };
  const app = await Buzzline.start(t, env, oddPack());
  const socket = path.join(app.stateDir, 'admin.sock');
  const monitor = (route, options) => fetch(`http://127.0.0.1:${metricsPort}${route}`, options);
  const [ann, raj] = await app.match('feud pack=odd seconds=300', 'Ann', 'Raj');
  await ann.see('Guess 1');
  const nameless = await app.connect();
  await nameless.see('Your name:');

  await t.test('only its own user can open the socket', async (t) => {
    t.equal(fs.statSync(socket).mode & 0o777, 0o600);
  });

  await t.test('status counts what is there', async (t) => {
    const { uptimeSeconds, database, disk, updater, ...counts } = JSON.parse(app.run('status', '--json').stdout);
    t.same(counts, {
      commit: revision(),
      pid: app.pid,
      players: 2,
      connections: 3,
      rooms: 1,
      matches: 1,
      publicUrl: null,
      faults: 0,
      cluster: null,
    });
    t.type(uptimeSeconds, 'number');
    t.equal(updater, null);
    t.same(disk, { problem: null, unsaved: 0, unsavedResults: 0 });
    t.has(database, { engine: 'sqlite', description: path.join(app.stateDir, 'buzzline.db'), up: true, dropped: 0 });
    t.match(app.run('status').stdout, /Players +2, on 3 connections\nRooms +1, with 1 match in progress/);
  });

  await t.test('a second server on the same state folder is refused, and the first is unharmed', async (t) => {
    const { pid } = app;
    refuses(t, app.run('serve', '--port', '0'), '--state-dir');
    t.equal(app.pid, pid);
    t.equal((await app.status()).pid, pid);
  });

  await t.test('an announcement reaches everyone, as plain text', async (t) => {
    t.equal(app.run('announce', 'Pizza', '\x1b[2Jis\nhere').stdout, 'Told 3 players.\n');
    for (const player of [ann, raj, nameless]) await player.see('Announcement: Pizza is here');
    t.notMatch(ann.raw, '\x1b[2J');
    refuses(t, app.run('announce', ' '), '1 to 500 characters');
  });

  await t.test('what is no request gets a refusal', async (t) => {
    for (const line of ['hello\n', '{"type":"dance"}\n']) {
      t.match(JSON.parse(await text(net.connect(socket).end(line))), { refusal: 'does not know that request' });
    }
  });

  await t.test('a forgotten password is reset', async (t) => {
    const zoe = await app.player('Zoe');
    zoe.type('/password', 'swordfish-77', 'swordfish-77');
    await zoe.see('is protected');
    zoe.type('/quit');
    const forgetful = await app.connect();
    forgetful.type('Zoe', 'haddock-88');
    await forgetful.see('That is not the password');
    t.match(app.run('password', 'zoe', '--reset').stdout, 'has no password now');
    await app.player('Zoe');
    refuses(t, app.run('password', 'Raj', '--reset'), 'has no password');
  });

  await t.test('a reload keeps the players, the ports and the socket', async (t) => {
    const before = app.pid;
    const { status, stdout } = app.run('reload');
    t.equal(status, 0);
    t.not(app.pid, before);
    t.match(stdout, `Process ${app.pid} is serving`);
    ann.type('giraffe');
    await ann.see('+40');
    await app.player('Newcomer');
  });

  await t.test('health and metrics are served', async (t) => {
    t.same(await (await monitor('/healthz')).json(), { status: 'ok', commit: revision(), database: 'up', disk: 'ok' });
    await (await monitor('/metrics')).text();
    const metrics = (await (await monitor('/metrics')).text()).split('\n');
    for (const line of [
      'buzzline_players 4',
      'buzzline_matches 1',
      'buzzline_database_up 1',
      'buzzline_faults_total 0',
    ])
      t.ok(metrics.includes(line), line);
    t.ok(metrics.some((line) => line.startsWith('nodejs_eventloop_lag_p99_seconds ')));
    t.same([(await monitor('/')).status, (await monitor('/healthz', { method: 'POST' })).status], [404, 405]);
  });

  await t.test('a banned name is put out and kept out, in any case, until the ban is lifted', async (t) => {
    const rude = await app.player('Rude Boy');
    t.match(app.run('ban', 'rude', 'boy').stdout, /is now banned.* 1 player was disconnected/);
    await rude.see('You have been banned');
    const again = await app.connect();
    again.type('RUDE BOY');
    await again.see('That name is banned');
    t.equal(app.run('unban', 'Rude Boy').status, 0);
    again.type('Rude Boy');
    await again.see('Welcome, Rude Boy');
  });

  await t.test('the log names sessions and rooms, and holds no password, rejoin key or chat', async (t) => {
    raj.type('/say marmalade sandwiches');
    await ann.see('marmalade');
    const back = await app.connect();
    back.type(raj.key);
    await back.see('Good to have you back');
    t.match(app.logged('signed in')[0], { session: 1, player: 'Ann' });
    t.match(app.logged('match started')[0], { room: ann.code });
    for (const secret of ['swordfish', 'haddock', 'scrypt', 'marmalade', ann.key, raj.key])
      t.notMatch(app.output, secret);
  });

  await t.test('a banned address is put out and kept out', async (t) => {
    t.match(app.run('ban', '127.0.0.1').stdout, 'The address 127.0.0.1 is now banned');
    await ann.see('You have been banned');
    await (await app.connect()).see('This address is banned');
    t.equal(app.run('ban', '--list').stdout, 'address  127.0.0.1\n');
  });

  await t.test('a server that has stopped leaves no socket and no pid file', async (t) => {
    process.kill(app.pid, 'SIGINT');
    await eventually('the socket to go', () => !fs.existsSync(socket));
    t.notOk(fs.existsSync(path.join(app.stateDir, 'buzzline.pid')));
  });

  await t.test('with no server, bans go to the database and the rest is refused', async (t) => {
    refuses(t, app.run('status'), 'No server is running');
    t.match(app.run('ban', '2001:db8:1:2:3:4:5:6').stdout, 'The address 2001:db8:1:2::/64 is now banned');
    t.equal(app.run('unban', '127.0.0.1').status, 0);
    t.equal(app.run('ban', '--list').stdout, 'address  2001:db8:1:2::/64\n');
    refuses(t, app.run('ban', '10.0.0.0/8'), "neither a player's name nor an address");
    refuses(t, app.run('password', 'Zoe', '--reset'), 'has no password');
  });
});

t.test('a state folder may have a path too long for a socket, and files left by a crash', async (t) => {
  const stateDir = path.join(scratchFolder(t), 'deep'.repeat(30), 'er'.repeat(30));
  const app = await Buzzline.start(t, { BUZZLINE_STATE_DIR: stateDir });
  await app.stop('SIGKILL');
  t.ok(fs.statSync(path.join(stateDir, 'admin.sock')).isSocket());
  await app.serve();
  t.equal(JSON.parse(app.run('status', '--json').stdout).pid, app.child.pid);
  t.equal(await app.stop('SIGTERM'), 0);
});

t.test('a state folder that cannot be used is one sentence', async (t) => {
  const app = await Buzzline.install(t);
  const file = path.join(app.stateDir, 'file');
  fs.writeFileSync(file, '');
  refuses(t, app.run('serve', '--state-dir', path.join(file, 'state')), /^Cannot use .*--state-dir/);
});

t.test('a release is known by its REVISION file, or else by its version', async (t) => {
  const root = scratchFolder(t);
  fs.writeFileSync(path.join(root, 'package.json'), '{"version": "1.2.3"}');
  t.equal(revision(root), '1.2.3');
  fs.writeFileSync(path.join(root, 'REVISION'), 'abc123\n');
  t.equal(revision(root), 'abc123');
});
