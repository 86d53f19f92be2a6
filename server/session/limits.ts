/**
 * How often a session, and everyone behind one address, may do the things that cost others something.
 * The rates for an address leave room for a class of 200 who all mistype a few times.
 */

import { Refusal } from '../../protocol/refusal.ts';
import { Allowance, type Rate } from './allowance.ts';
import type { Peers } from './peers.ts';

export interface LimitFlags {
  maxPerAddress: number;
  maxLinesPerSecond: number;
}

interface Limit {
  session: Rate;
  address?: Rate;
  refusal: string;
}

const LIMITS = {
  chat: {
    session: { burst: 10, everyMs: 1000 },
    refusal: 'That is a lot of chat. Wait a moment; that line was not sent.',
  },
  /** A command that the whole room is told about. */
  announcement: { session: { burst: 20, everyMs: 1000 }, refusal: 'That is a lot of changes. Wait a moment.' },
  hosting: { session: { burst: 200, everyMs: 200 }, refusal: 'That is a lot of changes. Wait a moment.' },
  invitation: { session: { burst: 30, everyMs: 5000 }, refusal: 'That is a lot of invitations. Wait a little.' },
  /** Inviting the same player again. */
  reminder: { session: { burst: 3, everyMs: 20_000 }, refusal: 'That is a lot of invitations. Wait a little.' },
  report: {
    session: { burst: 5, everyMs: 120_000 },
    address: { burst: 100, everyMs: 60_000 },
    refusal: 'That is a lot of reports. Wait a few minutes.',
  },
  room: {
    session: { burst: 10, everyMs: 3000 },
    address: { burst: 1000, everyMs: 500 },
    refusal: 'That is a lot of coming and going. Wait a little.',
  },
  /** Anything that asks the database, or walks every room or player. */
  lookUp: { session: { burst: 20, everyMs: 1000 }, refusal: 'That is a lot of looking up. Wait a moment.' },
  /** At room codes and rejoin keys. Only wrong guesses count. */
  guess: {
    session: { burst: 8, everyMs: 5000 },
    address: { burst: 1000, everyMs: 1000 },
    refusal: 'Too many wrong codes or keys. Wait a little, then try again.',
  },
  password: {
    session: { burst: 5, everyMs: 30_000 },
    address: { burst: 500, everyMs: 3000 },
    refusal: 'Too many tries at a password. Wait a minute, then try again.',
  },
} satisfies Record<string, Limit>;

export type Act = keyof typeof LIMITS;

/** Wrong passwords for one name, from anywhere. No flag turns this off. */
const PER_NAME: Rate = { burst: 10, everyMs: 30_000 };
/** How many refusals a session may run into before it is disconnected. */
const PATIENCE: Rate = { burst: 15, everyMs: 4000 };

/** A refusal that counts towards being disconnected. */
export class OverLimit extends Refusal {}

interface Actor {
  readonly id: number;
  readonly address: string;
}

export class Limits {
  readonly #allowances = new Map<string, { session: Allowance<number>; address: Allowance<string> }>();
  readonly #perName = new Allowance<string>(PER_NAME);
  readonly #patience = new Allowance<number>(PATIENCE);
  readonly #now: () => number;

  /** 0 for lines a second lifts the limits on a session, and 0 for connections lifts those on an address. */
  constructor({ maxPerAddress, maxLinesPerSecond }: LimitFlags, now: () => number) {
    this.#now = now;
    for (const [act, limit] of Object.entries<Limit>(LIMITS)) {
      this.#allowances.set(act, {
        session: new Allowance(maxLinesPerSecond > 0 ? limit.session : null),
        address: new Allowance(maxPerAddress > 0 ? (limit.address ?? null) : null),
      });
    }
  }

  spend(actor: Actor, act: Act): void {
    const { session, address } = this.#allowances.get(act) ?? {};
    const now = this.#now();
    if (!session?.take(actor.id, now) || !address?.take(actor.address, now)) throw new OverLimit(LIMITS[act].refusal);
  }

  /** A guess is paid for before it is checked, so that being refused says nothing; a right one is then given back. */
  giveBack(actor: Actor, act: Act): void {
    this.#allowances.get(act)?.session.giveBack(actor.id);
    this.#allowances.get(act)?.address.giveBack(actor.address);
  }

  /** Each node keeps its own count too, which holds while the shared one is out of reach. */
  async spendOnName(name: string, peers: Peers): Promise<void> {
    if (this.#perName.take(name, this.#now()) && (await peers.spend(name, PER_NAME))) return;
    throw new OverLimit(LIMITS.password.refusal);
  }

  giveBackToName(name: string, peers: Peers): void {
    this.#perName.giveBack(name);
    void peers.spend(name, PER_NAME, 'back');
  }

  tolerates(actor: Actor): boolean {
    return this.#patience.take(actor.id, this.#now());
  }

  sweep(): void {
    const now = this.#now();
    const perAct = [...this.#allowances.values()].flatMap(({ session, address }) => [session, address]);
    for (const allowance of [...perAct, this.#perName, this.#patience]) allowance.sweep(now);
  }
}
