/** A plain line has one meaning, and the member's prompt states it. Both come from `meaningOf`. */
import { type Choice, NO_PROMPT, type Prompt } from '../../protocol/wire/messages.ts';
import type { Member } from './state.ts';
import { allows, type RoomView } from './view.ts';

/** A move that is `held` cannot be played just now. It goes back to its sender, and never falls through to chat. */
export type Meaning = 'move' | 'held' | 'appeal' | 'chat';

const START: Choice = { label: 'Start', send: '/start' };
const ADD_BOT: Choice = { label: 'Add a bot', send: '/bot' };
const CHANGE_GAME: Choice = { label: 'Change game', send: '/game' };
const RESUME: Choice = { label: 'Resume', send: '/resume' };

export function meaningOf({ programme: { live, busy } }: RoomView, member: Member): Meaning {
  if (!live) return busy ? 'held' : 'chat';
  if (live.stopped && live.appeals.promptFor(member)) return 'appeal';
  if (member.seat === null) return 'chat';
  return live.stopped ? 'held' : 'move';
}

/** Why no move can be played. */
export function holdUp({ programme: { live }, members: { host } }: RoomView): string {
  if (!live) return 'The match is starting';
  if (live.isSplit) return 'Waiting for the other servers';
  if (host?.session === null) return `Waiting for ${host.name}`;
  if (live.appeals.doing) return `An appeal is being ${live.appeals.doing === 'voting' ? 'voted on' : 'made'}`;
  return live.state.pausedBy === null ? 'Waiting for the players' : 'Paused';
}

export function promptFor(room: RoomView, member: Member): Prompt {
  const { live, busy } = room.programme;
  if (member.role === 'screen' && (!live || live.stopped)) return NO_PROMPT;
  if (!live) return busy || room.state.startAt !== null ? NO_PROMPT : betweenMatches(room, member);
  const own = live.match.prompt(member.seat, live.now);
  if (!live.stopped) return member.seat === null ? live.onlookers(own, member) : own;

  const label = holdUp(room);
  const mayResume = live.state.pausedBy !== null && allows(room, member, 'pause');
  const text = `${label}: ${mayResume ? '/resume, or ' : ''}${member.seat === null ? 'chat' : '/say to chat'}`;
  // A secret that was being typed stays hidden.
  const held: Prompt = {
    type: 'prompt',
    text,
    label,
    ...(own.secret && { secret: true }),
    ...(mayResume && { choices: [RESUME] }),
  };
  return live.appeals.promptFor(member) ?? held;
}

function betweenMatches(room: RoomView, member: Member): Prompt {
  const offer = (text: string, ...choices: Choice[]): Prompt => ({ type: 'prompt', text, label: '', choices });
  const mayChange = allows(room, member, 'game');
  if (!allows(room, member, 'start'))
    return { type: 'prompt', text: `Chat until ${room.members.inCharge?.name} starts` };
  if (room.state.justPlayed) {
    const again = { label: 'Play again', send: '/again' };
    return mayChange
      ? offer('/again, /game for another, or chat', again, CHANGE_GAME)
      : offer('/again, or chat', again);
  }
  if (room.members.kind === 'public') {
    return offer(
      'Wait, /bot for a bot, or /start',
      { ...ADD_BOT, label: 'Play a bot' },
      { ...START, label: 'Play alone' },
    );
  }
  return offer('/start when everyone is in, or chat', START, ADD_BOT, CHANGE_GAME);
}
