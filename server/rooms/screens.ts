/** What a client that draws screens is shown: the match, why it is standing still, or how the last one ended. */
import type { Message } from '../../protocol/wire/messages.ts';
import type { Ending, Hold } from '../../protocol/wire/screens/screen.ts';
import { listed } from './final-scores.ts';
import { consoleFor } from './hosting.ts';
import type { LiveMatch } from './live-match.ts';
import { resultsUrl } from './results.ts';
import type { Member } from './state.ts';
import type { RoomView } from './view.ts';

const EVENING_LEADERS = 10;

export function screenFor(room: RoomView, member: Member): Message {
  const { live } = room.programme;
  const own = member.role === 'host' && { console: consoleFor(room) };
  if (!live) return { type: 'screen', screen: null, hold: null, ending: endingFor(room, member), ...own };
  return {
    type: 'screen',
    screen: live.match.screen(member.seat, live.now),
    hold: holdOn(room, live, member),
    ending: null,
    ...own,
  };
}

function holdOn(
  { members: { host } }: RoomView,
  { stopped, appeals, state, match }: LiveMatch,
  viewer: Member,
): Hold | null {
  if (!stopped) return null;
  if (host?.session === null) return { reason: 'host', words: `Waiting for ${host.name} to come back.` };
  const vote = appeals.noticeFor(viewer);
  if (vote) return { reason: 'vote', words: vote };
  const [appeal] = state.draftAppeals;
  if (appeal) return { reason: 'appeal', words: `${match.state.players[appeal.seat]?.name} is making an appeal.` };
  if (state.pausedBy !== null) return { reason: 'pause', words: `${state.pausedBy} has paused the match.` };
  return { reason: 'players', words: 'Waiting for the players to come back.' };
}

function endingFor(room: RoomView, member: Member): Ending | null {
  const { evening, resultsToken } = room.state;
  const last = room.programme.lastMatch;
  if (!last) return null;
  const leaders = evening.matches > 1 && last.standings.length > 1 ? evening.points.slice(0, EVENING_LEADERS) : [];
  return {
    ...last,
    standings: listed(last.standings),
    own: last.standings.find(({ name, members }) => members?.includes(member.name) ?? name === member.name) ?? null,
    players: last.standings.length,
    evening: leaders.map(([name, points]) => ({ name, points })),
    resultsUrl: member.role === 'host' && resultsToken !== null ? resultsUrl(room, resultsToken) : null,
  };
}
