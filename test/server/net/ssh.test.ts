// The SSH port of a real server.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import t from 'tap';
import { MOST_CREDIT_MS } from '../../../server/rounds/buzzer.ts';
import { eventually, scratchFolder } from '../buzzline.ts';
import { installWithEdge, newKey, overSsh, sshClient, startWithEdge } from './edge-client.ts';

const app = await startWithEdge(t);
const XTERM = { term: 'xterm-256color', cols: 60 };

t.test('the user name is offered, and a terminal gets the editor, colours and its new width', async (t) => {
  const ann = await overSsh(app, { username: 'ann', pty: XTERM });
  await ann.see('Press Enter to play as ann');
  ann.socket.write('\r');
  await ann.see('Welcome, ann');
  ann.socket.write('/set idth\x1b[D\x1b[D\x1b[D\x1b[Dw\r');
  await ann.see('width is 60 (auto)');
  ann.socket.setWindow(24, 44, 0, 0);
  ann.socket.write('/set width\r');
  await ann.see('width is 44 (auto)');
  t.ok(ann.raw.includes('\x1b[32m') || ann.raw.includes(';32m'), 'green');
  t.notMatch(ann.raw, '\ufffd', 'no telnet command gets through');
});

t.test('without a terminal there is line mode, another name may be typed, and the exit is clean', async (t) => {
  const bob = await overSsh(app, { username: 'root' });
  const exited = once(bob.socket, 'exit');
  bob.socket.write('Bob\n');
  await bob.see('Welcome, Bob');
  bob.socket.write(Buffer.from('/set editing\n\xff\xfd\x06\n/password\n\n/quit\n', 'latin1'));
  await bob.see('editing is line');
  await bob.see('not valid UTF-8');
  await bob.see('Your client will show the password');
  t.notMatch(bob.raw, 'not encrypted');
  t.notMatch(bob.raw, '\x1b');
  t.equal((await exited)[0], 0);
});

t.test('a terminal in line mode has its keys echoed, but not its password', async (t) => {
  const cy = await overSsh(app, { pty: { term: 'dumb' } });
  await cy.see('Your name: ');
  cy.socket.write('Cxé\x7f\x7fy\r');
  await cy.see('Cxé\b \b\b \by\r\n');
  await cy.see('Welcome, Cy');
  cy.socket.write('/password\r');
  for (const question of ['New password:', 'And again:']) {
    await cy.see(question);
    cy.socket.write('open sesame\r');
  }
  await cy.see('is protected');
  t.notMatch(cy.raw, /sesame|not encrypted|will show/);
});

t.test('a tied key is known at once and put back in its seat, but only with its own signature', async (t) => {
  const key = newKey();
  const dee = await overSsh(app, { key });
  dee.type('Dee', '/password', 'open sesame', 'open sesame', '/sshkey add', '/new feud pack=odd pace=fast', '/start');
  await dee.see('this key signs in as Dee');
  await dee.see(`They connect with: ssh -p ${app.env.BUZZLINE_SSH_PORT} quiz.test`);
  await dee.see('Guess 1');
  dee.type('giraffe');
  await dee.see('+40');
  dee.client.destroy();

  const other = newKey();
  const publicHalfOnly = Object.assign(Object.create(key), { sign: (...args) => other.sign(...args) });
  for (const tried of [publicHalfOnly, other, undefined]) {
    const stranger = await overSsh(app, { username: 'Dee', key: tried });
    stranger.type('');
    t.notMatch((await stranger.see(/^.*Password:/s))[0], 'Welcome');
  }
  const back = await overSsh(app, { key, pty: { term: 'xterm', cols: 50 } });
  await back.see('Welcome, Dee');
  await back.see('Guess 2');
  t.notMatch(back.text, 'Your name:');
  t.match(back.text, /^─── Question 1 of 5 ─{28,30}\r$/m, 'its first screen suits its terminal');

  const guest = await overSsh(app, { key, username: 'guest' });
  t.notMatch((await guest.see(/^.*Your name:/s))[0], /Dee|guest/);
});

t.test('commands, subsystems, forwarding and a second session are refused', async (t) => {
  const target = net.createServer(() => t.fail('a forwarded connection arrived')).listen(0, '127.0.0.1');
  await once(target, 'listening');
  t.teardown(() => target.close());
  const requests = [
    ['exec', 'true'],
    ['subsys', 'sftp'],
    ['shell', false, { x11: true }],
    ['forwardIn', '127.0.0.1', 0],
    ['forwardOut', '127.0.0.1', 1, '127.0.0.1', target.address().port],
    ['openssh_forwardInStreamLocal', path.join(app.stateDir, 'forwarded.sock')],
    ['openssh_forwardOutStreamLocal', path.join(app.stateDir, 'admin.sock')],
  ];
  for (const [method, ...args] of requests) {
    const client = await sshClient(app, { strictVendor: false });
    await t.rejects(promisify(client[method]).call(client, ...args), /Unable to|open failure/, method);
  }
  const { client } = await overSsh(app);
  await t.rejects(promisify(client.shell).call(client), /open failure/);
});

t.test('a distant SSH player beats a terminal whose buzz arrived first', async (t) => {
  const [near] = await app.room('feud mode=tv pack=odd pace=fast seconds=300', 'Near');
  const far = await overSsh(app);
  const protocol = far.client._protocol;
  const answer = protocol.requestFailure.bind(protocol);
  let answered = false;
  protocol.requestFailure = async () => {
    await sleep(MOST_CREDIT_MS);
    answer();
    answered = true;
  };
  far.type('Far', near.code);
  await near.see('Far is here');
  near.type('/start');
  await eventually('a probe', () => answered);
  far.type('/say ready');
  await near.see('[Far] ready');
  if (!near.text.includes('Buzz!')) await near.see('Buzz!');
  near.type('');
  far.type('');
  t.match(await near.see(/(\w+) buzzed/), { 1: 'Far' });
});

t.test('a client that sends packets without end is cut off, and others play on', async (t) => {
  const eve = await overSsh(app);
  for (let sent = 0; sent < 400 && !eve.closed; sent++) {
    eve.client._protocol.env(0, 'PADDING', 'x'.repeat(30_000), false);
    await sleep(0);
  }
  await eve.disconnection();
  await (await overSsh(app)).see('Your name:');
  t.same([(await app.status()).faults, app.logged('fault in the edge')], [0, []]);
});

t.test('the host key is private, printed, and the same after a restart', async (t) => {
  const [{ hostKey }] = app.logged('serving');
  t.match(app.output, `fingerprint is ${hostKey}`);
  for (const name of ['ssh_host_ed25519_key', 'edge.sock'])
    t.equal(fs.statSync(path.join(app.stateDir, name)).mode & 0o777, 0o600, name);
  await app.stop();
  await app.serve();
  let shown;
  const hostVerifier = (hex) => {
    shown = Buffer.from(hex, 'hex');
    return true;
  };
  await sshClient(app, { hostHash: 'sha256', hostVerifier });
  t.equal(`SHA256:${shown.toString('base64')}`, `${hostKey}=`);
});

t.test('--ssh-host-key is shared by servers that start together, and its mode is left alone', async (t) => {
  const folder = scratchFolder(t);
  const env = { BUZZLINE_SSH_HOST_KEY: path.join(folder, 'key'), BUZZLINE_PUBLIC_SSH_PORT: 22 };
  const [one, two] = await Promise.all([installWithEdge(t, env), installWithEdge(t, env)]);
  await Promise.all([one.serve(), two.serve()]);
  await two.stop();
  fs.chmodSync(env.BUZZLINE_SSH_HOST_KEY, 0o440);
  await two.serve();
  await eventually('the log', () => two.logged('serving').length === 2);
  const [{ hostKey }] = one.logged('serving');
  t.match(two.logged('serving'), [{ hostKey }, { hostKey }]);
  t.same([fs.readdirSync(folder), fs.statSync(env.BUZZLINE_SSH_HOST_KEY).mode & 0o777], [['key'], 0o440]);
  t.match(one.output, /^ {2}ssh \S+$/m, '--public-ssh-port is the one that is shown');
});
