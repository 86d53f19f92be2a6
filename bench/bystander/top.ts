import type { Write } from '../../protocol/writes.ts';
import { games } from '../../server/games/registry.ts';
import { crowd, nameOf, numbers } from './client.ts';
import { seed } from './seed.ts';
import { type Load, secondsSince } from './trial.ts';

const ASKERS = 60;
const MATCHES = 200_000;
const REGULARS = 5003;
const SEATS = 3;
const SPAN_MS = 60 * 24 * 60 * 60_000;
const LAST_BOARD = new RegExp(`(-- ${games.at(-1)?.title} -)|try again`);

function match(number: number): Write {
  const endedAt = Date.now() - SPAN_MS * (1 - number / MATCHES);
  const players = numbers(SEATS).map((seat) => ({
    name: nameOf((number * 31 + seat * 977) % REGULARS),
    bot: false,
    score: (SEATS - seat) * 100 + (number % 97),
    place: seat + 1,
    won: seat === 0,
    keyHash: null,
    answers: [],
  }));
  const [id, game] = [`m${String(number).padStart(6, '0')}`, games[number % games.length].name];
  const times = { startedAt: endedAt - 60_000, endedAt };
  return {
    type: 'result',
    result: { id, room: 'BCDF', game, mode: '', ranked: true, ...times, questions: [], players },
  };
}

export const top: Load = {
  title: '60 `/top` at once, with 200,000 matches stored',
  seed: (app) => seed(app, MATCHES, match),
  async prepare(app) {
    const askers = await crowd(app.port, ASKERS);
    return async () => {
      const began = performance.now();
      const replies = await Promise.allSettled(askers.map((asker) => asker.ask('/top', LAST_BOARD)));
      const answered = replies.filter((reply) => reply.status === 'fulfilled' && reply.value[1]).length;
      const down = app.output.includes('the database is down');
      return {
        served: answered === ASKERS && !down,
        outcome: `${answered} answered, in ${secondsSince(began)}${down ? '; the log says that the database is down' : ''}`,
      };
    };
  },
};
