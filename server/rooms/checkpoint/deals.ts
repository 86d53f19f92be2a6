/** Reads the questions of checkpointed matches. Rooms that play the same one share an object again, as they did when it was drawn. */
import { Deal } from '../../../protocol/questions/deal.ts';
import type { Question } from '../../../protocol/questions/questions.ts';
import { judgeSurvey } from '../../judge/judge.ts';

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

  /**
   * Has the judge prepare each board, which takes far longer than a guess, until the time is up.
   * Each is tried with an answer from the board before it, so that the rules for a miss have been run too.
   */
  prepareBoards(withinMs: number): void {
    const until = performance.now() + withinMs;
    let guess = '';
    for (const survey of new Set([...this.#deals.values()].flatMap(({ surveys }) => surveys))) {
      if (performance.now() >= until) return;
      judgeSurvey(survey, guess);
      guess = survey.answers[0]?.text ?? '';
    }
  }

  #shared<Kind extends Question>(questions: Kind[]): Kind[] {
    return questions.map((question) => {
      const json = JSON.stringify(question);
      if (!this.#questions.has(json)) this.#questions.set(json, question);
      return this.#questions.get(json) as Kind;
    });
  }
}
