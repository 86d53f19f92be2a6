import { setTimeout as sleep } from 'node:timers/promises';
import { fullRoom, numbers } from './client.ts';
import type { Load } from './trial.ts';

const PEOPLE = 1000;
/** A line a second is what a session may keep up. */
const SECONDS = 8;

export const chat: Load = {
  title: '1,000 people chatting in one room',
  async prepare({ port }) {
    const { owner, guests } = await fullRoom(port, 'quiz host=on', PEOPLE);
    const [listener] = guests;
    let heard = '';
    listener.onText = (text) => {
      heard += text;
    };
    const count = (phrase: string) => heard.split(phrase).length - 1;
    return async () => {
      const talk = [owner, ...guests].map(async (person, index) => {
        await sleep((index * 1000) / PEOPLE);
        for (const second of numbers(SECONDS)) {
          person.type(`${person === owner ? 'quiet please' : 'hello everyone'} ${second}`);
          await sleep(1000);
        }
      });
      await Promise.all(talk);
      // A line that is answered in order, and so after all that came before it.
      await listener.ask('/who', /\/who 2/);
      const [lines, hosts] = [count('hello everyone'), count('quiet please')];
      const dropped = guests.filter(({ connected }) => !connected).length;
      return {
        served: hosts === SECONDS && dropped === 0,
        outcome: `${lines} of ${guests.length * SECONDS} lines passed on, and ${hosts} of the host's ${SECONDS}; ${dropped} cut off`,
      };
    };
  },
};
