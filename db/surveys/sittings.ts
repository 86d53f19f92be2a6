/**
 * Each time that a person sat through a survey question. Matches are stored by id and are wanted by question, and there
 * may be more than memory holds. So they are sorted in a temporary SQLite file, which has no name and goes when it is closed.
 */
import Libsql from 'libsql';
import { IN_MEMORY } from '../engines/address.ts';

export interface Sitting {
  /** The question's id. */
  question: string;
  player: string;
  startedAt: number;
  endedAt: number;
  /** A hash of the question's text, as it was asked. */
  wording: string;
  /** Null if they gave none that can count. */
  guess: string | null;
}

export type FirstSitting = Pick<Sitting, 'player' | 'startedAt'> & { guess: string };

const AT_ONCE = 500;

/** A person can leave a match and join another, so two may overlap. Then it is unknown which asked first, and neither counts. */
const FIRSTS = `select player, startedAt, guess from sittings as this
  where question = ? and player > ? and wording = ? and guess is not null and not exists (
    select 1 from sittings as other
    where other.question = this.question and other.player = this.player
      and other.startedAt < this.endedAt and other.rowid != this.rowid)
  order by player limit ${AT_ONCE}`;

export class Sittings {
  readonly #file = new Libsql(IN_MEMORY);
  readonly #insert: Libsql.Statement;
  readonly #firsts: Libsql.Statement;

  constructor() {
    // libsql keeps a nameless database in memory whatever it is told afterwards, but not a temporary table.
    this.#file.exec(`pragma temp_store = file;
      create temp table sittings (question text, player text, startedAt real, endedAt real, wording text, guess text)`);
    this.#insert = this.#file.prepare(
      'insert into sittings select value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5 from json_each(?)',
    );
    this.#firsts = this.#file.prepare(FIRSTS);
  }

  add(sittings: Sitting[]): void {
    const rows = sittings.map((each) => [
      each.question,
      each.player,
      each.startedAt,
      each.endedAt,
      each.wording,
      each.guess,
    ]);
    this.#insert.run([JSON.stringify(rows)]);
  }

  /** Call it once, after the last `add`. */
  sort(): void {
    this.#file.exec('create index in_order on sittings (question, player, startedAt)');
  }

  /** Of each person whose first sitting of the question had that wording, and an answer. A few at a time. */
  *firsts(question: string, wording: string): Generator<FirstSitting[]> {
    for (let after: string | undefined = ''; after !== undefined; ) {
      const rows = this.#firsts.all([question, after, wording]) as FirstSitting[];
      if (rows.length > 0) yield rows;
      after = rows[AT_ONCE - 1]?.player;
    }
  }

  close(): void {
    this.#file.close();
  }
}
