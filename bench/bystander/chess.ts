import { setTimeout as sleep } from 'node:timers/promises';
import { Chess } from 'chess.js';
import { median } from '../load/meter.ts';
import { type Client, crowd } from './client.ts';
import type { Load } from './trial.ts';

const GAMES = 200;
const PLAY_MS = 40_000;
/** Short enough that a bot which is charged for a queue loses within the run. */
const GAME = 'chess clock=1+0 seconds=5 pace=fast';
const REPLY = /\d+\.\.\. (\S+) {2}|(?:wins|A draw) ([^.]+)\./;
const PONDER_MS = 500;

interface Tally {
  replies: number[];
  lostOnTime: number;
}

export const chess: Load = {
  title: '200 hard chess bots',
  async prepare({ port }) {
    const players = await crowd(port, GAMES, async (player) => {
      await player.open(GAME);
      await player.ask('/bot hard', /takes a seat/);
    });
    return async () => {
      const tally: Tally = { replies: [], lostOnTime: 0 };
      const until = performance.now() + PLAY_MS;
      await Promise.all(players.map((player, index) => play(player, index, until, tally)));
      const { replies, lostOnTime } = tally;
      const [usual, worst] = [median(replies), Math.max(...replies)].map((ms) => (ms / 1000).toFixed(1));
      return {
        served: lostOnTime === 0,
        outcome: `${replies.length} replies, in ${usual} s at the median and ${worst} s at worst; ${lostOnTime} bots lost on time`,
      };
    };
  },
};

/** White moves promptly, so a flag that falls is the bot's. Each game goes its own way, the same in every run. */
async function play(player: Client, index: number, until: number, tally: Tally): Promise<void> {
  const board = new Chess();
  await sleep((index * 4 * PONDER_MS) / GAMES);
  await player.ask('/start', /Your move/);
  for (let turn = 1; performance.now() < until && !board.isGameOver(); turn++) {
    const moves = board.moves();
    const { san } = board.move(moves[(index * 7 + turn * (index + 13)) % moves.length]);
    const sentAt = performance.now();
    const [, reply, ending] = await player.ask(san, REPLY);
    if (ending?.includes('on time')) tally.lostOnTime++;
    if (!reply) return;
    tally.replies.push(performance.now() - sentAt);
    board.move(reply);
    await sleep(PONDER_MS);
  }
  if (!board.isGameOver()) player.type('resign');
}
