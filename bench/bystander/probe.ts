/**
 * The bystander: alone in a room of hangman, trying the same letter again and again. It has a process of its own, so
 * that the work of making the load is not counted as its wait.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from './client.ts';

/** Within a session's 20 lines a second. */
const EVERY_MS = 55;

const player = await Client.signIn(Number(process.argv[2]), 'Bystander');
await player.open('hangman seconds=600 pace=fast');
await player.ask('/start', /Your letter/);
await player.ask('q', /Your letter/);
const guess = () => player.ask('q', /tried already/);
await guess();

let stopping = false;
process.once('message', () => {
  stopping = true;
});
process.send?.('ready');
const waits: number[] = [];
do {
  const sentAt = performance.now();
  await guess();
  const wait = performance.now() - sentAt;
  // The guesses that fell due meanwhile would have waited too. Without them a long stall would count only once.
  for (let left = wait; left > 0; left -= EVERY_MS) waits.push(left);
  await sleep(Math.max(0, EVERY_MS - wait));
} while (!stopping);
process.send?.(waits, () => process.exit(0));
