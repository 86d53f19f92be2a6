/** The commands that only show things. None of them ever shows a private room's code. */

import { Refusal } from '../../../protocol/refusal.ts';
import { count } from '../../../protocol/text.ts';
import { heading, list, type Row, text, typingAdvice } from '../../../protocol/wire/messages.ts';
import { PAGE_SIZE, paged } from '../../../protocol/wire/pages.ts';
import { games } from '../../games/registry.ts';
import { gameNamed, readSetup } from '../../match/setup.ts';
import type { Game } from '../../rounds/game.ts';
import type { Person } from '../peers.ts';
import type { Session } from '../session.ts';

const MINUTE_MS = 60 * 1000;
const WEEK_MS = 7 * 24 * 60 * MINUTE_MS;

export function pageIn(words: string): number {
  return Math.max(1, Number(/\d+$/.exec(words)?.[0] ?? 1));
}

/** In a room it lists the room; `/who all` lists the server. */
export async function showWho(session: Session, words: string): Promise<void> {
  const [{ room }, page] = [session.state, pageIn(words)];
  if (room !== null && !/^all\b/i.test(words)) return session.askRoom({ type: 'who', page });
  const nodes = await session.services.peers.everywhere('people', room, page * PAGE_SIZE);
  const everyone = nodes.flatMap(({ first }) => first);
  // Those who were counted and not sent all come after this page.
  everyone.length = nodes.reduce((sum, node) => sum + node.count, 0);
  const row = ({ name, doing }: Person): Row => ({
    cells: [name, doing ?? 'in the lobby'],
    ...(name !== session.name && { send: `/invite ${name}` }),
  });
  const title = `${count(everyone.length, 'player')} here`;
  session.showApart(...paged(everyone, page, '/who all', (shown) => list([title, ''], shown.map(row))));
}

export async function showRooms(session: Session, words: string): Promise<void> {
  const rooms = await session.services.rooms.listings();
  if (rooms.length === 0) throw Refusal.advising('No public room is open.', '/play feud opens one.');
  const rows = rooms.map(({ code, title, players, playing }) => ({
    cells: [code, title, String(players), playing ? 'playing' : 'waiting'],
    send: `/join ${code}`,
  }));
  session.showApart(...paged(rows, pageIn(words), '/rooms', (shown) => list(['Code', 'Game', 'Players>', ''], shown)));
}

export async function showPacks(session: Session, words: string): Promise<void> {
  const rows = (await session.services.records.packs()).map(
    ({ name, title, surveys, clues, words: wordCount }): Row => {
      const holds = [
        { amount: surveys, of: 'survey', game: 'feud' },
        { amount: clues, of: 'clue', game: 'jeopardy' },
        { amount: wordCount, of: 'word', game: 'hangman' },
      ].filter(({ amount }) => amount > 0);
      const cells = [name, title ?? '', holds.map(({ amount, of }) => count(amount, of)).join(', ')];
      return { cells, send: `/game ${holds[0]?.game} pack=${name}` };
    },
  );
  session.showApart(...paged(rows, pageIn(words), '/packs', (shown) => list(['Pack', '', ''], shown)));
  session.showApart(typingAdvice('Choose one with pack=NAME after a game, as in /new feud pack=food'));
  session.showApart(text('The packs for kids are played only when you choose them.', 'quiet'));
}

export async function showStats(session: Session, words: string): Promise<void> {
  const name = words || session.name;
  await session.services.peers.landElsewhere();
  const stats = await session.services.records.stats(name);
  if (stats.length === 0) throw new Refusal('There is no finished match under that name yet.');
  const rows = stats.map(({ game, ...results }) => resultsRow(gameNamed(game)?.title ?? game, results));
  session.showApart(list([name, 'Played>', 'Won>', 'Best>'], rows));
}

/** `/top`, `/top chess`, `/top chess week`. */
export async function showTop(session: Session, words: string): Promise<void> {
  const { records, clock, peers } = session.services;
  const [, name = '', period] = /^(.*?) ?(week|all)?$/.exec(words.toLowerCase()) ?? [];
  const wanted: readonly Game[] = name === '' ? games : [readSetup(name).game];
  // To the minute, so that those who ask together share one query.
  const weekAgo = Math.floor((clock.date() - WEEK_MS) / MINUTE_MS) * MINUTE_MS;
  const periods = [
    { title: 'This week', since: weekAgo, asked: period !== 'all' },
    { title: 'All time', since: 0, asked: period !== 'week' },
  ].filter(({ asked }) => asked);
  const most = wanted.length > 1 ? 3 : 10;

  await peers.landElsewhere();
  let shown = false;
  for (const game of wanted) {
    const boards = await Promise.all(
      periods.map(async ({ title, since }) => ({ title, top: await records.top(game.name, since) })),
    );
    const tables = boards
      .filter(({ top }) => top.length > 0)
      .map(({ title, top }) =>
        list(
          [title, 'Played>', 'Won>', 'Best>'],
          top.slice(0, most).map((each) => resultsRow(each.name, each)),
        ),
      );
    if (tables.length > 0) session.showApart(heading(game.title), ...tables);
    shown ||= tables.length > 0;
  }
  if (!shown) throw new Refusal('Nobody is on that leaderboard yet. Be the first!');
}

function resultsRow(label: string, { played, wins, best }: { played: number; wins: number; best: number }): Row {
  return { cells: [label, String(played), String(wins), String(best)] };
}
