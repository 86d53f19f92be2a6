// A private Redis for tests, set up as it comes. `BUZZLINE_TEST_REDIS` names another binary, such as `valkey-server`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { scratchFolder } from '../db/engines.ts';
import { eventually, freePort } from '../server/buzzline.ts';

const BINARY = process.env.BUZZLINE_TEST_REDIS ?? 'redis-server';
const NO_SERVER = `${BINARY} was not found: install it, or set BUZZLINE_TEST_REDIS`;
export const PASSWORD = 'hush-hush-4711';

/** Test options that skip a test when there is no server to start. In CI that is a failure. */
export function needsRedis() {
  if (spawnSync(BINARY, ['--version']).status === 0) return {};
  if (process.env.CI === 'true') throw new Error(NO_SERVER);
  return { skip: NO_SERVER };
}

export class RedisServer {
  folder = scratchFolder();
  #flags;
  #process;

  /** `settings` are lines of its configuration file. */
  static async start(settings = [], flags = []) {
    const server = new RedisServer();
    server.port = await freePort();
    const file = path.join(server.folder, 'redis.conf');
    const own = [`port ${server.port}`, 'bind 127.0.0.1', `dir ${server.folder}`, `requirepass ${PASSWORD}`];
    fs.writeFileSync(file, [...own, ...settings, ''].join('\n'));
    server.#flags = [file, ...flags];
    process.prependListener('exit', () => server.#process?.kill('SIGKILL'));
    await server.start();
    return server;
  }

  get url() {
    return `redis://:${PASSWORD}@127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.#process.pid;
  }

  async start() {
    this.#process = spawn(BINARY, this.#flags, { stdio: 'ignore' });
    this.#process.unref();
    await eventually('Redis to start', () => this.command('ping').then(Boolean, () => false));
  }

  /** It is killed, so it comes back with what it last saved: nothing, unless it was told to. */
  async stop() {
    const running = this.#process;
    this.#process = undefined;
    running?.ref();
    if (running?.kill('SIGKILL')) await once(running, 'exit');
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  async connect() {
    const { Redis } = await import('ioredis');
    const options = { protocol: 2, lazyConnect: true, retryStrategy: null, enableReadyCheck: false };
    const client = new Redis(this.url, options).on('error', () => {});
    await client.connect();
    return client;
  }

  async command(...words) {
    const client = await this.connect();
    return client.call(...words).finally(() => client.disconnect());
  }
}

/** The network between one node and Redis. Cut, it loses everything without a word, as a pulled cable does. */
export class Cable {
  isCut = false;
  delay = 0;
  #sockets = new Set();

  static async to(t, redis) {
    const cable = new Cable();
    const server = net.createServer({ noDelay: true }, (near) => cable.#carry(near, redis.port));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    cable.url = redis.url.replace(/\d+$/, server.address().port);
    t.teardown(() => {
      server.close();
      cable.mend();
    });
    return cable;
  }

  cut() {
    this.isCut = true;
  }

  /** Connections that lost bytes cannot go on. */
  mend() {
    this.isCut = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  #carry(near, port) {
    const far = net.connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.add(from);
      from.on(
        'data',
        (bytes) => this.isCut || (this.delay ? setTimeout(() => to.write(bytes), this.delay) : to.write(bytes)),
      );
      from.on('error', () => {});
      from.on('close', () => {
        this.#sockets.delete(from);
        if (!this.isCut) to.destroy();
      });
    }
  }
}
