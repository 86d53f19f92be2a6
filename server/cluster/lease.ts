/**
 * A node's lease, and who else has one. The rules that the cluster rests on:
 *
 * 1. A node is alive while its key is. Only Redis's clock ends a lease, and every script checks it.
 * 2. A node trusts its lease for less time than Redis gives it, counted from before it asked. Past that it is in doubt,
 *    as on waking from a freeze, and its rooms say and write nothing until it has found out.
 * 3. Any failure puts a node out of touch. It comes back in a new term, and offers all that it has, since Redis may be
 *    empty or behind. Nothing sent in an earlier term is taken.
 * 4. A missing lease means death only to a node that has been in touch for a whole lease. Until then it is Redis that
 *    may have been away, and the other node may be on its way back.
 */
import { randomBytes, randomInt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Refusal } from '../../protocol/refusal.ts';
import { Card } from './parcels.ts';
import type { RedisLink } from './redis.ts';
import type { Reply, Script } from './scripts.ts';

const LEASE_MS = 5000;
const TRUSTED_MS = 4500;
const BEAT_MS = 1000;
const CONNECT_PATIENCE_MS = 1000;
/** A session's id has room for this many. 0 is a lone server. */
const NODE_NUMBERS = 8192;

export class OutOfReach extends Refusal {
  constructor() {
    super('The other servers cannot be reached just now: try again in a moment.');
  }
}

/** `life` is what each of the node's terms begins with. A handover keeps both, and a restart neither. */
export const Identity = z.object({ node: z.number(), life: z.string() });
export type Identity = z.infer<typeof Identity>;

export const LeaseState = z.object({
  term: z.number(),
  inTouch: z.boolean(),
  steady: z.boolean(),
  living: z.array(z.tuple([z.number(), Card])),
  expected: z.array(z.number()),
});
type LeaseState = z.infer<typeof LeaseState>;

interface Events {
  /** Out of touch; in touch again. */
  lost: [];
  back: [];
  gone: [node: number];
  /** The lease has been renewed. `lapsed` are the dead nodes that Redis still has something of. */
  beat: [lapsed: number[]];
  /** A renewal or a return has worked or failed, so any doubt is over. */
  sure: [];
}

export function freshIdentity(): Identity {
  return { node: randomInt(1, NODE_NUMBERS), life: randomBytes(8).toString('hex') };
}

export class Lease extends EventEmitter<Events> {
  readonly node: number;
  readonly life: string;
  /** With this node. */
  living = new Map<number, Card>();
  /** Why it is out of touch; null if it is not. */
  problem: string | null = 'Not connected yet';
  /** Tells Redis all that the node has. */
  register: () => Promise<void> = async () => {};
  readonly #redis: RedisLink;
  readonly #log: Logger;
  readonly #card: () => Card;
  /** Nodes that have been seen or heard of, and are not known to be gone. */
  #expected = new Set<number>();
  #state: 'out' | 'joining' | 'in' | 'ended' = 'out';
  #term = 0;
  #since = 0;
  #trustedUntil = Number.POSITIVE_INFINITY;
  #beating: Promise<void> = Promise.resolve();
  #next: Promise<void> | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor({ node, life }: Identity, redis: RedisLink, log: Logger, card: () => Card) {
    super();
    this.setMaxListeners(0);
    [this.node, this.life] = [node, life];
    this.#redis = redis;
    this.#log = log;
    this.#card = card;
    redis.onClose = () => this.lose(new Error('The connection was closed'));
  }

  get inTouch(): boolean {
    return this.#state === 'in';
  }

  /** In touch, or registering. */
  get isHeld(): boolean {
    return this.#state === 'in' || this.#state === 'joining';
  }

  get inDoubt(): boolean {
    return performance.now() > this.#trustedUntil;
  }

  get isSteady(): boolean {
    return this.inTouch && performance.now() - this.#since > LEASE_MS;
  }

  /** Other nodes may have rooms and names that Redis has yet to hear of again. */
  get isRecovering(): boolean {
    return !this.inTouch || (this.#term > 1 && !this.isSteady);
  }

  others(): number[] {
    return [...this.living.keys()].filter((node) => node !== this.node);
  }

  /** Those that have no lease, and may yet come back. */
  missing(): number[] {
    return [...this.#expected].filter((node) => !this.living.has(node));
  }

  /** Something is counting on this node, so it must be told if the node is gone. */
  expect(node: number): void {
    if (this.#expected.has(node)) return;
    this.#expected.add(node);
    void this.beat();
  }

  /** The node has said that it is stopping. */
  bidFarewell(node: number): void {
    this.living.delete(node);
    if (this.#expected.delete(node)) this.emit('gone', node);
  }

  async start(): Promise<void> {
    this.#timer = setInterval(() => this.beat(), BEAT_MS).unref();
    this.#redis.onReady = () => void this.beat();
    await this.beat();
  }

  /** Renews the lease, or tries for one, as soon as any earlier try is over. */
  beat(): Promise<void> {
    if (!this.#timer) return this.#beating;
    this.#next ??= this.#beating.then(async () => {
      this.#next = null;
      if (this.#state === 'in') await this.#renew();
      if (this.#state === 'out') await this.#join();
      this.emit('sure');
    });
    this.#beating = this.#next;
    return this.#next;
  }

  async run<Name extends Script>(script: Name, ...given: (string | number | string[])[]): Promise<Reply<Name>> {
    if (!this.isHeld) throw new OutOfReach();
    const term = this.#term;
    try {
      return await this.#redis.run(script, [this.node, `${this.life} ${term}`, ...given.flat()]);
    } catch (error) {
      if (term === this.#term) this.lose(error);
      throw new OutOfReach();
    }
  }

  /** For what a return would put right, if it is lost. */
  tell(script: Script, ...given: (string | number | string[])[]): void {
    if (this.isHeld) this.run(script, ...given).catch(() => {});
  }

  lose(error: unknown): void {
    if (!this.isHeld) return;
    this.#state = 'out';
    this.#report(error);
    this.#redis.reconnect();
    this.emit('lost');
  }

  end(): void {
    clearInterval(this.#timer);
    this.#state = 'ended';
  }

  snapshot(): LeaseState {
    const [living, expected] = [[...this.living], [...this.#expected]];
    return { term: this.#term, inTouch: this.inTouch, steady: this.isSteady, living, expected };
  }

  restore({ term, inTouch, steady, living, expected }: LeaseState): void {
    this.#term = term;
    this.#since = steady ? Number.NEGATIVE_INFINITY : performance.now();
    this.#expected = new Set(expected);
    this.living = new Map(living);
    if (!inTouch) return;
    this.#state = 'in';
    this.problem = null;
    // The handover may have outlasted the lease.
    this.#trustedUntil = 0;
  }

  async #renew(): Promise<void> {
    const [askedAt, expected] = [performance.now(), [...this.#expected]];
    const card = JSON.stringify(this.#card());
    const replies = await Promise.all([this.run('renew', LEASE_MS, card), this.#redis.ping()]).catch((error) =>
      this.lose(error),
    );
    if (!replies || !this.inTouch) return;
    this.#trustedUntil = askedAt + TRUSTED_MS;
    const lapsed = this.#read(replies[0]);
    if (this.isSteady) for (const node of expected) if (!this.living.has(node)) this.bidFarewell(node);
    this.emit('beat', this.isSteady ? lapsed : []);
  }

  async #join(): Promise<void> {
    let askedAt: number;
    try {
      await this.#redis.listen(this.node, CONNECT_PATIENCE_MS);
      askedAt = performance.now();
      const given = [this.node, `${this.life} ${++this.#term}`, LEASE_MS, JSON.stringify(this.#card()), this.life];
      const roster = await this.#redis.run('join', given);
      if (this.#state !== 'out') return;
      if (typeof roster === 'string') throw new Error(roster);
      this.#read(roster);
      this.#state = 'joining';
      await this.register();
      if (!this.isHeld) throw new OutOfReach();
    } catch (error) {
      this.#trustedUntil = Number.POSITIVE_INFINITY;
      if (this.#state === 'ended' || error instanceof OutOfReach) return;
      this.lose(error);
      this.#report(error);
      this.#redis.reconnect();
      return;
    }
    this.#state = 'in';
    [this.#since, this.#trustedUntil, this.problem] = [performance.now(), askedAt + TRUSTED_MS, null];
    this.#log.info({ node: this.node, nodes: this.living.size, redis: this.#redis.description }, 'in the cluster');
    this.emit('back');
  }

  #read(roster: Reply<'renew'>): number[] {
    this.living = new Map(
      roster.flatMap(([node, card]) => (card === null ? [] : [[node, Card.parse(JSON.parse(card))]])),
    );
    for (const node of this.living.keys()) this.#expected.add(node);
    return roster.flatMap(([node, card]) => (card === null ? node : []));
  }

  /** A warning and no error, since another release would do no better. */
  #report(error: unknown): void {
    const reason = this.#redis.reasonIn(error);
    if (reason !== this.problem)
      this.#log.warn(
        { reason, redis: this.#redis.description },
        'Redis is out of reach: rooms with everyone here play on',
      );
    this.problem = reason;
  }
}
