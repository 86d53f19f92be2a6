/** Parcels between nodes: in order, gathered into numbered batches, and lost only with a gap that shows it. */
import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { z } from 'zod';
import { jsonIn } from '../../protocol/text.ts';
import type { Delivery, SessionId } from '../rooms/boundary.ts';
import type { Lease } from './lease.ts';
import { Batch, CLUSTER_FORMAT, Parcel } from './parcels.ts';
import type { RedisLink } from './redis.ts';

/** A quiet node sends at the end of the tick. A busy one waits this long, since a batch costs more than a parcel. */
const GATHER_MS = 5;

const [ReadBatch, ReadParcel] = [z.compile(Batch), z.compile(Parcel)];
export const ChannelState = z.object({
  sent: z.array(z.tuple([z.number(), z.number()])),
  received: z.array(z.tuple([z.string(), z.number()])),
});

interface Outgoing {
  parcels: string[];
  /** A broadcast is one object, sent round the whole room before the next, so it crosses once. */
  last: { code: string; delivery: Delivery; json: string; to: SessionId[] } | null;
}

export class Channel extends EventEmitter<{ parcel: [from: number, parcel: Parcel]; gap: [node: number] }> {
  readonly #redis: RedisLink;
  readonly #lease: Lease;
  readonly #log: Logger;
  readonly #outgoing = new Map<number, Outgoing>();
  /** The number of the last batch to each node. */
  #sent = new Map<number, number>();
  /** By the sender's life, since a node's number may be drawn again by another. */
  #received = new Map<string, number>();
  /** What has come while the node was registering, or waiting to take over. */
  #early: string[] | null = [];
  #flushedAt = 0;

  constructor(redis: RedisLink, lease: Lease, log: Logger) {
    super();
    this.#redis = redis;
    this.#lease = lease;
    this.#log = log;
    redis.onMessage = (message) => (this.#early ? this.#early.push(message) : this.#receive(message));
    lease.on('lost', () => {
      this.#early = [];
      this.#outgoing.clear();
    });
    lease.on('back', () => {
      // The gap tells each of the others that it has missed something.
      for (const node of new Set([...lease.others(), ...this.#sent.keys()])) this.#skip(node);
      for (const node of lease.others()) this.#to(node);
      this.open();
    });
    // It may only have been cut off. If it comes back, it must find a gap.
    lease.on('gone', (node) => this.#skip(node));
  }

  /** Takes in what has been waiting, and from then on whatever comes. */
  open(): void {
    const early = this.#early ?? [];
    this.#early = null;
    for (const message of early) this.#receive(message);
  }

  /** Out of touch, this and the next send nothing. */
  post(node: number, parcel: Parcel): void {
    if (!this.#lease.inTouch) return;
    const outgoing = this.#to(node);
    seal(outgoing);
    outgoing.parcels.push(JSON.stringify(parcel));
  }

  deliver(node: number, session: SessionId, code: string, delivery: Delivery): void {
    if (!this.#lease.inTouch) return;
    const outgoing = this.#to(node);
    if (outgoing.last?.delivery !== delivery || outgoing.last.code !== code) seal(outgoing);
    outgoing.last ??= { code, delivery, json: JSON.stringify(delivery), to: [] };
    outgoing.last.to.push(session);
  }

  flush(): void {
    this.#flushedAt = performance.now();
    for (const [node, outgoing] of this.#outgoing) {
      seal(outgoing);
      const number = (this.#sent.get(node) ?? 0) + 1;
      this.#sent.set(node, number);
      const batch = `{"format":${CLUSTER_FORMAT},"from":${this.#lease.node},"life":"${this.#lease.life}","number":${number},"parcels":[${outgoing.parcels}]}`;
      this.#redis.publish(node, batch).catch((error) => this.#lease.lose(error));
    }
    this.#outgoing.clear();
  }

  /** A successor has been listening too, and goes on from the batch after these. */
  snapshot(): z.infer<typeof ChannelState> {
    this.flush();
    return { sent: [...this.#sent], received: [...this.#received] };
  }

  restore({ sent, received }: z.infer<typeof ChannelState>): void {
    this.#sent = new Map(sent);
    this.#received = new Map(received);
  }

  #skip(node: number): void {
    this.#sent.set(node, (this.#sent.get(node) ?? 0) + 1);
  }

  #to(node: number): Outgoing {
    let outgoing = this.#outgoing.get(node);
    if (outgoing) return outgoing;
    if (this.#outgoing.size === 0) {
      const wait = this.#flushedAt + GATHER_MS - performance.now();
      if (wait > 0) setTimeout(() => this.flush(), wait);
      else setImmediate(() => this.flush());
    }
    outgoing = { parcels: [], last: null };
    this.#outgoing.set(node, outgoing);
    return outgoing;
  }

  #receive(message: string): void {
    const batch = ReadBatch.safeParse(jsonIn(message)).data;
    if (!batch) {
      this.#log.warn('a batch from another node could not be read');
      return;
    }
    const { from, life, number, parcels } = batch;
    const last = this.#received.get(life) ?? 0;
    if (number <= last) return;
    this.#received.set(life, number);
    this.#lease.expect(from);
    if (number !== last + 1) this.emit('gap', from);
    for (const each of parcels) {
      const parcel = ReadParcel.safeParse(each).data;
      try {
        if (parcel) this.emit('parcel', from, parcel);
      } catch (error) {
        this.#log.error({ err: error, from, parcel: parcel?.is }, 'fault in a parcel from another node');
      }
    }
  }
}

function seal(outgoing: Outgoing): void {
  if (!outgoing.last) return;
  const { code, json, to } = outgoing.last;
  outgoing.parcels.push(`{"is":"delivery","code":"${code}","to":[${to}],"delivery":${json}}`);
  outgoing.last = null;
}
