// One server's life, in order. Ada stays connected through every step that does not crash the server.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import Database from 'libsql';
import t from 'tap';
import { eventually, oddPack } from '../server/buzzline.ts';
import { newCommand } from './repository.ts';
import { hasUsers, SECRET, Site } from './site.ts';

const site = await Site.install(t);
const { repository } = site;
const SERVE = 'server/app/serve.ts';
let ada;
let good;

async function deploy(t, subject, additions = {}) {
  const commit = repository.push(subject, additions);
  const { code, output } = await site.run('update');
  t.match([code, output], [0, `${commit.slice(0, 7)} is live`], subject);
  return commit;
}

async function isStillPlaying(t) {
  ada.type('/look');
  t.ok(await ada.see('Name odd thing number'), 'Ada is still in her match');
}

async function isRejected(t, commit, why) {
  t.match(await site.status(), { commit: good, updater: { failure: { commit, why } } });
  t.equal(site.behind('current'), good);
  t.notOk(site.releases.includes(commit), 'its files are gone');
  t.same(await site.run('update'), { code: 0, output: '' }, 'it is not tried again');
}

t.test('the first commit is built, rehearsed and started', async (t) => {
  good = repository.push('First');
  t.match(await site.run('update'), { code: 0, output: 'The server is stopped' });
  t.match(await site.run('update', '--force'), { code: 0, output: /feud mode=.*played[\s\S]*is live/ });
  t.equal((await site.status()).commit, good);
  await site.run('update');
  t.equal(site.behind('updater'), good);
  t.same(await site.run('update'), { code: 0, output: '' }, 'with no new commit, a run is silent');
});

t.test("the timer follows another user's repository", { skip: !hasUsers && 'it needs root' }, async (t) => {
  const give = (owner) => execFileSync('chown', ['-R', owner, repository.bare]);
  give('nobody');
  t.teardown(() => give('root'));
  // The timer has neither.
  const { SUDO_UID: _, HOME: __, ...env } = site.env;
  // Git finds a folder whose .git is left off, and follows links.
  fs.symlinkSync(repository.bare, site.path('linked.git'));
  for (const address of [site.path('linked'), `file://${repository.bare}`, repository.bare]) {
    site.set('update.env', { REPOSITORY: address });
    t.match(
      spawnSync(site.path('buzzline'), ['update'], { env, encoding: 'utf8' }),
      { status: 0, stderr: /^$/ },
      address,
    );
  }
  t.match(
    String(spawnSync('git', ['ls-remote', repository.bare], { env }).stderr),
    'dubious',
    'no trust is left behind',
  );
});

t.test("the wrapper imports into the service's database, from a file that only its caller can read", async (t) => {
  fs.writeFileSync(site.path('odd.json'), JSON.stringify({ format: 1, ...oddPack() }), { mode: 0o600 });
  t.match(await site.run('import', site.path('odd.json')), { code: 0, output: site.path('data/buzzline.db') });
  [ada] = await site.door.match('feud pack=odd seconds=600', 'Ada');
  await ada.see('Guess 1');
});

t.test('a lone server has no nodes to aim at', async (t) => {
  t.match(await site.run('status', '--node', '1'), { code: 1, output: 'This machine has no nodes' });
});

t.test('a good commit goes live under a player, and a second run does not overlap the first', async (t) => {
  good = repository.push('Add /wave', {
    ...newCommand('wave', 'session.tell(text("The secret is " + process.env.SITE_SECRET))'),
    'scripts/build.js': `writeFileSync('dist/builder.json', JSON.stringify({ uid: process.getuid(), env: process.env }));
      writeFileSync('deploy/update', 'changed by the build');`,
  });
  const first = site.run('update');
  await eventually('the build', () => site.releases.includes('next'));
  t.same(await site.run('update'), { code: 0, output: 'Another update is running.\n' });
  t.match(await first, { code: 0, output: 'is live' });
  t.match(await site.status(), { commit: good, updater: { probation: { commit: good } } });
  ada.type('/wave', 'giraffe');
  await ada.see(`The secret is ${SECRET}`);
  await ada.see('+40');
});

t.test('the build sees no settings, and leaves nothing that it could change or that root would run', async (t) => {
  const { uid, env } = JSON.parse(site.read('opt/current/dist/builder.json'));
  t.notMatch(Object.keys(env).join(), /SITE_SECRET|BUZZLINE_/);
  t.equal(site.read('opt/current/deploy/update'), repository.git('show', 'HEAD:deploy/update'));
  t.test('as three users', { skip: !hasUsers && 'needs root' }, async (t) => {
    t.not(uid, 0);
    t.notOk([0, uid].includes(fs.statSync(site.path('data/buzzline.pid')).uid));
    const changeable = ['(', '!', '-user', 'root', '-o', '!', '-type', 'l', '-perm', '/022', ')'];
    t.equal(String(execFileSync('find', [site.path('opt/releases'), ...changeable])), '');
  });
});

t.test('a release gives its updater and units only when its probation is over', async (t) => {
  await site.run('update');
  t.not(site.behind('updater'), good);
  t.match(await site.tenMinutesLater(), { code: 0, output: 'passed its probation' });
  t.equal(site.behind('updater'), good);
  t.equal(site.read('units/buzzline.service'), site.read('opt/current/systemd/buzzline.service'));
  t.equal((await site.status()).updater.probation, null);
});

for (const [what, why, additions] of [
  ['does not build', 'it did not build', { [SERVE]: 'const = ;' }],
  [
    'links its build to files outside',
    'it did not build',
    { 'scripts/build.js': "(await import('node:fs')).symlinkSync(path.resolve('package.json'), 'dist/link');" },
  ],
  ['does not start', 'it failed its rehearsal', { [SERVE]: 'throw new Error("No")' }],
  [
    'breaks one game',
    'it failed its rehearsal',
    { 'server/games/registry.ts': 'games.at(-1).modes[0].start = () => { throw new Error("No"); };' },
  ],
  ['starts only in rehearsal', 'it did not start', { [SERVE]: 'if (process.env.SITE_SECRET) throw new Error("No")' }],
]) {
  t.test(`a commit that ${what} never reaches a player`, async (t) => {
    const { pid } = await site.status();
    const commit = repository.push(`It ${what}`, additions);
    t.match(await site.run('update'), { code: 1, output: why });
    await isRejected(t, commit, why);
    t.match((await site.run('status')).output, new RegExp(`${commit.slice(0, 7)}.*${why}`));
    t.equal((await site.status()).pid, pid);
    await isStillPlaying(t);
  });
}

t.test('a repository that cannot be reached changes nothing', async (t) => {
  fs.renameSync(repository.bare, site.path('away'));
  t.match(await site.run('update'), { code: 1, output: 'Cannot fetch' });
  t.match(await site.status(), { commit: good, updater: { unreachableSince: String } });
  fs.renameSync(site.path('away'), repository.bare);
  t.same(await site.run('update'), { code: 0, output: '' });
  t.equal((await site.status()).updater.unreachableSince, null);
});

t.test('an upgrade with a migration is rolled back by hand under a player, and stays so', async (t) => {
  const upgrade = await deploy(t, 'Add a table', {
    'db/migrations/migrate.ts': "MIGRATIONS['999-trophies'] = (db) => addTable(db, 'trophies', ['id'], { id: 'id' });",
  });
  t.equal((await site.status()).updater.failure, null, 'a good commit ends the warning');
  await eventually('the migration', () => {
    const database = new Database(site.path('data/buzzline.db'), { timeout: 5000 });
    const found = database.prepare("select name from sqlite_master where name = 'trophies'").all();
    database.close();
    return found.length === 1;
  });
  ada.type('trombone');
  await ada.see('+30');

  t.match(await site.run('rollback'), { code: 0, output: 'stays until live has a new commit' });
  t.same(await site.run('update'), { code: 0, output: '' });
  t.match(await site.status(), { commit: good, faults: 0, updater: { hold: upgrade } });
  ada.type('volcano');
  await ada.see('+20');
  t.match(
    await site.run('export', 'odd'),
    { code: 0, output: 'Giraffe' },
    'the older release reads the newer database',
  );
});

t.test('a new commit ends the hold; if it keeps throwing, it is rolled back under a player', async (t) => {
  const commit = await deploy(t, 'Add /trip', newCommand('trip', 'throw new Error("No")'));
  t.equal((await site.status()).updater.hold, null);
  ada.type('/trip');
  await eventually('a fault', async () => (await site.status()).faults === 1);
  t.same(await site.run('update'), { code: 0, output: '' }, 'one fault is forgiven');
  ada.type('/trip', '/trip', '/trip', '/trip');
  await eventually('five faults', async () => (await site.status()).faults === 5);
  t.match(await site.run('update'), { code: 1, output: 'Going back' });
  await isRejected(t, commit, 'it logged 5 errors');
  await isStillPlaying(t);
});

t.test('a commit that crashes on probation is rolled back by a restart, and the match is still there', async (t) => {
  const commit = await deploy(t, 'Add /fall', newCommand('fall', 'process.kill(process.pid, "SIGKILL")'));
  await isStillPlaying(t);
  ada.type('/fall');
  await ada.disconnection();
  site.write('state', 'activating');
  site.write('crashes', '1');
  t.match(await site.tenMinutesLater(), { code: 1, output: 'Going back' });
  await isRejected(t, commit, 'it crashed');

  const { key } = ada;
  ada = await site.door.connect();
  ada.type(key);
  await ada.see('Name odd thing number');
});

t.test('old releases are pruned, but never the one that runs or the last updater that works', async (t) => {
  const updater = good;
  const second = await deploy(t, 'Break the updater', { 'deploy/lib/settings.sh': '[[ $0 != */update ]] || exit 1' });
  t.match(await site.tenMinutesLater(), { code: 0, output: 'the old one stays' });
  const third = await deploy(t, 'Mend the updater');
  t.same(site.releases, [updater, second, third].sort());
  await site.tenMinutesLater();
  t.equal(site.behind('updater'), third);
  await isStillPlaying(t);
});
