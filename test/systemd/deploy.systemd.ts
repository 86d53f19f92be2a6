// docs/deploying.md, followed on a server with real systemd. `run` boots that server and starts this file.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Buzzline, oddPack } from '../server/buzzline.ts';
import { fixture, overSsh, overTls } from '../server/net/edge-client.ts';
import { newCommand, Repository } from '../system/repository.ts';

const { SERVER_INIT, SERVER_ROOT } = process.env;
const PASSWORD = 'pa$$&word';
const INSTALL = '/srv/clone/deploy/install /srv/buzzline.git';
const PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

const repository = new Repository(path.join(SERVER_ROOT, 'srv'));
const door = Object.assign(new Buzzline(), { port: 5020, env: { BUZZLINE_SSH_PORT: 5022 } });
let ada;
let bob;
let good;

t.teardown(() => {
  for (const player of door.players) player.close();
});

function attempt(script) {
  const shell = ['env', '-i', `PATH=${PATH}`, 'HOME=/root', 'bash', '-ec', `cd; ${script}`];
  return spawnSync('nsenter', ['--target', SERVER_INIT, '--all', ...shell], { encoding: 'utf8' });
}

function root(script) {
  const { status, stdout, stderr } = attempt(script);
  if (status !== 0) throw new Error(`${script} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

const status = (aim = '') => JSON.parse(attempt(`buzzline status --json ${aim}`).stdout || '{}');
const unit = (property, name = 'buzzline') => root(`systemctl show --value --property ${property} ${name}`);

async function withinMinutes(what, isSo) {
  for (const end = Date.now() + 6 * 60_000; !isSo(); await sleep(2000)) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}`);
  }
}

t.test('one command installs a server that uses MariaDB', async (t) => {
  good = repository.push('First');
  attempt('until systemctl is-system-running --wait | grep -qE "running|degraded"; do sleep 1; done');
  root(`mariadb <<'SQL'
    CREATE DATABASE buzzline;
    CREATE USER buzzline@localhost IDENTIFIED BY '${PASSWORD}';
    GRANT ALL ON buzzline.* TO buzzline@localhost;\nSQL`);
  root(`mkdir /etc/buzzline
    echo 'BUZZLINE_DATABASE=mysql://buzzline:${PASSWORD}@localhost/buzzline' >/etc/buzzline/buzzline.env`);
  root(INSTALL);
  t.match(status(), { commit: good, pid: Number(unit('MainPID')) });
  t.equal(root(`stat -c %U /proc/${unit('MainPID')}`), 'buzzline');
  t.equal(root('stat -c "%U %a" /etc/buzzline/buzzline.env'), 'root 600');
  t.equal(root('find /opt/buzzline ! -user root -o ! -type l -perm /022'), '');
});

t.test("an import from root's home reaches that database, and is played", async (t) => {
  fs.writeFileSync(path.join(SERVER_ROOT, 'root/odd.json'), JSON.stringify({ format: 1, ...oddPack() }));
  t.match(root('buzzline import odd.json'), 'mysql://');
  [ada] = await door.match('feud pack=odd seconds=600', 'Ada');
  await ada.see('Guess 1');
  ada.type('giraffe');
  await ada.see('+40');
});

t.test('installing again changes nothing', async (t) => {
  const settings = () => root('cat /etc/buzzline/*');
  const before = [status().pid, settings()];
  root(INSTALL);
  t.same([status().pid, settings()], before);
});

t.test('the timer deploys a pushed commit under a half-typed guess', async (t) => {
  ada.socket.write('trom');
  good = repository.push('Add /wave', newCommand('wave', 'session.tell(text("Hello from the new release"))'));
  await withinMinutes('the deploy', () => status().commit === good && status().updater.probation);
  ada.type('bone', '/wave');
  await ada.see('+30');
  await ada.see('Hello from the new release');
  t.same([unit('ActiveState'), unit('NRestarts'), Number(unit('MainPID'))], ['active', '0', status().pid]);
});

t.test('a reload keeps the player, feeds the watchdog, and is not taken for a crash', async (t) => {
  root('systemctl start buzzline-update');
  const { pid } = status();
  root('systemctl reload buzzline');
  t.not(status().pid, pid);
  await sleep(35_000);
  root('systemctl start buzzline-update');
  t.match(status(), { commit: good, pid: Number(unit('MainPID')), updater: { failure: null } });
  ada.type('volcano');
  await ada.see('+20');
});

t.test('a release that hangs on probation is restarted by the watchdog, and rolled back by the timer', async (t) => {
  const commit = repository.push('Add /hang', newCommand('hang', 'for (;;);'));
  root('systemctl start buzzline-update');
  t.equal(status().commit, commit);
  ada.type('/hang');
  await withinMinutes('the watchdog', () => unit('NRestarts') === '1');
  await withinMinutes('the rollback', () => status().commit === good);
  t.match(status().updater.failure, { commit, why: /crashed|not answering/ });
  const { key } = ada;
  ada = await door.connect();
  ada.type(key);
  await ada.see('Name odd thing number');
});

t.test('SSH, and HTTPS on port 443, are served from the sandbox and outlast a reload', async (t) => {
  for (const name of ['first.crt', 'first.key']) fs.copyFileSync(fixture(name), path.join(SERVER_ROOT, 'root', name));
  root(`buzzline certificate first.crt first.key
    printf 'BUZZLINE_%s\\n' SSH_PORT=5022 HTTPS_PORT=443 TLS_CERT=/etc/buzzline/tls/cert.pem \\
      TLS_KEY=/etc/buzzline/tls/key.pem >>/etc/buzzline/buzzline.env
    systemctl enable buzzline-https.socket
    systemctl restart buzzline`);
  ada = await overSsh(door);
  ada.type('Eve');
  await ada.see('Welcome, Eve');
  for (const when of ['at the start', 'after a reload']) {
    const browser = await overTls(door, { port: 443 });
    browser.type('GET / HTTP/1.1', 'Host: localhost', '');
    await t.resolves(browser.see('200 OK'), when);
    root('systemctl reload buzzline');
  }
  ada.type('/who all');
  await ada.see('Eve');
});

t.test('two nodes behind HAProxy take its place, with its host key', async (t) => {
  const hostKey = () => root('cat /var/lib/buzzline/ssh_host_ed25519_key');
  const before = hostKey();
  root(`echo 'requirepass sesame' >>/etc/redis/redis.conf
    systemctl restart redis-server
    printf 'BUZZLINE_%s\\n' REDIS=redis://:sesame@localhost PUBLIC_URL=https://localhost >>/etc/buzzline/buzzline.env
    systemctl disable --now buzzline buzzline-https.socket
    systemctl enable --now buzzline@{1..2}
    cp /opt/buzzline/current/deploy/haproxy.cfg /etc/haproxy/haproxy.cfg
    echo FRONT_HTTPS=:::443 >>/etc/default/haproxy
    systemctl restart haproxy`);
  [ada] = await door.room('feud pack=odd seconds=600', 'Ada');
  bob = await overSsh(door);
  bob.type('Bob', ada.code);
  await bob.see('Rejoin key');
  ada.type('/start');
  await bob.see('Guess 1');
  t.same([status('--node 1').players, status('--node 2').players], [1, 1]);
  t.same([hostKey(), root('find /var/lib/buzzline -name "ssh_host*" | wc -l')], [before, '1']);
  const browser = await overTls(door, { port: 443 });
  browser.type('GET / HTTP/1.1', 'Host: localhost', '');
  await t.resolves(browser.see('200 OK'));
});

t.test('a deploy, a reload and a rollback go through both nodes, and drop nobody', async (t) => {
  async function bothServe(commit, guess, points) {
    for (const node of [1, 2]) {
      t.match(status(`--node ${node}`), { commit, pid: Number(unit('MainPID', `buzzline@${node}`)) });
      t.equal(unit('NRestarts', `buzzline@${node}`), '0');
    }
    for (const player of [ada, bob]) player.type(guess);
    for (const player of [ada, bob]) await player.see(points);
  }
  const commit = repository.push('For the nodes');
  root('systemctl start buzzline-update');
  await withinMinutes('the deploy', () => status('--node 2').commit === commit);
  root(`systemctl reload buzzline@2; ${INSTALL}`);
  t.equal(
    attempt('systemctl is-enabled buzzline').stdout.trim(),
    'disabled',
    'the installer leaves the nodes in charge',
  );
  await bothServe(commit, 'giraffe', '+40');
  root('buzzline rollback');
  await bothServe(good, 'trombone', '+30');
});

t.test('uninstalling keeps the data, and a new install finds it', async (t) => {
  root('buzzline uninstall');
  t.equal(
    root('ls -d /opt/buzzline /usr/local/bin/buzzline /etc/systemd/system/{,*/}buzzline* 2>/dev/null || true'),
    '',
  );
  await ada.disconnection();
  repository.push('Again');
  root(`systemctl stop haproxy; ${INSTALL}`);
  t.match(root('buzzline export odd'), 'Giraffe');
});
