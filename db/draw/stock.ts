/**
 * The no-repeat rule: a room draws what the fewest of its players have been shown, then what was shown longest ago,
 * at random among equals.
 *
 * Nothing beats a lot that nobody has seen, so a draw first tries lots at random, and stops when it has enough of
 * those. Only when the packs are nearly used up does it rank every lot. Both ways give the same odds.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Question } from '../../protocol/questions/questions.ts';
import type { History, Wear } from '../stores/history.ts';
import type { Card, Library, Listing, Place } from './library.ts';
import { LOTS_PER_PAGE, type Shelf, type StoredLot } from './shelves.ts';

export interface Lot extends Wear {
  cards: Card[];
  final: Card | undefined;
}

/** One pack's part of a shelf. */
interface Run {
  revision: number;
  shelf: Shelf;
  size: number;
}

const TRIES_PER_LOT = 100;
const NONE: ReadonlySet<string> = new Set();

export function byWear(a: Wear, b: Wear): number {
  return a.viewers - b.viewers || a.lastShown - b.lastShown;
}

/** The chosen packs, as one room's players know them. */
export class Stock {
  readonly packs: readonly Listing[];
  readonly #library: Library;
  readonly #history: History;

  constructor(library: Library, packs: Listing[], history: History) {
    this.#library = library;
    this.packs = packs;
    this.#history = history;
  }

  /** The one pack that a card came from. */
  packOf({ revision }: Card): Stock {
    return new Stock(
      this.#library,
      this.packs.filter((pack) => pack.revision === revision),
      this.#history,
    );
  }

  size(shelf: Shelf): number {
    return this.packs.reduce((sum, pack) => sum + (pack.shelves[shelf] ?? 0), 0);
  }

  questions(cards: Place[]): Promise<Question[]> {
    return this.#library.questions(cards);
  }

  /** Of several questions of drawn lots together: the mean of their viewers, and the latest showing. */
  wear(ids: string[]): Wear {
    let viewers = 0;
    let lastShown = 0;
    for (const id of ids) {
      const wear = this.#history.worn.get(id);
      if (!wear) continue;
      viewers += wear.viewers;
      lastShown = Math.max(lastShown, wear.lastShown);
    }
    return { viewers: viewers / ids.length, lastShown };
  }

  /**
   * Up to `count` lots, the freshest first, passing over those that were `dealt`. Among equals the earlier choice
   * wins. A choice of several shelves treats them as one.
   */
  async freshest(choices: (Shelf | Shelf[])[], count: number, dealt: ReadonlySet<string> = NONE): Promise<Lot[]> {
    let best: Lot[] = [];
    for (const choice of choices) {
      if (count === 0 || best[count - 1]?.viewers === 0) break;
      const runs = this.#runs([choice].flat());
      const found = (await this.#tryAtRandom(runs, count, dealt)) ?? (await this.#rankAll(runs, count, dealt));
      best = best.length === 0 ? found : distinct([...best, ...found].sort(byWear)).slice(0, count);
    }
    return best;
  }

  #runs(shelves: Shelf[]): Run[] {
    return this.packs.flatMap((pack) =>
      shelves.map((shelf) => ({ revision: pack.revision, shelf, size: pack.shelves[shelf] ?? 0 })),
    );
  }

  async #tryAtRandom(runs: Run[], count: number, dealt: ReadonlySet<string>): Promise<Lot[] | undefined> {
    const size = runs.reduce((sum, run) => sum + run.size, 0);
    const unseen = new Map<string, Lot>();
    for (let tries = Math.min(size / 4, count * TRIES_PER_LOT); tries >= 1 && size >= count; tries--) {
      const [{ revision, shelf }, index] = locate(runs, Math.floor(Math.random() * size));
      const page = await this.#library.page(revision, shelf, Math.floor(index / LOTS_PER_PAGE[shelf]));
      const stored = page[index % LOTS_PER_PAGE[shelf]];
      if (stored && this.#history.lookUp) await this.#history.lookUp(idsIn(stored));
      if (!stored || stored[0].some(([, id]) => this.#history.worn.has(id) || dealt.has(id))) continue;
      const lot = lotOf(revision, stored, { viewers: 0, lastShown: 0 });
      if (unseen.set(identity(lot), lot).size === count) return [...unseen.values()];
    }
    return undefined;
  }

  async #rankAll(runs: Run[], count: number, dealt: ReadonlySet<string>): Promise<Lot[]> {
    let best: (Lot & { luck: number })[] = [];
    let toBeat: (typeof best)[number] | undefined;
    const trim = () => {
      best = distinct(best.sort((a, b) => byWear(a, b) || a.luck - b.luck)).slice(0, count);
      toBeat = best[count - 1];
    };
    for (const { revision, shelf, size } of runs) {
      for (let page = 0; page * LOTS_PER_PAGE[shelf] < size; page++) {
        // A long shelf must not hold up other rooms: SQLite's answers never let the event loop turn.
        if (page % 8 === 7) await nextTurn();
        const lots = await this.#library.page(revision, shelf, page);
        await this.#history.lookUp?.(lots.flatMap(idsIn));
        for (const stored of lots) {
          const ids = stored[0].map(([, id]) => id);
          const wear = this.wear(ids);
          const luck = Math.random();
          if (toBeat && (byWear(wear, toBeat) || luck - toBeat.luck) > 0) continue;
          if (ids.every((id) => dealt.has(id))) continue;
          if (best.push({ luck, ...lotOf(revision, stored, wear) }) >= count * 2) trim();
        }
      }
    }
    trim();
    return best;
  }
}

/** Lots are numbered as if the runs stood end to end. */
function locate(runs: Run[], number: number): [Run, number] {
  let index = number;
  for (const run of runs) {
    if (index < run.size) return [run, index];
    index -= run.size;
  }
  throw new RangeError(`There is no lot ${number}.`);
}

function idsIn([cards, final]: StoredLot): string[] {
  return (final ? [...cards, final] : cards).map(([, id]) => id);
}

function lotOf(revision: number, [cards, final]: StoredLot, { viewers, lastShown }: Wear): Lot {
  return {
    cards: cards.map(([position, id]) => ({ revision, position, id })),
    final: final && { revision, position: final[0], id: final[1] },
    viewers,
    lastShown,
  };
}

/** A question that is in two of the packs is dealt once. */
function distinct<Each extends Lot>(lots: Each[]): Each[] {
  const met = new Set<string>();
  return lots.filter((lot) => met.size < met.add(identity(lot)).size);
}

function identity({ cards }: Lot): string {
  return cards.map((card) => card.id).join('\n');
}
