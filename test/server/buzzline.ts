// The built server as a real process, and players on real sockets.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { ask } from '../../server/admin/client.ts';
import { Reloaded, Status } from '../../server/admin/requests.ts';
import { freePort } from '../ports.ts';

export const BIN = fileURLToPath(import.meta.resolve('#dist/server/cli/main.js'));

export const ON_WINDOWS = process.platform === 'win32';

/** Only how long a failing test takes to say so. */
const PATIENCE_MS = 40_000;

export { freePort };

export async function eventually(what, isSo, patience = PATIENCE_MS) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(25)) {
    const found = await isSo();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** The environment as a user has it: without the test runner's loaders, or settings meant for another server. */
export function plainEnv() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_OPTIONS|_?TAP|BUZZLINE_)/.test(name)),
  );
}

export function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'buzzline-'));
  t.teardown(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Surveys that differ only in their number, so a test always knows the answers. */
export function oddPack(count = 8) {
  const answers = Object.entries({ Giraffe: 40, Trombone: 30, Volcano: 20, Spinach: 10 });
  const surveys = Array.from({ length: count }, (_, index) => ({
    question: `Name odd thing number ${index + 1}.`,
    answers: answers.map(([text, points]) => ({ text, points })),
  }));
  return { name: 'odd', surveys };
}

/** One installation, with a state folder and a port of its own. It is stopped and removed when the test ends. */
export class Buzzline {
  players = [];

  static async install(t, env = {}) {
    const app = new Buzzline();
    app.stateDir = scratchFolder(t);
    const seeded = process.env.BUZZLINE_TEST_SEEDED;
    if (seeded && !env.BUZZLINE_DATABASE) fs.cpSync(seeded, app.stateDir, { recursive: true });
    app.port = await freePort();
    const own = { HOST: '127.0.0.1', PORT: app.port, WEB_PORT: 'off', STATE_DIR: app.stateDir };
    app.env = {
      ...plainEnv(),
      ...Object.fromEntries(Object.entries(own).map(([key, value]) => [`BUZZLINE_${key}`, value])),
      ...env,
    };
    t.teardown(async () => {
      for (const player of app.players) player.close();
      await app.stop('SIGKILL');
    });
    return app;
  }

  static async start(t, env = {}, ...packs) {
    const app = await Buzzline.install(t, env);
    for (const pack of packs) app.addPack(pack);
    await app.serve();
    return app;
  }

  get output() {
    return fs.readFileSync(path.join(this.stateDir, 'output.log'), 'utf8');
  }

  /** The serving process, which after a handover is not the one that was started. */
  get pid() {
    return Number(fs.readFileSync(path.join(this.stateDir, 'buzzline.pid'), 'utf8'));
  }

  /** The log's entries with this message. */
  logged(message) {
    const entries = this.output.match(/^\{.*\}$/gm) ?? [];
    return entries.map((line) => JSON.parse(line)).filter((entry) => entry.msg === message);
  }

  status() {
    return ask(this.stateDir, { type: 'status' }, Status);
  }

  /** Unlike `run('reload')`, this lets the test's own players go on meanwhile. */
  async reload() {
    const reloaded = await ask(this.stateDir, { type: 'reload' }, Reloaded);
    await this.status();
    return reloaded;
  }

  run(...args) {
    return spawnSync(process.execPath, [BIN, ...args], { env: this.env, encoding: 'utf8', timeout: PATIENCE_MS });
  }

  /** Unlike `run`, this lets the test's own sockets go on meanwhile. Gives all that was printed. */
  runAside(...args) {
    return new Promise((resolve) =>
      execFile(process.execPath, [BIN, ...args], { env: this.env }, (_error, stdout, stderr) =>
        resolve(stdout + stderr),
      ),
    );
  }

  addPack(pack, ...flags) {
    const file = path.join(this.stateDir, `${pack.name}.json`);
    fs.writeFileSync(file, JSON.stringify({ format: 1, ...pack }));
    const { status, stdout, stderr } = this.run('import', file, ...flags);
    if (status !== 0) throw new Error(`The import failed: ${stderr}`);
    return stdout;
  }

  /** The server gets a process group of its own, so that its successors can be stopped with it. */
  async serve([program, ...args] = [process.execPath, BIN, 'serve'], cwd = undefined, patience = PATIENCE_MS) {
    const log = fs.openSync(path.join(this.stateDir, 'output.log'), 'a');
    const before = this.output.length;
    this.child = spawn(program, args, { env: this.env, cwd, stdio: ['ignore', log, log], detached: !ON_WINDOWS });
    fs.closeSync(log);
    await eventually(
      'the server to start',
      () => {
        if (this.child.exitCode !== null) throw new Error(`The server did not start: ${this.output.slice(before)}`);
        return this.output.slice(before).includes('Buzzline is ready');
      },
      patience,
    );
  }

  /** Signals the whole group, as Ctrl-C does. Returns the exit code of the process that was started. */
  async stop(signal = 'SIGTERM') {
    const { child } = this;
    if (!child) return null;
    this.child = null;
    const exited = child.exitCode === null && child.signalCode === null ? once(child, 'exit') : null;
    try {
      // Windows has neither groups nor signals.
      if (ON_WINDOWS) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
      else process.kill(-child.pid, signal);
    } catch {
      // Already gone.
    }
    await exited;
    return child.exitCode;
  }

  async connect(options = {}) {
    const player = await Player.connect({ host: '127.0.0.1', port: Number(this.port), ...options });
    this.players.push(player);
    return player;
  }

  async player(name, options = {}) {
    const player = await this.connect(options);
    player.name = name;
    player.type(name);
    await player.see(`Welcome, ${name}`);
    return player;
  }

  async rejoin(key) {
    const player = await this.connect();
    player.type(key);
    await player.see('Good to have you back');
    return player;
  }

  /** Signs the players in and seats them in one new room. Each gets a `code` and a `key`. */
  async room(game, ...names) {
    const players = [];
    for (const name of names) {
      const player = await this.player(name);
      player.type(players.length === 0 ? `/new ${game}` : `/join ${players[0].code}`);
      [, player.code] = await player.see(/Room ([A-Z]{4,6})\b/);
      [, player.key] = await player.see(/Rejoin key: (\S+)\s/);
      players.push(player);
    }
    return players;
  }

  async match(game, ...names) {
    const players = await this.room(game, ...names);
    players[0].type('/start');
    return players;
  }
}

/** A raw client, like nc. `see` uses up the output to the end of what it finds. */
export class Player {
  name = 'a client';
  raw = '';
  closed = false;
  #seen = 0;
  #wake = () => {};

  static async connect(options) {
    const player = new Player();
    player.socket = net.connect({ noDelay: true, ...options }).setEncoding('utf8');
    await once(player.socket, 'connect');
    player.#listen(player.socket);
    return player;
  }

  /** The real `telnet`, on pipes. */
  static telnet(port) {
    return Player.running('inetutils-telnet', ['127.0.0.1', String(port)], { TERM: 'dumb' });
  }

  /** Any client program, on pipes. `exit` resolves to its status, and `errors` is its standard error. */
  static running(program, args, env = {}) {
    const player = new Player();
    const child = spawn(program, args, { env: { ...plainEnv(), ...env } });
    player.socket = { write: (lines) => child.stdin.write(lines.replaceAll('\r', '')), destroy: () => child.kill() };
    Object.assign(player, { child, errors: '', exit: once(child, 'close').then(([status]) => status) });
    child.stdin.on('error', () => {});
    child.stderr.on('data', (chunk) => (player.errors += chunk));
    player.#listen(child.stdout.setEncoding('utf8'));
    return player;
  }

  /** On a stream that is open already, such as a TLS socket or an SSH channel. */
  static on(stream) {
    const player = new Player();
    player.socket = stream.setEncoding('utf8');
    player.#listen(stream);
    return player;
  }

  #listen(stream) {
    stream.on('error', () => {});
    stream.on('data', (chunk) => {
      this.raw += chunk;
      this.#wake();
    });
    stream.on('close', () => {
      this.closed = true;
      this.#wake();
    });
  }

  get text() {
    return stripVTControlCharacters(this.raw);
  }

  type(...lines) {
    this.socket.write(lines.map((line) => `${line}\r\n`).join(''));
  }

  close() {
    this.socket.destroy();
  }

  async see(wanted) {
    const pattern = typeof wanted === 'string' ? new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')) : wanted;
    const end = Date.now() + PATIENCE_MS;
    for (;;) {
      const found = pattern.exec(this.text.slice(this.#seen));
      if (found) {
        this.#seen += found.index + found[0].length;
        return found;
      }
      if (this.closed || Date.now() > end) {
        throw new Error(
          `${this.name} ${this.closed ? 'was cut off before' : 'never saw'} ${wanted}, after:\n${this.text.slice(-600)}`,
        );
      }
      await new Promise((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, 500).unref();
      });
    }
  }

  async disconnection() {
    await eventually(`${this.name} to be disconnected`, () => this.closed);
  }
}
