/** Sessions on other nodes. Redis says which node has a name or a token, and that node says the rest. */
import { fold } from '../../protocol/text.ts';
import { nodeOf, type SessionId } from '../rooms/boundary.ts';
import { hashKey } from '../rooms/codes.ts';
import type { Rate } from '../session/allowance.ts';
import type { Answer, Errand, Errands, Peers, Person } from '../session/peers.ts';
import type { SessionState } from '../session/state.ts';
import type { Given } from './parcels.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

const LANDING_MS = 1500;

const keyOf = (kind: 'name' | 'token', value: string) => `${kind}:${hashKey(kind === 'name' ? fold(value) : value)}`;

export class ClusterPeers implements Peers {
  /** Until a handover is over, its names and tokens are the predecessor's, and Redis has them. */
  isServing = false;
  readonly #parts: NodeParts;
  /** Names that Redis has been asked for, and that no session has taken yet. */
  readonly #reserving = new Set<string>();
  /** Names that were taken on another node too, while this one was out of touch. */
  #doubled: string[] = [];

  constructor(parts: NodeParts) {
    this.#parts = parts;
    const { questions, errands, services, channel, lease } = parts;
    const isFree = (name: string) => !this.#reserving.has(fold(name)) && !errands.person(name)?.connected;
    const surrender = async (token: string) => {
      const session = services.registry.withToken(token);
      // It may be on its way into a room, whose reply would not find it elsewhere.
      if (session?.busy) await session.answered();
      return errands.surrender(token);
    };
    questions.answerWith({ ...errands, isFree, surrender, land: () => services.records.landsWithin(LANDING_MS) });
    services.records.onAccess = (write) => {
      for (const node of lease.others()) channel.post(node, { is: 'access', write });
    };
    channel.on('parcel', (_from, parcel) => parcel.is === 'access' && services.records.heed(parcel.write));
    // Word of a ban may have been lost. A node that is in touch waits for the errand, whose count the operator is told.
    const catchUp = () => void services.records.refresh().then(errands.expelBanned);
    services.records.onReread = () => lease.inTouch || errands.expelBanned();
    lease.on('lost', () => queueMicrotask(errands.expelBanned));
    channel.on('gap', catchUp);
    lease.on('back', catchUp).on('beat', () => this.#settleDoubles().catch(or(null)));
  }

  everywhere<Name extends Errand>(errand: Name, ...given: Parameters<Errands[Name]>): Promise<Answer<Name>[]> {
    return this.#parts.questions.askAll<Errand>(errand, given as Given<Errand>) as Promise<Answer<Name>[]>;
  }

  isConnected(session: SessionId): Promise<boolean> {
    const { lease, questions } = this.#parts;
    const node = nodeOf(session);
    if (node !== lease.node && !lease.living.has(node)) return Promise.resolve(false);
    return questions.ask(node, 'isConnected', [session]).catch(or(false));
  }

  async person(name: string): Promise<Person | null> {
    const { errands, questions } = this.#parts;
    const own = errands.person(name);
    const other = own ? 0 : await this.#other('look', keyOf('name', name));
    return other ? questions.ask(other, 'person', [name]).catch(or(null)) : own;
  }

  async reserve(name: string): Promise<boolean> {
    const { services, questions } = this.#parts;
    if (services.registry.named(name)) return true;
    this.#reserving.add(fold(name));
    try {
      const other = await this.#other('if free', keyOf('name', name));
      return !other || (await questions.ask(other, 'isFree', [name]).catch(or(true)));
    } finally {
      setImmediate(() => {
        this.#reserving.delete(fold(name));
        if (!services.registry.named(name)) this.holds('name', name, false);
      });
    }
  }

  holds(kind: 'name' | 'token', value: string, isHeld: boolean): void {
    const { lease, questions } = this.#parts;
    if (this.isServing && !isHeld) lease.tell('letGo', keyOf(kind, value));
    if (!this.isServing || !isHeld) return;
    void this.#other('take', keyOf(kind, value)).then(async (other) => {
      if (other && kind === 'name') await questions.ask(other, 'displace', [value]).catch(or(null));
    });
  }

  async fetch(token: string): Promise<SessionState | null> {
    const other = await this.#other('look', keyOf('token', token));
    return other ? this.#parts.questions.ask(other, 'surrender', [token]).catch(or(null)) : null;
  }

  landElsewhere(): Promise<(boolean | null)[]> {
    const { lease, questions } = this.#parts;
    return Promise.all(lease.others().map((node) => questions.ask(node, 'land', [], LANDING_MS + 500).catch(or(null))));
  }

  async spend(bucket: string, { burst, everyMs }: Rate, back?: 'back'): Promise<boolean> {
    const spent = this.#parts.lease.run('spend', hashKey(bucket), back ? -everyMs : everyMs, burst * everyMs);
    return (await spent.catch(or(1))) === 1;
  }

  /** Tells Redis of every name and token here. */
  async register(): Promise<void> {
    const { lease, services } = this.#parts;
    lease.tell(
      'hold',
      'if free',
      services.registry.all().flatMap(({ state }) => (state.token ? keyOf('token', state.token) : [])),
    );
    this.#doubled = await this.#takenAmong(services.registry.players().map(({ name }) => name));
  }

  /** Whoever was second to reach Redis gives the name up, but not while they are in a room. */
  async #settleDoubles(): Promise<void> {
    if (this.#doubled.length === 0) return;
    const { registry } = this.#parts.services;
    this.#doubled = await this.#takenAmong(this.#doubled.filter((name) => registry.named(name)));
    for (const session of this.#doubled.map((name) => registry.named(name)))
      if (session?.state.room === null) session.displace();
  }

  async #takenAmong(names: string[]): Promise<string[]> {
    const others = await this.#parts.lease.run(
      'hold',
      'if free',
      names.map((name) => keyOf('name', name)),
    );
    return names.filter((_, at) => others[at]);
  }

  /** The other node that has it, or had; 0 if there is none, or no telling. */
  async #other(how: 'take' | 'if free' | 'look', key: string): Promise<number> {
    const [other = 0] = await this.#parts.lease.run('hold', how, key).catch(or([]));
    return other;
  }
}
