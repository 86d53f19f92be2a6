import { resultViews } from '../../protocol/results.ts';
import type { Write } from '../../protocol/writes.ts';
import { Client, nameOf, numbers } from './client.ts';
import { seed } from './seed.ts';
import { type Load, secondsSince } from './trial.ts';

const PLAYERS = 1000;
const CLUES = 60;
const LEAST_ROWS = { answer: PLAYERS * CLUES, player: PLAYERS, question: CLUES };

function match(room: string): Write {
  const questions = numbers(CLUES).map((clue) => ({
    id: `clue${clue}`,
    text: `This river, number ${clue} on the map, runs through four capitals on its way to the Black Sea`,
    answer: 'the Danube',
  }));
  const players = numbers(PLAYERS).map((seat) => ({
    name: nameOf(seat),
    bot: false,
    score: PLAYERS - seat,
    place: seat + 1,
    won: seat === 0,
    keyHash: null,
    answers: numbers(CLUES).map((question) =>
      (seat + question) % 3 === 0
        ? { question, guess: `the Rhine ${seat % 40}`, verdict: 'wrong' as const, points: 0 }
        : { question, guess: 'the Danube', verdict: 'right' as const, points: 400 },
    ),
  }));
  const times = { startedAt: Date.now(), endedAt: Date.now() };
  const result = { id: 'large', room, game: 'jeopardy', mode: 'all', ranked: false, ...times, questions, players };
  return { type: 'result', result };
}

export const results: Load = {
  title: 'The results link for 1,000 players and 60 clues',
  async prepare(app) {
    const owner = await Client.signIn(app.port, 'Owner');
    const code = await owner.open('hangman rounds=1 pace=fast');
    await owner.ask('/start', /Your letter/);
    await owner.ask('pass', /Final scores/);
    const [, link] = await owner.ask('/results', /(http:\S+\/results\/\S+)\s/);
    await seed(app, 1, () => match(code));
    return async () => {
      const began = performance.now();
      let [whole, bytes] = [0, 0];
      for (const view of resultViews) {
        const response = await fetch(`${link}?by=${view}`);
        const csv = await response.text();
        bytes += csv.length;
        if (response.ok && csv.split('\r\n').length > LEAST_ROWS[view]) whole++;
      }
      return {
        served: whole === resultViews.length,
        outcome: `${whole} of ${resultViews.length} views whole, ${(bytes / 1e6).toFixed(1)} MB in ${secondsSince(began)}`,
      };
    };
  },
};
