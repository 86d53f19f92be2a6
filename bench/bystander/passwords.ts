import { setTimeout as sleep } from 'node:timers/promises';
import { hashPassword } from '../../server/session/passwords.ts';
import { Client, nameOf, numbers } from './client.ts';
import { seed } from './seed.ts';
import { type Load, secondsSince } from './trial.ts';

const PEOPLE = 250;
const PASSWORD = 'open sesame 42';
/** For the server to have read every password. */
const HEAD_START_MS = 300;
const PAGE_PATIENCE_MS = 1000;

export const passwords: Load = {
  title: '250 password checks waiting',
  async seed(app) {
    const hash = await hashPassword(PASSWORD);
    await seed(app, PEOPLE, (number) => ({ type: 'password', player: nameOf(number), hash, historyFrom: null }));
  },
  async prepare({ port, env }) {
    const people = numbers(PEOPLE).map(() => new Client(port));
    await Promise.all(people.map((person, number) => person.ask(nameOf(number), /Password:/)));
    return async () => {
      const began = performance.now();
      const signIns = Promise.allSettled(people.map((person) => person.ask(PASSWORD, /Welcome, /)));
      await sleep(HEAD_START_MS);
      const pageMs = await timeToFetch(`http://127.0.0.1:${env.BUZZLINE_WEB_PORT}/`);
      const signedIn = (await signIns).filter(({ status }) => status === 'fulfilled').length;
      const page = pageMs === null ? 'failed' : `took ${pageMs.toFixed(0)} ms`;
      return {
        served: signedIn === PEOPLE && pageMs !== null && pageMs < PAGE_PATIENCE_MS,
        outcome: `the first request for the page ${page}; ${signedIn} signed in, in ${secondsSince(began)}`,
      };
    };
  },
};

async function timeToFetch(url: string): Promise<number | null> {
  const began = performance.now();
  try {
    const response = await fetch(url);
    await response.arrayBuffer();
    return response.ok ? performance.now() - began : null;
  } catch {
    return null;
  }
}
