/** One node of a cluster: its parts wired together, from joining to leaving. docs/cluster.md has the design. */
import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { chunks } from '../../protocol/groups.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { jsonIn } from '../../protocol/text.ts';
import { firstIdOn, IDS_PER_NODE, type SessionId, type Sessions } from '../rooms/boundary.ts';
import { hashKey } from '../rooms/codes.ts';
import { HOLD_MS } from '../rooms/membership.ts';
import type { RedisAddress } from './address.ts';
import { Channel, ChannelState } from './channel.ts';
import { Copies } from './copies.ts';
import { Fence, FenceState } from './fence.ts';
import { Guests } from './guests.ts';
import { Homes } from './homes.ts';
import { freshIdentity, Identity, Lease, LeaseState, OutOfReach } from './lease.ts';
import { type Card, CLUSTER_FORMAT } from './parcels.ts';
import type { Here, NodeParts } from './parts.ts';
import { ClusterPeers } from './peers.ts';
import { or, Questions } from './questions.ts';
import { RedisLink } from './redis.ts';
import { Results } from './results.ts';
import { ClusterRooms } from './rooms.ts';
import { Strays } from './strays.ts';

const START_PATIENCE_MS = 3000;
const ROOMS_MOVED_AT_ONCE = 50;

/** What a node passes to its successor in a handover. */
const NodeState = z.object({
  lease: LeaseState,
  channel: ChannelState,
  fence: FenceState,
  homes: z.array(z.tuple([z.string(), z.number()])),
  draining: z.boolean(),
});

export interface NodeOptions extends Pick<Card, 'name' | 'commit'> {
  address: RedisAddress;
  /** It is taking over from a process that is this node now. */
  succeeding: boolean;
}

export class ClusterNode {
  readonly rooms: ClusterRooms;
  readonly sessions: Sessions;
  readonly peers: ClusterPeers;
  readonly custody: Fence;
  readonly #parts: NodeParts;
  readonly #redis: RedisLink;
  readonly #copies: Copies;
  readonly #results: Results;
  readonly #homes: Homes;
  readonly #strays: Strays;
  /** When each dead node was last cleared up after. */
  #buried = new Map<number, number>();
  /** Who the state folder's last process was, until Redis has been told that it has stopped. */
  #earlier: Identity | undefined;

  /** An address that has never worked is probably mistyped, and is refused. One that has is only down. */
  static async connect(here: Here, options: NodeOptions): Promise<ClusterNode> {
    const node = new ClusterNode(here, options);
    const [{ local }, redis, { lease }] = [here.services.records, node.#redis, node.#parts];
    try {
      await redis.listen(lease.node, START_PATIENCE_MS);
      if (options.succeeding || (await redis.run('reserve', [lease.node, lease.life]))) return node;
    } catch (error) {
      if (local.facts.get('redis') === redis.description) return node;
      redis.close();
      throw new Refusal(
        `Cannot use ${redis.description} (${redis.reasonIn(error)}): check --redis, and that Redis is running.`,
      );
    }
    redis.close();
    return ClusterNode.connect(here, options);
  }

  private constructor(here: Here, { address, succeeding, name, commit }: NodeOptions) {
    const { directory, services } = here;
    const { log, records, registry } = services;
    const earlier = Identity.safeParse(jsonIn(records.local.facts.get('node') ?? '')).data;
    const identity = succeeding && earlier ? earlier : freshIdentity();
    this.#earlier = succeeding ? undefined : earlier;
    // Rooms elsewhere may remember the sessions of an earlier node with this number.
    registry.nextId = firstIdOn(identity.node) + randomInt(IDS_PER_NODE / 2);

    this.#redis = new RedisLink(address);
    const lease = new Lease(identity, this.#redis, log, () => {
      const [players, rooms, { draining }] = [registry.players().length, directory.size, this.#homes];
      return { format: CLUSTER_FORMAT, name, commit, players, rooms, draining };
    });
    const channel = new Channel(this.#redis, lease, log);
    const { sessions, errands } = here;
    const parts = {
      directory,
      services,
      sessions,
      errands,
      lease,
      channel,
      questions: new Questions(channel, lease, log),
    };
    this.#parts = parts;
    this.#copies = new Copies(parts);
    this.#results = new Results(parts);
    this.custody = new Fence(parts, this.#copies, this.#results);
    this.#homes = new Homes(parts, this.#copies, this.custody);
    this.#strays = new Strays(parts, this.#copies, this.#homes);
    this.rooms = new ClusterRooms(parts, this.#copies, this.custody, this.#homes);
    this.peers = new ClusterPeers(parts);
    const guests = new Guests(parts, this.#homes);
    this.sessions = {
      deliver: (session, code, delivery) => this.custody.deliver(session, code, delivery),
      lagTo: (session) => guests.lagTo(session),
    };
    lease.register = () => this.#register();
    lease.on('beat', (lapsed) => this.#buryAll(lapsed));
    channel.on('parcel', (from, parcel) => parcel.is === 'leaving' && lease.bidFarewell(from));
  }

  isElsewhere(session: SessionId): boolean {
    return this.#homes.isElsewhere(session);
  }

  /** Owns the rooms that have been loaded. `handed` is a predecessor's `snapshot`. Nothing is sent until `start`. */
  takeUp(handed?: unknown): void {
    const { directory, lease, channel } = this.#parts;
    const state = handed === undefined ? undefined : NodeState.parse(handed);
    for (const { code, state: room } of directory.views())
      this.#copies.own(code, room.epoch, state?.lease.inTouch ?? false);
    if (!state) return;
    lease.restore(state.lease);
    channel.restore(state.channel);
    this.custody.restore(state.fence);
    for (const [code, home] of state.homes) this.#homes.known.set(code, home);
    this.#homes.draining = state.draining;
  }

  /** Done after the first try at joining, whether or not that worked. */
  async start(): Promise<void> {
    const { lease, channel, services } = this.#parts;
    const { node, life, inTouch } = lease;
    services.records.local.save({
      facts: [
        ['node', JSON.stringify({ node, life })],
        ['redis', this.#redis.description],
      ],
    });
    this.peers.isServing = true;
    this.#strays.takeUp();
    if (inTouch) channel.open();
    await lease.start();
    if (inTouch) await this.#takeUpResults();
  }

  snapshot(): z.infer<typeof NodeState> {
    const { lease, channel, questions } = this.#parts;
    const { known, draining } = this.#homes;
    questions.passBack();
    return {
      lease: lease.snapshot(),
      channel: channel.snapshot(),
      fence: this.custody.snapshot(),
      homes: [...known],
      draining,
    };
  }

  status() {
    const { lease } = this.#parts;
    const nodes = Array.from(lease.living, ([node, { format: _, ...card }]) => ({ node, ...card }));
    return {
      redis: this.#redis.description,
      problem: lease.problem,
      node: lease.node,
      draining: this.#homes.draining,
      nodes: nodes.sort((a, b) => a.name.localeCompare(b.name)),
    };
  }

  /** Sends this node's rooms to the others, and has new ones opened there. Returns how many have gone. */
  async drain(draining: boolean): Promise<number> {
    const { lease, directory } = this.#parts;
    await lease.beat();
    if (draining && !lease.inTouch)
      throw new Refusal(`Redis is out of reach (${lease.problem}), so no room can be moved.`);
    if (draining && this.#homes.heir() === undefined)
      throw new Refusal('No other node can take the rooms: start one, or undo its drain.');
    this.#homes.draining = draining;
    await lease.beat();
    let moved = 0;
    for (const rooms of draining ? chunks(directory.views(), ROOMS_MOVED_AT_ONCE) : []) {
      moved += (await Promise.all(rooms.map(({ code }) => this.#homes.sendAway(code)))).filter(Boolean).length;
    }
    return moved;
  }

  /** Call it once the rooms are halted and checkpointed. The others can have them at once. */
  async leave(): Promise<void> {
    const { lease, channel } = this.#parts;
    this.custody.keepHeldResults();
    const retired = lease.run('retire', lease.node, lease.life).catch(or(null));
    for (const node of lease.others()) channel.post(node, { is: 'leaving' });
    channel.flush();
    lease.end();
    this.#redis.onMessage = () => {};
    await retired;
    this.#redis.close();
  }

  async #register(): Promise<void> {
    const { lease, directory } = this.#parts;
    if (this.#earlier) await lease.run('retire', this.#earlier.node, this.#earlier.life);
    lease.tell('prune', this.#copies.codes(), [...this.#homes.unsure]);
    await Promise.all([this.peers.register(), this.#copies.offer(this.#copies.codes())]);
    for (const { code, state } of directory.views())
      if (directory.gathering(state.words) === code) lease.tell('gathering', hashKey(state.words), code);
    if (this.#earlier) await lease.run('bury', this.#earlier.node);
    await this.#takeUpResults();
    if (!lease.isHeld) throw new OutOfReach();
    this.#earlier = undefined;
  }

  #takeUpResults(): Promise<void> {
    return this.#results.takeUp(({ room }) => this.custody.isHolding(room));
  }

  /**
   * A dead node's results are stored at once. Its rooms wait for a player to want them, since it may only be cut off, and
   * playing on. Those that nobody has wanted for as long as a place is held are taken in, and close as any other does.
   */
  #buryAll(lapsed: number[]): void {
    const now = performance.now();
    const due = lapsed.filter((node) => now - (this.#buried.get(node) ?? Number.NEGATIVE_INFINITY) > HOLD_MS);
    for (const node of due) this.#bury(node, this.#buried.has(node)).catch(or(null));
    this.#buried = new Map(lapsed.map((node) => [node, due.includes(node) ? now : (this.#buried.get(node) ?? now)]));
  }

  async #bury(node: number, withRooms: boolean): Promise<void> {
    const codes = await this.#parts.lease.run('bury', node);
    await this.#takeUpResults();
    for (const code of withRooms ? codes : []) await this.#homes.find(code);
  }
}
