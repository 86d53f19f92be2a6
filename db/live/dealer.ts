/** Answers a room's draw from the database or, when that is down or slow, from a copy of the bundled packs in memory. */
import {
  type Draw,
  type Drawn,
  type DrawRequest,
  emptyDeal,
  holding,
  type PackChoice,
} from '../../protocol/questions/deal.ts';
import { fold } from '../../protocol/text.ts';
import { prepare } from '../database.ts';
import { deal } from '../draw/deal.ts';
import { Library, type Listing, listed, Superseded, suits } from '../draw/library.ts';
import { withSketches } from '../draw/sketches.ts';
import { Stock } from '../draw/stock.ts';
import { IN_MEMORY } from '../engines/address.ts';
import { Connection } from '../engines/connection.ts';
import { Outage } from '../engines/outage.ts';
import type { Bundle } from '../stores/bundled.ts';
import { historyOf, type Queued, savedFor } from '../stores/history.ts';
import { winsAmong } from '../stores/standings.ts';
import type { Link, Source } from './link.ts';
import type { Queue } from './queue.ts';

const PATIENCE = 3000;
/** How far behind an import a draw may be. `checkPack` is never behind for a pack that it is asked about. */
const CATALOGUE_AGE = 200;
const CROWD = 8;
const STOOD_IN = 'The question database cannot be reached just now, so these are from the built-in packs.';

export class Dealer {
  readonly #link: Link;
  readonly #queue: Queue;
  readonly #bundle: Bundle | undefined;
  #reserve: Promise<Source> | undefined;

  constructor(link: Link, queue: Queue, bundle?: Bundle) {
    this.#link = link;
    this.#queue = queue;
    this.#bundle = bundle;
  }

  checkPack(choice: PackChoice, kind: Draw['kind']): Promise<void> {
    const check = async ({ library }: Source) => {
      await library.refresh(choice.pack ? 0 : CATALOGUE_AGE);
      library.choose(choice, kind);
    };
    return this.#either(check, async () => {});
  }

  packs(): Promise<Listing[]> {
    const list = async ({ library }: Source) => {
      await library.refresh();
      return library.publicPacks();
    };
    return this.#either(list, async () => list(await this.#bundled()));
  }

  draw(request: DrawRequest): Promise<Drawn> {
    // Taken before any read: a write that is acknowledged in between is then met twice, never missed.
    const queued = this.#queue.of(request.players);
    const fromDatabase = async (source: Source, age = CATALOGUE_AGE): Promise<Drawn> => {
      await source.library.refresh(age);
      try {
        return await drawFrom(source, request, queued);
      } catch (error) {
        // The pack may have been imported or replaced a moment ago.
        if (error instanceof Superseded && age === 0) throw new Outage('A pack could not be read whole.');
        if (error instanceof Outage || age === 0) throw error;
        return fromDatabase(source, 0);
      }
    };
    const fromReserve = async (): Promise<Drawn> => {
      const source = await this.#bundled();
      const usable = source.library.publicPacks().filter((pack) => request.draw && suits(pack, request.draw.kind));
      const pack = listed(request.pack)
        .filter((name) => usable.some((each) => each.name === name))
        .join();
      const drawn = await drawFrom(source, { ...request, pack }, queued);
      return { ...drawn, wins: null, notes: request.draw ? [STOOD_IN, ...drawn.notes] : [] };
    };
    return this.#either(fromDatabase, fromReserve);
  }

  async close(): Promise<void> {
    await (await this.#reserve)?.db.close();
  }

  async #either<Result>(work: (source: Source) => Promise<Result>, instead: () => Promise<Result>): Promise<Result> {
    try {
      return await this.#link.read(PATIENCE, work);
    } catch (error) {
      if (error instanceof Outage) return instead();
      throw error;
    }
  }

  /** A database like any other, so the same draw runs on it. It is made at the first outage. */
  #bundled(): Promise<Source> {
    this.#reserve ??= (async () => {
      const db = await Connection.to({ engine: 'sqlite', description: 'the bundled packs', file: IN_MEMORY }, 0);
      await prepare(db, this.#bundle);
      // What it held for the next room would stay long after the outage.
      const library = new Library(db, 1);
      await library.refresh();
      return { db, library };
    })();
    return this.#reserve;
  }
}

async function drawFrom(source: Source, request: DrawRequest, queued: Queued): Promise<Drawn> {
  const { db } = source;
  const { game, draw } = request;
  const players = request.players.map(fold);
  const dealt = draw
    ? await deal(await stockFor(source, request, draw, queued), draw)
    : { deal: emptyDeal(), notes: [] };
  const saved = request.saved ? await savedFor(db, game, queued) : undefined;
  const wins = queued.size > 1 && queued.size <= CROWD ? await winsAmong(db, game, queued) : undefined;
  return {
    ...dealt,
    deal: await withSketches(db, dealt.deal),
    saved: players.map((player) => saved?.get(player) ?? null),
    wins: wins ? players.map((player) => wins.get(player) ?? 0) : null,
  };
}

async function stockFor({ db, library }: Source, choice: PackChoice, { kind }: Draw, queued: Queued): Promise<Stock> {
  const packs = library.choose(choice, kind);
  const questions = packs.reduce((sum, pack) => sum + pack[holding(kind)], 0);
  return new Stock(library, packs, await historyOf(db, queued, questions));
}
