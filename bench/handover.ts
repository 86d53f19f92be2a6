/**
 * Hands a full server over ten times in a row. `npm run bench:handover [-- CONNECTIONS...]`
 *
 * Rooms of four play Feud from the bundled packs, match after match, each player guessing every two seconds. A pause is
 * the longest that anyone waits for a reply, from the start of a reload until the successor has settled. One more
 * connection presses Enter every few milliseconds, so that no pause falls between two guesses.
 */
import { once } from 'node:events';
import net from 'node:net';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Buzzline, eventually } from '../test/server/buzzline.ts';
import { serveCommand } from './load/start.ts';

const HANDOVERS = 10;
const ROOM_SIZE = 4;
const ROOMS_AT_ONCE = 50;
const THINK_MS = 2000;
const PROBE_MS = 5;
const SETTLE_MS = 2000;
const WORDS = 'dog car money water food pizza phone sleep work school shoes music beach coffee keys books'.split(' ');
/** Every way in which a guess is answered. */
const VERDICT = /Survey says|Not on the board|No charge/g;

const limitMs = (connections: number) => (connections <= 100 ? 100 : 500);

class Tally {
  guesses = 0;
  verdicts = 0;
  dropped = 0;
  longestWait = 0;
  playing = true;

  waited(since: number): void {
    this.longestWait = Math.max(this.longestWait, performance.now() - since);
  }
}

class Contestant {
  readonly socket: net.Socket;
  readonly #tally: Tally;
  readonly #owner: boolean;
  #partLine = '';
  #asked = false;
  #guessedAt: number | null = null;
  #turn = 0;

  constructor(port: number, tally: Tally, owner: boolean) {
    this.#tally = tally;
    this.#owner = owner;
    this.socket = net.connect({ host: '127.0.0.1', port, noDelay: true }).setEncoding('latin1');
    this.socket.on('error', () => {}).on('close', () => tally.dropped++);
  }

  async enter(name: string, command: string): Promise<string> {
    let heard = '';
    this.socket.write(`${name}\r\n${command}\r\n`);
    for (;;) {
      heard += await once(this.socket, 'data');
      const code = /Room ([A-Z]{4,6})\W/.exec(heard)?.[1];
      if (code) return code;
    }
  }

  /** `phase`, from 0 to 1, spreads the players evenly over the thinking time. */
  play(phase: number): void {
    this.#turn = Math.floor(phase * 997);
    this.socket.on('data', (chunk: string) => this.#hear(chunk));
    setTimeout(() => setInterval(() => this.#guess(), THINK_MS), phase * THINK_MS);
  }

  #guess(): void {
    if (!this.#tally.playing || !this.#asked || this.#guessedAt !== null) return;
    this.#asked = false;
    this.#guessedAt = performance.now();
    this.#tally.guesses++;
    this.socket.write(`${WORDS[this.#turn++ % WORDS.length]}\r\n`);
  }

  /** A prompt has no line ending, so the last part-line is looked at, and used up if it is one. */
  #hear(chunk: string): void {
    const heard = this.#partLine + chunk;
    const cut = /(Guess \d+ of|Enter when ready)[^\n]*$/.test(heard) ? heard.length : heard.lastIndexOf('\n') + 1;
    const whole = heard.slice(0, cut);
    this.#partLine = heard.slice(cut);
    const verdicts = whole.match(VERDICT)?.length ?? 0;
    this.#tally.verdicts += verdicts;
    if (verdicts > 0 && this.#guessedAt !== null) {
      this.#tally.waited(this.#guessedAt);
      this.#guessedAt = null;
    }
    // A prompt that is shown again while a guess waits asks for nothing new.
    const cue = whole.match(/Guess \d+ of|No charge|That's \d+ for you/g)?.at(-1);
    if (cue) this.#asked = !cue.startsWith('That');
    if (whole.includes('Enter when ready')) this.socket.write('\r\n');
    if (whole.includes('Final scores') && this.#owner) this.socket.write('/again\r\n');
  }
}

async function openRoom(port: number, tally: Tally, room: number): Promise<Contestant[]> {
  const contestants = Array.from({ length: ROOM_SIZE }, (_, seat) => new Contestant(port, tally, seat === 0));
  let command = '/new feud seconds=600';
  for (const [seat, contestant] of contestants.entries()) {
    command = `/join ${await contestant.enter(`Player ${room * ROOM_SIZE + seat}`, command)}`;
  }
  return contestants;
}

async function probe(port: number, tally: Tally): Promise<void> {
  const socket = net.connect({ host: '127.0.0.1', port, noDelay: true });
  socket.write('Probe\r\n');
  await once(socket, 'data');
  await sleep(SETTLE_MS);
  while (tally.playing) {
    const sentAt = performance.now();
    socket.write('\r\n');
    await once(socket, 'data');
    tally.waited(sentAt);
    await sleep(PROBE_MS);
  }
  socket.destroy();
}

/** Returns whether the run kept to its limits. */
async function measure(connections: number): Promise<boolean> {
  const cleanUps: (() => unknown)[] = [];
  const limits = { BUZZLINE_MAX_PER_ADDRESS: 0, BUZZLINE_MAX_LINES_PER_SECOND: 0, BUZZLINE_LOG_LEVEL: 'warn' };
  try {
    const app = await Buzzline.install({ teardown: (cleanUp: () => unknown) => cleanUps.unshift(cleanUp) }, limits);
    await app.serve(serveCommand());
    const tally = new Tally();
    const rooms = Math.ceil(connections / ROOM_SIZE);
    for (let first = 0; first < rooms; first += ROOMS_AT_ONCE) {
      const numbers = Array.from({ length: Math.min(ROOMS_AT_ONCE, rooms - first) }, (_, index) => first + index);
      for (const room of await Promise.all(numbers.map((number) => openRoom(app.port, tally, number)))) {
        for (const contestant of room) contestant.play(Math.random());
        room[0]?.socket.write('/start\r\n');
      }
    }
    const probing = probe(app.port, tally);
    await sleep(3 * SETTLE_MS);
    tally.longestWait = 0;
    await sleep(SETTLE_MS);
    const usual = tally.longestWait;

    const [pauses, freezes]: [number[], number[]] = [[], []];
    for (let handover = 0; handover < HANDOVERS; handover++) {
      tally.longestWait = 0;
      freezes.push((await app.reload()).frozenMs);
      await sleep(SETTLE_MS);
      pauses.push(Math.round(tally.longestWait));
    }
    tally.playing = false;
    await probing;
    await eventually('the last verdicts', () => tally.verdicts >= tally.guesses).catch(() => {});
    const { faults, matches } = await app.status();
    const { guesses, verdicts, dropped } = tally;

    console.log(`\n${rooms * ROOM_SIZE} connections in ${matches} matches; load average ${loadavg()[0]?.toFixed(1)}`);
    console.log(`  longest wait with no handover  ${Math.round(usual)} ms`);
    console.log(`  frozen for                     ${freezes.join(' ')} ms`);
    console.log(`  longest pause                  ${pauses.join(' ')} ms (limit ${limitMs(connections)})`);
    console.log(`  ${guesses} guesses, ${verdicts} verdicts, ${dropped} dropped, ${faults} faults`);
    return Math.max(...pauses) < limitMs(connections) && guesses === verdicts && dropped + faults === 0;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 5000];
if (!sizes.every((size) => Number.isInteger(size) && size > 0)) throw new Error('Give numbers of connections.');
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
let passed = true;
for (const size of sizes) passed = (await measure(size)) && passed;
if (!passed) console.error('A run was too slow, or lost something.');
process.exit(passed ? 0 : 1);
