// What deploy/install would leave, in a scratch folder: the real scripts and real processes, but no systemd or network.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Buzzline, freePort, plainEnv, scratchFolder } from '../server/buzzline.ts';
import { Repository, ROOT } from './repository.ts';

export const SECRET = 'pa$$word & `more` \\ "so"';

const NOBODY = 65534;

/** Root can play all three parts, if others may run this Node. Anyone else plays them as one user. */
export const hasUsers = process.getuid() === 0 && spawnSync(process.execPath, ['-v'], { uid: NOBODY }).status === 0;

export class Site {
  /** Only for its players: the server is started by the scripts. */
  door = new Buzzline();
  #nodes = [];

  static async install(t) {
    const site = new Site(scratchFolder(t), await freePort());
    t.teardown(() => site.stop());
    return site;
  }

  constructor(folder, port) {
    this.folder = folder;
    this.door.port = port;
    fs.chmodSync(folder, 0o755);
    this.repository = new Repository(folder);
    this.env = { ...plainEnv(), BUZZLINE_CONFIG: this.path('etc'), PATH: `${this.path('bin')}:${process.env.PATH}` };

    for (const each of ['etc', 'bin', 'units', 'opt/state']) fs.mkdirSync(this.path(each), { recursive: true });
    fs.copyFileSync(path.join(import.meta.dirname, 'fixtures/systemctl'), this.path('bin/systemctl'));
    fs.cpSync(path.join(ROOT, 'deploy'), this.path('opt/releases/installer/deploy'), { recursive: true });
    fs.symlinkSync('releases/installer', this.path('opt/updater'));
    fs.symlinkSync('opt/updater/deploy/buzzline', this.path('buzzline'));
    this.repository.git('init', '--bare', this.path('opt/repository.git'));
    this.write('state', 'inactive');
    this.write('crashes', '0');

    const me = os.userInfo().username;
    const [SERVICE_USER, BUILD_USER] = hasUsers ? ['daemon', 'nobody'] : [me, me];
    execFileSync('install', ['-d', '-m', '700', '-o', SERVICE_USER, this.path('data')]);
    const places = { PREFIX: this.path('opt'), UNITS: this.path('units'), REPOSITORY: this.repository.bare };
    this.set('update.env', { ...places, SERVICE_USER, BUILD_USER, RELEASES_KEPT: 2 });
    this.set('buzzline.env', {
      BUZZLINE_HOST: '127.0.0.1',
      BUZZLINE_PORT: port,
      BUZZLINE_WEB_PORT: 'off',
      BUZZLINE_STATE_DIR: this.path('data'),
      // With its backslash escaped, and over two lines.
      SITE_SECRET: SECRET.replace('\\', '\\\\\\\n'),
    });
    this.#lendDependencies();
  }

  /** As if an earlier deploy had installed this lock file, so that none has to. */
  #lendDependencies() {
    const modules = this.path('opt/modules', this.repository.git('rev-parse', 'HEAD:package-lock.json'));
    const places = [fs.realpathSync(path.join(ROOT, 'node_modules')), modules];
    fs.mkdirSync(modules, { recursive: true });
    if (spawnSync('cp', ['-al', ...places]).status !== 0) execFileSync('cp', ['-a', '--remove-destination', ...places]);
  }

  /** `systemctl enable buzzline@NUMBER`. Returns the node's own door. */
  async addNode(number) {
    const door = Object.assign(new Buzzline(), { port: await freePort() });
    fs.mkdirSync(this.path('units/multi-user.target.wants'), { recursive: true });
    fs.symlinkSync('../buzzline@.service', this.path(`units/multi-user.target.wants/buzzline@${number}.service`));
    this.write(`state-${number}`, 'inactive');
    this.write(`crashes-${number}`, '0');
    this.write(`port-${number}`, door.port);
    this.#nodes.push({ door, data: `data/node-${number}` });
    return door;
  }

  systemctl(...args) {
    execFileSync(this.path('bin/systemctl'), args, { env: this.env, stdio: 'ignore' });
  }

  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8').trim();
  }

  write(file, content) {
    fs.writeFileSync(this.path(file), `${content}\n`);
  }

  set(file, settings) {
    const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
    fs.appendFileSync(this.path('etc', file), lines.join(''), { mode: 0o600 });
  }

  behind(link) {
    return path.basename(fs.readlinkSync(this.path('opt', link)));
  }

  get releases() {
    return fs.readdirSync(this.path('opt/releases')).sort();
  }

  /** `sudo buzzline …` */
  async run(...args) {
    const child = spawn(this.path('buzzline'), args, { env: this.env, stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
      });
    }
    const [code] = await once(child, 'close');
    return { code, output };
  }

  async status(...flags) {
    return JSON.parse((await this.run('status', '--json', ...flags)).output);
  }

  /** Moves the end of the probation into the past, and lets the timer come round. */
  async tenMinutesLater() {
    const [commit, ends, crashes] = this.read('opt/state/probation').split(' ');
    this.write('opt/state/probation', `${commit} ${ends - 600} ${crashes}`);
    return await this.run('update');
  }

  stop() {
    for (const { door, data } of [{ door: this.door, data: 'data' }, ...this.#nodes]) {
      for (const player of door.players) player.close();
      const pidFile = `${data}/buzzline.pid`;
      if (fs.existsSync(this.path(pidFile))) spawnSync('sh', ['-c', `kill -KILL ${this.read(pidFile)}`]);
    }
  }
}
