/** The rooms of every node, as sessions see them; and this node's, as other nodes' sessions do. */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Arrival,
  type Entry,
  type Envelope,
  type HeldPlace,
  type Listing,
  nodeOf,
  type Rooms,
} from '../rooms/boundary.ts';
import { hashKey, looksLikeCode } from '../rooms/codes.ts';
import { type Copies, hashName } from './copies.ts';
import type { Fence } from './fence.ts';
import type { Homes } from './homes.ts';
import { OutOfReach } from './lease.ts';
import type { Answer, Given, Parcel } from './parcels.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

/** Long enough for a dead node's lease to end, and for its room to be claimed. */
const PATIENCE_MS = 8000;
const RETRY_MS = 100;
const WENT_TO_NOBODY =
  'Your room is out of reach just now, so that went to nobody. I will take you back in when I can.';
/** The player asked for none of these, or is leaving. */
const UNASKED = [undefined, 'drop', 'leave', 'prompt', 'rekey'];

type AboutRoom = 'enter' | 'joinGathering' | 'caughtUp' | 'find' | 'holding' | 'voidKeys' | 'openedAt';

export class ClusterRooms implements Rooms {
  readonly #parts: NodeParts;
  readonly #copies: Copies;
  readonly #fence: Fence;
  readonly #homes: Homes;

  constructor(parts: NodeParts, copies: Copies, fence: Fence, homes: Homes) {
    this.#parts = parts;
    this.#copies = copies;
    this.#fence = fence;
    this.#homes = homes;
    const { directory, questions, channel } = parts;
    questions.answerWith({
      enter: (code, arrival) => this.#here(code, () => directory.enter(arrival, code)),
      joinGathering: (code, arrival, words) =>
        this.#here(code, async () =>
          directory.takesAnother(code, words, arrival.name) ? directory.enter(arrival, code) : 'no such room',
        ),
      caughtUp: (code) => this.#here(code, () => directory.caughtUp(code)),
      find: (code, key) => this.#here(code, () => directory.find(key)),
      holding: (code, name) => this.#here(code, () => directory.holding(name)),
      voidKeys: (code, name, only) => this.#here(code, () => directory.voidKeys(name, only)),
      openedAt: (code, token) => this.#here(code, () => directory.openedAt(code, token)),
      open: (arrival, words, quickMatch) => this.#openHere(arrival, words, quickMatch),
      listings: () => directory.listings(),
      // A room that this closes has a result, which must be queued before the name is forgotten.
      erase: (name, places) => directory.erase(name, places).then(() => Promise.race([fence.settled(), sleep(1000)])),
    });
    channel.on('parcel', (from, parcel) => this.#receive(from, parcel));
  }

  send(envelope: Envelope): void {
    const { directory, lease, channel, sessions } = this.#parts;
    const { code, session, event } = envelope;
    const sendTo = (home: number | null) => {
      if (home === lease.node) directory.send(envelope);
      else if (home !== null) channel.post(home, { is: 'envelope', ...envelope });
    };
    const home = this.#copies.has(code) ? lease.node : lease.inTouch ? this.#homes.known.get(code) : undefined;
    if (home !== undefined && !this.#homes.isFinding(code)) sendTo(home);
    else
      this.#homes.find(code).then(sendTo, () => {
        if (!UNASKED.includes(event?.type))
          sessions.deliver(session, code, { type: 'refused', reason: WENT_TO_NOBODY });
      });
  }

  open(arrival: Arrival, words: string, quickMatch: boolean): Promise<Entry> {
    const heir = this.#homes.draining ? this.#homes.heir() : undefined;
    return this.#parts.questions.ask(heir ?? this.#parts.lease.node, 'open', [arrival, words, quickMatch]);
  }

  async enter(arrival: Arrival, code: string): Promise<Entry> {
    return (await this.#ask('enter', [code, arrival])) ?? 'no such room';
  }

  async caughtUp(code: string): Promise<void> {
    await this.#ask('caughtUp', [code]);
  }

  async find(key: string): Promise<HeldPlace | null> {
    const { directory, lease } = this.#parts;
    const code = (await directory.find(key))?.code ?? (await lease.run('keyed', hashKey(key)));
    return code === null ? null : ((await this.#ask('find', [code, key])) ?? null);
  }

  async holding(name: string): Promise<string | null> {
    let held = await this.#parts.directory.holding(name);
    for (const code of await this.#placesOf(name))
      held ??= (await this.#ask('holding', [code, name]).catch(or(null))) ?? null;
    return held;
  }

  async listings(): Promise<Listing[]> {
    return (await this.#parts.questions.askAll('listings', [])).flat();
  }

  async openedAt(code: string, token: string): Promise<number | null> {
    return (await this.#ask('openedAt', [code, token])) ?? null;
  }

  async voidKeys(name: string, only: string | null): Promise<void> {
    await this.#parts.directory.voidKeys(name, only);
    const elsewhere = (await this.#placesOf(name)).filter((code) => !this.#copies.has(code));
    await Promise.all(elsewhere.map((code) => this.#ask('voidKeys', [code, name, only]).catch(or(null))));
  }

  async erase(name: string, places: 'any' | 'own'): Promise<void> {
    // A dead node's rooms must be claimed before they can forget anyone.
    await Promise.all((await this.#placesOf(name)).map((code) => this.caughtUp(code).catch(or(null))));
    await this.#parts.questions.askAll('erase', [name, places]);
  }

  #placesOf(name: string): Promise<string[]> {
    return this.#parts.lease.run('places', hashName(name)).catch(or([]));
  }

  async #openHere(arrival: Arrival, words: string, quickMatch: boolean): Promise<Entry> {
    const { directory, lease } = this.#parts;
    for (;;) {
      const ownGathering = or(directory.gathering(words));
      const gathering = quickMatch ? ((await lease.run('gathering', hashKey(words)).catch(ownGathering)) ?? '') : null;
      const entry = gathering ? await this.#ask('joinGathering', [gathering, arrival, words]).catch(or(null)) : null;
      if (entry === 'entered' || entry === 'refused') return entry;
      const code = await this.#homes.open(words, gathering);
      if (code !== null) return this.#here(code, () => directory.seatFirst(arrival, code));
    }
  }

  /** Asks whichever node has the room. Undefined if none does. */
  async #ask<Name extends AboutRoom>(name: Name, given: Given<Name>): Promise<Answer<Name> | undefined> {
    const { questions, lease } = this.#parts;
    const [code] = given;
    if (!looksLikeCode(code)) return undefined;
    for (const end = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
      try {
        const home = await this.#homes.find(code);
        return home === null ? undefined : await questions.ask(home, name, given);
      } catch (error) {
        if (!(error instanceof OutOfReach) || !lease.inTouch || performance.now() > end) throw error;
      }
    }
  }

  /** An answer follows all that the room has said, also if that was held back. */
  async #here<Result>(code: string, work: () => Promise<Result>): Promise<Result> {
    if (!this.#copies.has(code)) throw new OutOfReach();
    const result = await work();
    // It gave way while the question was waiting for its turn.
    if (result === 'no such room' && !this.#copies.has(code)) throw new OutOfReach();
    if (!this.#fence.isHolding(code)) return result;
    await this.#fence.settled(code);
    if (!this.#copies.has(code)) throw new OutOfReach();
    return result;
  }

  #receive(from: number, parcel: Parcel): void {
    const { sessions, directory, channel } = this.#parts;
    if (parcel.is === 'delivery') {
      const { code, delivery, to } = parcel;
      if (delivery.type === 'entered' && !this.#copies.has(code)) this.#homes.known.set(code, from);
      if (this.#homes.known.get(code) !== from && delivery.type !== 'refused' && delivery.type !== 'invited') return;
      for (const session of to) sessions.deliver(session, code, delivery);
    } else if (parcel.is === 'envelope') {
      const { code, session, event, roundTrip } = parcel;
      // It has just moved. Redis says where to, so that no envelope goes round in a circle.
      if (!this.#copies.has(code))
        this.#homes
          .find(code)
          .then((home) => home !== null && this.send({ code, session, event, roundTrip }), or(null));
      else if (directory.view(code)?.members.withSession(session)) directory.send({ code, session, event, roundTrip });
      else if (nodeOf(session) === from && !this.#fence.isHolding(code))
        channel.post(from, { is: 'stranger', code, session });
    }
  }
}
