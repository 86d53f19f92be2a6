import { setTimeout as sleep } from 'node:timers/promises';
import { fullRoom } from './client.ts';
import { type Load, secondsSince } from './trial.ts';

const PLAYERS = 1000;
/** Too rare to spell a word, so that every player is still guessing at the end. */
const LETTERS = [...'zqxjkvbwfp'];
/** The last repeats a letter, and its answer shows that all have been dealt with. */
const LINES = [...LETTERS, LETTERS[0]];
const OVER_MS = 2000;

export const hangman: Load = {
  title: 'Hangman for 1,000, with 11,000 lines in 2 s',
  async prepare({ port }) {
    const { owner, guests } = await fullRoom(port, 'hangman guesses=26 seconds=600 pace=fast', PLAYERS);
    const players = [owner, ...guests];
    const asked = players.map((player) => player.see(/Your letter/));
    owner.type('/start');
    await Promise.all(asked);
    return async () => {
      const began = performance.now();
      const plays = players.map(async (player) => {
        const answered = player.see(/tried already/);
        const typing = LINES.map((letter, index) =>
          sleep((index * OVER_MS) / LINES.length).then(() => player.type(letter)),
        );
        await Promise.all([answered, ...typing]);
      });
      const done = (await Promise.allSettled(plays)).filter(({ status }) => status === 'fulfilled').length;
      return {
        served: done === PLAYERS,
        outcome: `${done} players had every line answered, in ${secondsSince(began)}`,
      };
    };
  },
};
