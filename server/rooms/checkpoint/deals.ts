/** Reads the questions of checkpointed matches. Rooms that play the same one share an object again, as they did when it was drawn. */
import { Deal } from '../../../protocol/questions/deal.ts';
import type { Question } from '../../../protocol/questions/questions.ts';

export class Deals {
  readonly #deals = new Map<string, Deal>();
  readonly #questions = new Map<string, Question>();

  read(json: string): Deal {
    const known = this.#deals.get(json);
    if (known) return known;
    const deal = Deal.parse(JSON.parse(json));
    const { surveys, clues, words } = deal;
    Object.assign(deal, { surveys: this.#shared(surveys), clues: this.#shared(clues), words: this.#shared(words) });
    this.#deals.set(json, deal);
    return deal;
  }

  #shared<Kind extends Question>(questions: Kind[]): Kind[] {
    return questions.map((question) => {
      const json = JSON.stringify(question);
      if (!this.#questions.has(json)) this.#questions.set(json, question);
      return this.#questions.get(json) as Kind;
    });
  }
}
