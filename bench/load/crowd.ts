/** Rooms full of contestants, and the ways in which they play. */
import { setTimeout as sleep } from 'node:timers/promises';
import { Contestant, type Venue } from './contestant.ts';

const JOINING_AT_ONCE = 200;
const GUESSES_IN_A_MATCH = 25;
export const THINK_MS = 2000;
const PATIENCE_MS = 60_000;

export async function until(what: string, isSo: () => boolean): Promise<void> {
  for (const end = performance.now() + PATIENCE_MS; !isSo(); await sleep(5)) {
    if (performance.now() > end) throw new Error(`Gave up waiting for ${what}.`);
  }
}

export class Crowd {
  readonly rooms: Contestant[][];
  readonly everyone: Contestant[];
  readonly #venue: Venue;

  constructor(venue: Venue, players: number, roomSize: number) {
    this.#venue = venue;
    const away = (seat: number) => (venue.scattered && seat > 0 ? 1 + ((seat - 1) % (venue.ports.length - 1)) : 0);
    this.rooms = Array.from({ length: Math.ceil(players / roomSize) }, (_, room) =>
      Array.from({ length: roomSize }, (_, seat) => new Contestant(venue, room + away(seat))),
    );
    this.everyone = this.rooms.flat();
  }

  /** Owners first, since their guests need the code. */
  async join(prefix = 'Player'): Promise<void> {
    let number = 0;
    const inTurn = (joins: (() => Promise<void>)[]) => {
      const queue = joins.values();
      const lane = async () => {
        for (const join of queue) await join();
      };
      return Promise.all(Array.from({ length: JOINING_AT_ONCE }, lane));
    };
    const join = (player: Contestant, code?: string) => () => player.join(`${prefix} ${++number}`, code);
    await inTurn(this.rooms.map(([owner]) => join(owner)));
    await inTurn(this.rooms.flatMap(([owner, ...guests]) => guests.map((guest) => join(guest, owner.code))));
  }

  async start(): Promise<void> {
    for (const [owner] of this.rooms) owner.start();
    await until('the first question', () => this.everyone.every((player) => player.asked));
  }

  /** Takes each room to a different point in its match, so that any few seconds hold their share of reveals and results. */
  async spread(): Promise<void> {
    for (const [index, room] of this.rooms.entries()) {
      for (const player of room) {
        let left = index % GUESSES_IN_A_MATCH;
        this.#atEachTurn(player, () => left-- > 0);
      }
    }
    await this.rest(false);
  }

  /** Everyone guesses as soon as they are asked. */
  saturate(): void {
    for (const player of this.everyone) this.#atEachTurn(player, () => true);
  }

  /** Everyone guesses every two seconds, each at a moment of their own. Returns the way to stop. */
  pace(): () => void {
    const order = this.everyone.map((player) => ({ player, at: Math.random() })).sort((a, b) => a.at - b.at);
    for (const { player } of order) player.onTurn = () => {};
    const began = performance.now();
    let turns = 0;
    const timer = setInterval(() => {
      for (const due = ((performance.now() - began) / THINK_MS) * order.length; turns < due; turns++) {
        const { player } = order[turns % order.length];
        if (player.asked) player.guess();
      }
    }, 1);
    return () => clearInterval(timer);
  }

  /** Waits until every guess has had its verdict. */
  async rest(interrupt = true): Promise<void> {
    const { tally } = this.#venue;
    if (interrupt) for (const player of this.everyone) player.onTurn = () => {};
    await until('a verdict on every guess', () => tally.verdicts === tally.guesses);
  }

  /** Plays one question, with the owner guessing last. Returns the time from that guess until everyone has the next. */
  async release(): Promise<number> {
    const [last, ...others] = this.everyone;
    const { questions } = last;
    const playOut = async (player: Contestant) => {
      let guessedAt = 0;
      while (player.asked && player.questions === questions) {
        guessedAt = performance.now();
        player.guess();
        await player.turn();
      }
      return guessedAt;
    };
    await Promise.all(others.map(playOut));
    await sleep(100);
    const asked = Promise.all(others.map((player) => player.turn()));
    const guessedAt = await playOut(last);
    await asked;
    if (!last.asked) await last.turn();
    return performance.now() - guessedAt;
  }

  #atEachTurn(player: Contestant, goesOn: () => boolean): void {
    player.onTurn = () => {
      if (player.asked && goesOn()) player.guess();
    };
    player.onTurn();
  }
}
