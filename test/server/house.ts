// Sessions and rooms on a fake clock, over a real database, with no sockets.
// With BUZZLINE_TEST_TRANSPORT=delayed, as `npm test` runs these tests a second time, they meet across a slow boundary.
// With BUZZLINE_TEST_TRANSPORT=redis, as a system test runs them, they are on two nodes of a cluster.

import { text as readAll } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pino } from 'pino';
import { Records } from '../../db/records.ts';
import { Core } from '../../server/app/core.ts';
import { openSession } from '../../server/session/lifetime.ts';
import { greet } from '../../server/session/resume.ts';
import { Buzzline, eventually, oddPack } from './buzzline.ts';
import { DelayedTransport } from './delayed-transport.ts';
import { wordsOf } from './games/table.ts';

export const NO_LIMITS = { maxConnections: 0, maxPerAddress: 0, maxLinesPerSecond: 0 };

const TRANSPORT = process.env.BUZZLINE_TEST_TRANSPORT;

class FakeClock {
  #now = 0;
  alarms = new Set();

  now() {
    return this.#now;
  }

  resumeFrom(time) {
    this.#now = time;
  }

  date() {
    return Date.now();
  }

  alarm(at, ring) {
    const alarm = { at, ring };
    this.alarms.add(alarm);
    return () => this.alarms.delete(alarm);
  }

  advance(ms) {
    const until = this.#now + ms;
    for (;;) {
      const [next] = [...this.alarms].sort((a, b) => a.at - b.at);
      if (!next || next.at > until) break;
      this.alarms.delete(next);
      this.#now = Math.max(this.#now, next.at);
      next.ring();
    }
    this.#now = until;
  }
}

/** A player, and the connection that they are at the end of. */
class Guest {
  sent = [];
  closed = false;
  measured = false;
  lag = 0;
  #read = 0;

  constructor(house, kind, address) {
    Object.assign(this, { house, address, hasButtons: kind === 'web', reconnects: kind === 'web' });
  }

  send(message) {
    this.sent.push(message);
  }

  close() {
    this.closed = true;
  }

  measure(on) {
    this.measured = on;
  }

  roundTrip() {
    return this.lag;
  }

  hidesSecrets() {
    return true;
  }

  set() {
    return [];
  }

  get prompt() {
    return this.sent.findLast((message) => message.type === 'prompt');
  }

  get code() {
    return this.session.state.room;
  }

  get key() {
    return this.session.state.key;
  }

  /** What this player has been told since the last call. */
  heard() {
    const fresh = this.sent.slice(this.#read);
    this.#read = this.sent.length;
    return fresh.map(wordsOf).filter(Boolean).join('\n');
  }

  /** Types, waits for whatever that sets going, and returns the reply. */
  async type(...lines) {
    this.heard();
    for (const line of lines) {
      this.session.line(line);
      await this.house.settled();
    }
    return this.heard();
  }

  async drop() {
    this.session.disconnected(this);
    await this.house.settled();
  }
}

export class House {
  logged = [];
  /** Every match's result, as it was written. */
  results = [];
  reports = [];
  #guests = [];
  #draws = 0;
  #transport;
  #roomsCore;

  /** The first start imports a pack, so the tests in a file share one installation and keep their names apart. */
  static async install(t) {
    const app = await Buzzline.install(t);
    app.addPack(oddPack(30));
    return app;
  }

  /** Any rooms that an earlier house checkpointed are there if `keepRooms`. A house that is `succeeding` is not begun. */
  static async open(t, { stateDir }, { keepRooms = false, succeeding = false, ...flags } = {}) {
    const house = new House();
    const log = pino({ level: 'warn' }, { write: (line) => house.logged.push(JSON.parse(line)) });
    house.clock = new FakeClock();
    house.records = await Records.open({ stateDir, log });
    house.#watchRecords();
    const defaults = { maxPerAddress: 256, maxLinesPerSecond: 20 };
    const newCore = () =>
      Object.assign(new Core({ clock: house.clock, records: house.records, log, ...defaults, ...flags }), {
        publicUrl: 'http://quiz.test',
      });
    house.core = newCore();
    house.#roomsCore = TRANSPORT === 'redis' ? newCore() : house.core;
    if (TRANSPORT === 'delayed') house.#transport = new DelayedTransport(house.core);
    if (TRANSPORT === 'redis') {
      const { RedisTransport } = await import('./redis-transport.ts');
      house.#transport = await RedisTransport.between(house.core, house.#roomsCore);
    }
    Object.assign(house, { directory: house.#roomsCore.directory, registry: house.core.services.registry });
    if (!keepRooms) house.directory.checkpoints.discard();
    t.teardown(() => house.close());
    if (succeeding) return house;
    house.directory.load();
    house.core.begin();
    if (house.#roomsCore !== house.core) {
      // The two share their records, which have begun.
      house.records.begin = () => {};
      house.#roomsCore.begin();
      await house.#transport.start();
    }
    return house;
  }

  async halt() {
    await this.settled();
    for (const core of new Set([this.#roomsCore, this.core])) core.halt();
    await this.#transport?.stop?.();
  }

  async close() {
    if (this.closed) return;
    this.closed = true;
    await this.halt();
    await this.records.close();
  }

  connect({ kind = 'telnet', address = '192.0.2.1', destination = null, encryption = undefined } = {}) {
    const guest = Object.assign(new Guest(this, kind, address), { encryption });
    guest.session = openSession(this.core.services, guest);
    guest.session.state.destination = destination;
    this.#guests.push(guest);
    return guest;
  }

  /** A browser or a television, with its hello. */
  async browser(hello) {
    const guest = new Guest(this, 'web', '192.0.2.1');
    guest.session = greet(this.core.services, guest, { type: 'hello', version: 1, ...hello });
    this.#guests.push(guest);
    await this.settled();
    return guest;
  }

  /** Strangers in a public room, with its match yet to start. */
  async strangers(words, ...names) {
    const guests = [];
    for (const name of names) guests.push(await this.player(name));
    for (const guest of guests) await guest.type(`/play ${words}`);
    return guests;
  }

  /** The room's state, as a checkpoint has it. */
  stateOf(code) {
    this.directory.checkpoints.save(code);
    return JSON.parse(this.records.local.checkpoints.get(`room:${code}`) ?? 'null');
  }

  /** What a results link leads to. */
  async sheet(code, token, view = undefined) {
    const openedAt = await this.core.services.rooms.openedAt(code, token);
    return openedAt === null ? null : readAll(await this.records.spreadsheet(code, openedAt, view));
  }

  async player(name, how = {}) {
    const guest = this.connect(how);
    await guest.type(name);
    return guest;
  }

  async room(words, ...names) {
    const guests = [];
    for (const name of names) {
      const guest = await this.player(name);
      await guest.type(guests.length === 0 ? `/new ${words}` : `/join ${guests[0].code}`);
      guests.push(guest);
    }
    return guests;
  }

  async match(words, ...names) {
    const guests = await this.room(words, ...names);
    guests[0].session.line('/start');
    await this.settled();
    return guests;
  }

  async wait(ms) {
    await this.settled();
    this.clock.advance(ms);
    await this.#transport?.advance?.(ms);
    await this.settled();
  }

  #watchRecords() {
    const write = this.records.write.bind(this.records);
    this.records.write = (written) => {
      if (written.type === 'result') this.results.push(written.result);
      if (written.type === 'report') this.reports.push(written);
      write(written);
    };
    const draw = this.records.draw.bind(this.records);
    this.records.draw = (request) => {
      this.#draws++;
      return draw(request).finally(() => setImmediate(() => this.#draws--));
    };
  }

  /** Until no session is waiting on the database, no room on a draw, and nothing is crossing between them. */
  async settled() {
    const isQuiet = () => !this.#guests.some(({ session }) => session?.busy) && this.#draws === 0;
    do {
      await this.#transport?.settled?.();
      await nextTurn();
      if (!this.#transport?.inFlight && !isQuiet()) await eventually('the house to settle', isQuiet);
    } while (this.#transport?.inFlight || !isQuiet());
  }
}
