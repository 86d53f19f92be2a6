/**
 * Which rooms this node owns, and their copies in Redis. Each copy carries the room's epoch, and Redis refuses a stale
 * one. The room then gives way: it stops without a word, since it is going on elsewhere.
 */
import type { Entry } from '../../db/live/local.ts';
import { chunks } from '../../protocol/groups.ts';
import { fold } from '../../protocol/text.ts';
import { roomEntry } from '../rooms/checkpoint/snapshot.ts';
import { hashKey } from '../rooms/codes.ts';
import type { NodeParts } from './parts.ts';
import { or } from './questions.ts';

const ROOMS_PER_OFFER = 50;

export type RoomEntries = [code: string, entries: Entry[]];

interface Owned {
  epoch: number;
  /** Redis has had all of it in this term, so it can be sent only what changes. */
  isKnown: boolean;
  /** A match that another node may be playing on too, from the same checkpoint. */
  contested: string | undefined;
}

export class Copies {
  /** Told of a room that has given way. */
  onLost: (code: string) => void = () => {};
  /** The results that must go with any copy of a room. */
  resultsOf: (code: string) => Entry[] = () => [];
  readonly #parts: NodeParts;
  /** With those that have closed, until that has been passed on. */
  readonly #owned = new Map<string, Owned>();

  constructor(parts: NodeParts) {
    this.#parts = parts;
    parts.lease.on('lost', () => {
      for (const [code, owned] of this.#owned) {
        owned.isKnown = false;
        owned.contested = parts.directory.view(code)?.state.play?.id ?? owned.contested;
      }
    });
  }

  has(code: string): boolean {
    return this.#owned.has(code);
  }

  codes(): string[] {
    return [...this.#owned.keys()];
  }

  epochOf(code: string): number {
    return this.#owned.get(code)?.epoch ?? 0;
  }

  isContested(code: string, match: string): boolean {
    return this.#owned.get(code)?.contested === match;
  }

  own(code: string, epoch: number, isKnown: boolean): void {
    this.#owned.set(code, { epoch, isKnown, contested: this.#parts.directory.view(code)?.state.play?.id });
  }

  disown(code: string): void {
    this.#owned.delete(code);
    this.#parts.directory.evict(code);
  }

  /** False if Redis has not taken them all. */
  copy(rooms: RoomEntries[], how: 'copy' | 'release' = 'copy'): Promise<boolean> {
    const known = rooms.filter(([code]) => this.#owned.get(code)?.isKnown);
    const stored = this.#store(how, known);
    for (const room of rooms) if (isClosing(room) && this.resultsOf(room[0]).length === 0) this.#owned.delete(room[0]);
    return stored.then((isTaken) => isTaken && known.length === rooms.length);
  }

  /** Gives Redis these rooms whole, with their keys. */
  async offer(codes: string[]): Promise<void> {
    const { directory, lease } = this.#parts;
    for (const some of chunks(codes, ROOMS_PER_OFFER)) {
      if (!lease.isHeld) return;
      const rooms = some.flatMap((code): RoomEntries[] => {
        const owned = this.#owned.get(code);
        if (!owned) return [];
        owned.isKnown = true;
        return [[code, directory.checkpoints.whole(code)]];
      });
      await this.#store('offer', rooms);
      for (const code of some) {
        const keys = directory
          .view(code)
          ?.members.all.flatMap(({ key, name }) => (key === null ? [] : indexOf(name, key)));
        if (keys) lease.tell('index', 'good', code, keys);
      }
    }
  }

  keyed(code: string, name: string, key: string, isGood: boolean): void {
    if (this.has(code)) this.#parts.lease.tell('index', isGood ? 'good' : 'void', code, indexOf(name, key));
  }

  async #store(how: 'copy' | 'offer' | 'release', rooms: RoomEntries[]): Promise<boolean> {
    const { lease, services } = this.#parts;
    const sent = new Map(rooms.map(([code]) => [code, this.#owned.get(code)]));
    const given = rooms.flatMap(([code, own]) => {
      const entries = [...own, ...this.resultsOf(code)];
      return [
        code,
        `${this.epochOf(code)}`,
        `${entries.length}`,
        ...entries.flatMap(([name, value]) => [name, value ?? '']),
      ];
    });
    const refused = await lease.run('store', how, services.clock.now(), given).catch(or(null));
    for (const code of refused ?? []) {
      // It may have closed since, or gone and come back.
      if (this.#owned.get(code) !== sent.get(code)) continue;
      services.log.warn(
        { room: code, epoch: this.epochOf(code) },
        'a room has gone on elsewhere, so this copy gives way',
      );
      this.disown(code);
      this.onLost(code);
    }
    return refused?.length === 0;
  }
}

/** Redis is given no name, key or token as it is, outside a room's own checkpoint. */
export function hashName(name: string): string {
  return hashKey(fold(name));
}

function indexOf(name: string, key: string): string[] {
  return [hashKey(key), hashName(name)];
}

function isClosing([code, entries]: RoomEntries): boolean {
  return entries.some(([name, value]) => value === null && name === roomEntry(code));
}
