/** A server's view of the packs. Revisions never change, so their pages are cached while they fit, and questions while in play or lately drawn. */
import { LRUCache } from 'lru-cache';
import { groupBy } from '../../protocol/groups.ts';
import { CHILDRENS_PACKS, type Draw, holding, type PackChoice } from '../../protocol/questions/deal.ts';
import type { Question } from '../../protocol/questions/questions.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { cleanText } from '../../protocol/text.ts';
import type { Connection } from '../engines/connection.ts';
import type { Schema } from '../schema.ts';
import { type AcceptedForms, acceptedForms, questionFrom } from '../stores/accepted.ts';
import { stampOf } from '../stores/stamps.ts';
import type { Shelf, ShelfSizes, StoredLot } from './shelves.ts';

export type Listing = Omit<Schema['packs'], 'shelves'> & { shelves: ShelfSizes };

/** Where a question is kept. */
export interface Place {
  revision: number;
  position: number;
}

/** With the id that its history follows. */
export interface Card extends Place {
  id: string;
}

/** An import replaced a pack in the middle of a draw. */
export class Superseded extends Error {}

const PAGES_CACHED = 400;
const QUESTIONS_CACHED = 20_000;
export const QUESTIONS_HELD = 500;

export class Library {
  readonly #db: Connection;
  readonly #pages = new LRUCache<string, StoredLot[]>({ max: PAGES_CACHED });
  /** Held weakly: what the judge has prepared is kept with its question, and is twenty times the size. */
  readonly #questions = new LRUCache<string, WeakRef<Question>>({ max: QUESTIONS_CACHED });
  /** The latest to be drawn outlast their matches, so that the next room finds them prepared. */
  readonly #held: LRUCache<string, Question>;
  #listings: Listing[] = [];
  #accepted: AcceptedForms = new Map();
  #stamp: string | undefined;
  #check = { began: Number.NEGATIVE_INFINITY, done: Promise.resolve() };

  constructor(db: Connection, held = QUESTIONS_HELD) {
    this.#db = db;
    this.#held = new LRUCache({ max: held });
  }

  /** Catches up with every change made more than `age` milliseconds ago. Rooms that ask together share one query. */
  refresh(age = 0): Promise<void> {
    const now = performance.now();
    if (now - this.#check.began >= age) this.#check = { began: now, done: this.#reread() };
    return this.#check.done;
  }

  publicPacks(): Listing[] {
    return this.#listings.filter((pack) => pack.private_key === null);
  }

  /** The packs that a choice names, or else the public ones that are not the children's. */
  choose(choice: PackChoice, kind: Draw['kind']): Listing[] {
    const held = holding(kind);
    const names = listed(choice.pack);
    if (names.length === 0) {
      const usable = this.publicPacks().filter((pack) => suits(pack, kind) && !isForChildren(pack));
      const all = kind === 'quiz' && usable.some(isQuizOnly) ? usable.filter(isQuizOnly) : usable;
      if (all.length === 0) throw new Refusal(`No pack here has ${held}: ask the server's operator to import one.`);
      return all;
    }
    const keys = listed(choice.key);
    return names.map((name) => {
      const pack = this.#listings.find((each) => each.name === name);
      if (!pack || (pack.private_key !== null && !keys.includes(pack.private_key))) {
        throw new Refusal({
          text: `There is no pack named "${name}": /packs lists them, and a private one needs key=KEY.`,
          label: `There is no pack named "${name}", and a private one needs key=KEY.`,
        });
      }
      if (pack[held] === 0)
        throw new Refusal({
          text: `The pack "${name}" has no ${held}: /packs shows which have.`,
          label: `The pack "${name}" has no ${held}.`,
        });
      if (!suits(pack, kind)) throw new Refusal(`The pack "${name}" is for the quiz alone.`);
      return pack;
    });
  }

  async page(revision: number, shelf: Shelf, page: number): Promise<StoredLot[]> {
    const key = `${revision} ${shelf} ${page}`;
    const cached = this.#pages.get(key);
    if (cached) return cached;
    const row = await this.#db.sql
      .selectFrom('shelves')
      .select('lots')
      .where((each) => each.and({ revision, shelf, page }))
      .executeTakeFirst();
    if (!row) throw new Superseded();
    const lots: StoredLot[] = JSON.parse(row.lots);
    this.#pages.set(key, lots);
    return lots;
  }

  /** Every room gets the same object for a question, so the judge prepares its answers once. */
  async questions(cards: Place[]): Promise<Question[]> {
    const keys = cards.map(questionKey);
    const cached = keys.map((key) => this.#questions.get(key)?.deref());
    const read = new Map<string, Question>();
    const missing = cards.filter((_, index) => !cached[index]);
    for (const [revision, some] of groupBy(missing, (card) => card.revision)) {
      const positions = some.map((card) => card.position);
      const rows = this.#db.sql.selectFrom('questions').select(['position', 'body']).where('revision', '=', revision);
      for (const { position, body } of await rows.where('position', 'in', positions).execute()) {
        const key = questionKey({ revision, position });
        const question = this.#questions.get(key)?.deref() ?? questionFrom(body, this.#accepted);
        this.#questions.set(key, new WeakRef(question));
        read.set(key, question);
      }
    }
    return keys.map((key, index) => {
      const question = cached[index] ?? read.get(key);
      if (!question) throw new Superseded();
      this.#held.set(key, question);
      return question;
    });
  }

  async #reread(): Promise<void> {
    const stamp = await stampOf(this.#db, 'packs');
    if (stamp === this.#stamp) return;
    const rows = await this.#db.sql.selectFrom('packs').selectAll().orderBy('name').execute();
    const accepted = await acceptedForms(this.#db);
    if (JSON.stringify([...accepted]) !== JSON.stringify([...this.#accepted])) this.#questions.clear();
    this.#listings = rows.map((row) => ({ ...row, shelves: JSON.parse(row.shelves) }));
    this.#accepted = accepted;
    this.#stamp = stamp;
  }
}

export function suits(pack: Listing, kind: Draw['kind']): boolean {
  return pack[holding(kind)] > 0 && !(kind === 'boards' && isQuizOnly(pack));
}

export function isForChildren({ name, bundled_with }: Pick<Listing, 'name' | 'bundled_with'>): boolean {
  return bundled_with !== null && Object.values(CHILDRENS_PACKS).includes(name);
}

function isQuizOnly({ shelves, clues }: Listing): boolean {
  return shelves.quiz === clues;
}

/** "Kids, food" is `['kids', 'food']`. */
export function listed(names: string | undefined): string[] {
  if (!names) return [];
  return [...new Set(names.split(',').map((name) => cleanText(name).toLowerCase()))].filter(Boolean);
}

function questionKey({ revision, position }: Place): string {
  return `${revision} ${position}`;
}
