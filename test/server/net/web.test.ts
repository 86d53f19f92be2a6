// The web port, from the far end of a socket.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import t from 'tap';
import { MOST_FRAME_BYTES } from '../../../protocol/wire/frames.ts';
import { closeCodes, VERSION } from '../../../protocol/wire/replies.ts';
import { Pulse } from '../../../server/net/websocket/pulse.ts';
import { MOST_CREDIT_MS } from '../../../server/rounds/buzzer.ts';
import { Buzzline, eventually, oddPack, plainEnv } from '../buzzline.ts';
import { get, startWithWeb, WebClient } from './web-client.ts';

const ONE = 'feud pack=odd rounds=1 pace=fast seconds=300';
const app = await startWithWeb(t, { BUZZLINE_PUBLIC_URL: 'https://quiz.example.org' }, oddPack());

/** A telnet player and a browser, on the first question. */
async function mixedMatch(owner, guest, game = ONE, options = {}) {
  const [terminal] = await app.room(game, owner);
  const browser = await WebClient.hello(app, { name: guest, room: terminal.code.toLowerCase() }, options);
  await terminal.see(`${guest} is here`);
  terminal.type('/start');
  await browser.see(({ type, room }) => type === 'place' && room?.playing);
  return [terminal, browser];
}

t.test('the page is one small file under a strict policy, at every address that a player is given', async (t) => {
  const { status, headers, body } = await get(app, '/', { 'Accept-Encoding': 'gzip' });
  t.equal(status, 200);
  t.ok(body.length <= 90_000, `${body.length} bytes gzipped`);
  t.match(headers['content-security-policy'], /^default-src 'none'; script-src 'sha256-[^ ;]+';/);
  t.notMatch(headers['content-security-policy'], /unsafe|\*|https?:/);
  for (const path of ['/r/KMPT', '/r/kmpt/?from=chat', '/tv/KMPT', '/tv']) {
    t.ok((await get(app, path)).body.equals(gunzipSync(body)), path);
  }
  t.equal((await get(app, '/', { 'If-None-Match': headers.etag })).status, 304);
});

t.test('nothing else is served', async (t) => {
  const paths = ['/page.json', '/../package.json', '/r/../../package.json', '/%2e%2e/x', '/r/%00', '//', '/ws', '/%'];
  for (const path of paths) t.equal((await get(app, path)).status, 404, path);
  t.equal((await get(app, '/', {}, 'POST')).status, 405);
});

t.test('an offer to upgrade to anything but a WebSocket is ignored', async (t) => {
  const h2c = { Connection: 'Upgrade, HTTP2-Settings', Upgrade: 'h2c', 'HTTP2-Settings': '' };
  for (const [path, method] of [['/'], ['/r/KMPT', 'HEAD'], ['/ws'], ['/', 'POST']]) {
    const [offered, plain] = [await get(app, path, h2c, method), await get(app, path, {}, method)];
    t.same([offered.status, offered.body], [plain.status, plain.body], `${method ?? 'GET'} ${path}`);
  }
});

t.test('a socket gets one answer and is closed, whatever is sent behind its request', async (t) => {
  const plain = 'GET / HTTP/1.1\r\nHost: a\r\n\r\n';
  const h2c = 'GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n';
  for (const requests of [plain + h2c, h2c + plain, plain + plain]) {
    const client = await app.connect({ port: app.webPort });
    client.socket.write(requests);
    await client.disconnection();
    t.same(client.raw.match(/HTTP\/1\.1 \d+/g), ['HTTP/1.1 200']);
  }
  t.equal((await app.status()).faults, 0);
});

t.test('terminals are shown the public link, and the operator its QR code', async (t) => {
  const [ann] = await app.room(ONE, 'Ann');
  t.match(ann.text, `https://quiz.example.org/r/${ann.code}`);
  t.match(app.output, /Or open https:\/\/quiz\.example\.org .*\n\n {2}█{25,}\n/);
});

t.test('a web port that is in use is refused in a sentence that names the flag', async (t) => {
  const second = await Buzzline.install(t, { BUZZLINE_WEB_PORT: app.webPort });
  const { status, stderr } = second.run('serve');
  t.equal(status, 1);
  t.match(stderr, /^Port \d+ is in use: .* --web-port\.\n$/);
});

t.test("a WebSocket is refused to another site's page", async (t) => {
  for (const origin of [
    'https://elsewhere.example',
    'null',
    'http://127.0.0.1:1',
    'https://quiz.example.org.example',
  ]) {
    const headers = { 'X-Forwarded-Host': origin.replace(/.*\//, '') };
    await t.rejects(WebClient.connect(app, { origin, headers }), /403/, origin);
  }
  for (const origin of [app.url, 'https://quiz.example.org'])
    await t.resolves(WebClient.connect(app, { origin }), origin);
});

t.test('a malformed frame gets an error, and the match goes on', async (t) => {
  const [bea, cal] = await mixedMatch('Bea', 'Cal');
  const hello = JSON.stringify({ type: 'hello', version: VERSION });
  const long = JSON.stringify({ type: 'line', text: 'x'.repeat(2000) });
  for (const frame of [
    '',
    '{',
    'null',
    '[]',
    '{"type":"line"}',
    '{"type":"line","text":7}',
    hello,
    long,
    Buffer.of(1),
  ]) {
    cal.socket.send(frame);
    t.match((await cal.see(({ type }) => type === 'error')).text, /\w+.*\.$/);
  }
  cal.type('/say \x1b[2Jhello\r\nthere', 'giraffe');
  await cal.see('+40');
  await bea.see('[Cal] hello there');
  t.notMatch(bea.raw, '\x1b[2J');

  cal.socket.send('x'.repeat(MOST_FRAME_BYTES + 1));
  t.equal(await cal.closing(), 1009, 'a frame past the bound closes its own connection');
  bea.type('trombone');
  await bea.see('+30');
});

t.test('a line needs a hello first, and a hello of another version is told to reload', async (t) => {
  const client = await WebClient.connect(app);
  client.type('Dee');
  await client.see('Send a hello first');
  client.send({ type: 'hello', version: VERSION + 1, room: { of: 'a later shape' } });
  t.equal(await client.closing(), closeCodes.outdated);
});

t.test('a verdict and the next prompt come in one frame, with no command for the player to read', async (t) => {
  const [, fay] = await mixedMatch('Eve', 'Fay');
  fay.type('volcano');
  await fay.see('Guess 2');
  t.match(fay.frames.at(-1), [{ tone: 'good', board: { row: 2 } }, { type: 'prompt' }]);
  fay.type('/rules', 'pass', 'spinach');
  t.match(await fay.see('Family Feud'), { type: 'heading', apart: true });
  t.equal((await fay.see('Your guesses for this question are in')).label, 'Your guesses for this question are in.');
  t.notMatch(fay.replies.map(({ label, text }) => label ?? text).join('\n'), /(^| )\/[a-z]/m);
});

t.test('the token brings back the seat and the prompt unnoticed, and puts out the older connection', async (t) => {
  const [gus, hal] = await mixedMatch('Gus', 'Hal');
  hal.type('giraffe');
  await hal.see('Guess 2');
  const again = await WebClient.hello(app, { token: hal.token });
  await again.see('GIRAFFE');
  await again.see('Guess 2');
  t.equal(await hal.closing(), closeCodes.replaced);
  again.type('/say still here');
  await gus.see('still here');
  t.notMatch(gus.text, /cut off\.|is back/);
});

t.test('a browser that stays away is dropped from the room, and still comes back to its seat', async (t) => {
  const [ida, jon] = await mixedMatch('Ida', 'Jon');
  jon.close();
  await ida.see('Jon was cut off');
  const again = await WebClient.hello(app, { token: jon.token });
  await ida.see('Jon is back');
  t.match(await again.see('Guess 1'), { type: 'prompt' });
});

t.test('a phone that wakes does not take the seat from the screen that its owner moved to', async (t) => {
  const [kim, lee] = await mixedMatch('Kim', 'Lee');
  const { key, code } = lee.place.room;
  const laptop = await app.connect();
  laptop.type(key);
  await laptop.see('Guess 1');
  t.equal(await lee.closing(), closeCodes.ended);

  const woken = await WebClient.hello(app, { token: lee.token, name: 'Lee', key, room: code });
  const { items } = await woken.see(({ type }) => type === 'menu');
  laptop.type('/say on the laptop');
  await kim.see('[Lee] on the laptop');
  woken.type(items[0].send);
  await woken.see('Guess 1');
  await laptop.disconnection();
});

t.test('a kicked player lands in the lobby, and a banned one is told not to reconnect', async (t) => {
  const [max, ned] = await mixedMatch('Max', 'Ned');
  const { key, code } = ned.place.room;
  max.type('/kick Ned');
  await ned.see('removed you');
  const again = await WebClient.hello(app, { token: ned.token, name: 'Ned', key, room: code });
  await again.see('cannot go back');
  t.equal(again.place.room, null);
  app.run('ban', 'Ned');
  t.equal(await again.closing(), closeCodes.ended);
});

t.test('a television has no name, cannot speak, and is sent no secret', async (t) => {
  const [oli, pam] = await mixedMatch('Oli', 'Pam');
  const screen = await WebClient.hello(app, { as: 'screen', room: oli.code });
  await screen.see('Name odd thing');
  screen.type('/say boo');
  pam.type('giraffe', '/say done');
  await screen.see('[Pam] done');
  t.notMatch(JSON.stringify(screen.frames), /giraffe|boo\b/i);

  const lost = await WebClient.hello(app, { as: 'screen', room: 'AAAA' });
  await lost.see('There is no room');
  t.equal(await lost.closing(), closeCodes.ended);
});

t.test('a distant browser beats a terminal whose buzz arrived first', async (t) => {
  const [quin, ros] = await mixedMatch('Quin', 'Ros', 'feud mode=tv pack=odd pace=fast seconds=300', {
    autoPong: false,
  });
  await eventually('a probe', () => ros.pings);
  await sleep(MOST_CREDIT_MS);
  ros.socket.pong();
  ros.send({ type: 'ping' });
  await ros.see(({ type }) => type === 'pong');
  await quin.see('Buzz!');
  quin.type('');
  ros.type('');
  t.match(await quin.see(/(\w+) buzzed/), { 1: 'Ros' });
});

t.test("the results download for the owner's link alone", async (t) => {
  const [sam, tia] = await mixedMatch('Sam', 'Tia');
  tia.type('giraffe', 'pass');
  sam.type('pass');
  await sam.see('Final scores');
  sam.type('/results');
  const [path] = await sam.see(/\/results\/\w+\/[\w-]{22}/);
  const { headers, body } = await get(app, path);
  t.match(headers, { 'content-type': /^text\/csv/, 'content-disposition': /^attachment/, 'cache-control': 'no-store' });
  t.match(body.toString(), /^\ufeffRoom,Game,.*Tia.*giraffe.*\r\n$/s);
  t.equal(headers['transfer-encoding'], 'chunked');
  t.match(await get(app, path, {}, 'HEAD'), { status: 200, body: { length: 0 } });
  t.equal((await get(app, `${path}x`)).status, 404);
});

t.test("the manual's bot plays a match", async (t) => {
  const manual = fs.readFileSync(new URL('../../../docs/protocol.md', import.meta.url), 'utf8');
  const [, program] = /```js\n(.*?)```/s.exec(manual);
  const [uma] = await app.room('hangman rounds=1 pace=fast', 'Uma');
  const args = ['--input-type=module', '--eval', program, '-', `ws://127.0.0.1:${app.webPort}/ws`, uma.code];
  const bot = promisify(execFile)(process.execPath, args, { env: plainEnv(), timeout: 60_000 });
  await uma.see('Etaoin is here');
  uma.type('/start');
  await uma.see('Your letter');
  uma.type('pass');
  t.match((await bot).stdout, /E is there|No, not E.*The word was/s);
});

t.test('a flood of frames of any kind ends the connection', async (t) => {
  const client = await WebClient.hello(app, { name: 'Vic' });
  for (let sent = 0; sent < 1000; sent++) client.socket.ping();
  await client.see('Too many lines');
  t.equal(await client.closing(), closeCodes.ended);
});

t.test('after a restart the rejoin key brings back the seat, and the name a spectator', async (t) => {
  const [wes, yan] = await mixedMatch('Wes', 'Yan');
  const { key, code } = yan.place.room;
  await app.stop();
  t.equal(await yan.closing(), 1012);
  await app.serve();
  const again = await WebClient.hello(app, { token: yan.token, name: 'Yan', key, room: wes.code });
  await again.see('Guess 1');
  const onlooker = await WebClient.hello(app, { token: 'forgotten', name: 'Zed', room: code, as: 'spectator' });
  t.match(onlooker.place, { name: 'Zed', room: { code, key: null } });
});

t.test('telnet, WebSockets and unfinished requests share one limit, whatever they say they forward', async (t) => {
  const small = await startWithWeb(t, { BUZZLINE_MAX_PER_ADDRESS: 3, BUZZLINE_MAX_LINES_PER_SECOND: 0 });
  await small.player('Ann');
  const deaf = await WebClient.hello(small, { name: 'Raj' });
  const slow = net.connect(small.webPort, '127.0.0.1').on('error', () => {});
  await once(slow, 'connect');
  slow.write('GET / HTTP/1.1\r\n');
  await t.rejects(WebClient.connect(small, { headers: { 'X-Forwarded-For': '203.0.113.9' } }), /503/);
  slow.destroy();
  await eventually('a place', async () => (await get(small, '/').catch(() => ({}))).status === 200);

  deaf.socket.pause();
  deaf.type(...Array(8000).fill('/help all'));
  await t.resolves(
    eventually('a drop', () => small.output.includes('does not read')),
    'a client that does not read is dropped',
  );
});

t.test('behind a trusted proxy, limits and bans go by the address that it added', async (t) => {
  const proxied = await startWithWeb(t, { BUZZLINE_MAX_PER_ADDRESS: 1, BUZZLINE_TRUST_PROXY: 'on' });
  const from = (list) => ({ headers: { 'X-Forwarded-For': list } });
  const first = await WebClient.hello(proxied, {}, from('203.0.113.1'));
  await WebClient.hello(proxied, {}, from('[2001:db8::1]:4711'));
  await t.rejects(WebClient.connect(proxied, from('198.51.100.7, 203.0.113.1')), /503/);
  await t.rejects(WebClient.connect(proxied, from('2001:db8::2')), /503/);
  proxied.run('ban', '203.0.113.1');
  t.equal(await first.closing(), closeCodes.ended);
  t.equal((await get(proxied, '/', from('203.0.113.1').headers)).status, 403);
});

t.test('the round trip is the lowest sample, and is measured only while it matters', async (t) => {
  const pulse = new Pulse(0);
  t.notOk(pulse.launch(2000));
  pulse.measure(true, 2000);
  for (const [at, trip] of [
    [3000, 120],
    [4000, 80],
    [5000, 900],
  ]) {
    t.ok(pulse.launch(at));
    t.notOk(pulse.launch(at + 1), 'one at a time');
    pulse.heardPong(at + trip);
  }
  t.notOk(pulse.heardPong(7000), 'a pong that nobody asked for is no sample');
  t.equal(pulse.roundTrip(), 80);
  pulse.measure(false, 7000);
  t.equal(pulse.roundTrip(), 0);
});

t.test('a silent peer is pinged and then given up, sooner when a room is waiting for it', async (t) => {
  const deadAt = (onTheClock) => {
    const pulse = Object.assign(new Pulse(0), { onTheClock });
    let now = 0;
    for (; !pulse.isDead(now); now += 250) pulse.launch(now);
    return now;
  };
  t.ok(deadAt(true) < 15_000);
  t.ok(deadAt(false) > 30_000 && deadAt(false) < 50_000);
});
