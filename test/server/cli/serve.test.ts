import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import t from 'tap';
import { Buzzline, freePort, ON_WINDOWS, oddPack } from '../buzzline.ts';

function refuses(t, { status, stdout, stderr }, sentence) {
  t.equal(status, 1);
  t.match(stderr, sentence);
  t.equal(stderr.trimEnd().split('\n').length, 1, 'in one line');
  t.notMatch(stdout + stderr, 'hunter2');
}

t.test('a start that cannot work ends with one sentence that names the fix, and no password', async (t) => {
  const app = await Buzzline.install(t);
  const squatter = net.createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  t.teardown(() => squatter.close());
  const nowhere = `mysql://quiz:hunter2@127.0.0.1:${await freePort()}/quiz`;

  refuses(t, app.run('serve', '--port', String(squatter.address().port)), /is in use.*--port/);
  refuses(t, app.run('serve', '--port', 'lots'), /--port.*give a port number/);
  refuses(t, app.run('serve', `--databse=${nowhere}`), /Unknown option.*--help/);
  refuses(t, app.run('serve', '--database', nowhere), /127\.0\.0\.1.*--database/);
  refuses(t, app.run('serve', '--redis', 'redis://:hunter2@127.0.0.1'), /needs a MySQL --database.*SQLite file/);
  refuses(t, app.run('serve', '--redis', 'hunter2@127.0.0.1'), /--redis.*give redis:/);
});

t.test('a lone server loads nothing of Redis', { skip: ON_WINDOWS && 'it has no signals' }, async (t) => {
  const loaded = 'Object.keys(createRequire(process.argv[1]).cache)';
  const report = `import { createRequire } from 'node:module'; process.on('exit', () => console.log(${loaded}.join()))`;
  const app = await Buzzline.start(t, { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(report)}` });
  await app.match('hangman', 'Ann');
  await app.stop();
  t.match(app.output, /node_modules.pino/);
  t.notMatch(app.output, 'ioredis');
});

t.test('SIGTERM tells the players and exits 0, and the match is there after a restart', async (t) => {
  const app = await Buzzline.start(t, {}, oddPack());
  t.match(app.output, `telnet 127.0.0.1 ${app.port}`);
  const [ann] = await app.match('feud pack=odd rounds=1 pace=fast', 'Ann');
  await ann.see('Guess 1');
  ann.type('giraffe');
  await ann.see('+40');

  t.equal(await app.stop('SIGTERM'), 0);
  await ann.see(new RegExp(`The server is stopping.*${ann.key}`, 's'));
  t.notOk(fs.existsSync(`${app.stateDir}/buzzline.pid`));

  await app.serve();
  const back = await app.connect();
  back.type(ann.key, 'pass');
  await back.see(/Final scores[\s-]*Ann +40/);
});
