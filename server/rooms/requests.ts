/** What a room does with each thing that a member asks of it. A request that cannot be granted throws a refusal. */
import { Refusal } from '../../protocol/refusal.ts';
import { personMeant, quoted } from '../../protocol/suggest.ts';
import { fold } from '../../protocol/text.ts';
import { heading, type Message, text, typingAdvice } from '../../protocol/wire/messages.ts';
import { paged } from '../../protocol/wire/pages.ts';
import { titleOf } from '../match/setup.ts';
import type { Request } from './boundary.ts';
import * as controls from './controls.ts';
import { eveningScores } from './evening.ts';
import { standingsTable, teamTable } from './final-scores.ts';
import * as hosting from './hosting.ts';
import { adjust, mark } from './marking.ts';
import type { Membership } from './membership.ts';
import { keyCard, look, roster } from './notices.ts';
import type { Power } from './powers.ts';
import { holdUp, meaningOf, promptFor } from './prompts.ts';
import { kick } from './removal.ts';
import type { Member } from './state.ts';
import { mustAllow, type RoomView } from './view.ts';

/** The power that each request needs. Null is for what any member may ask. */
// biome-ignore format: a table reads best in rows
const NEEDS: Record<Request['type'], Power | null> = {
  line: null, say: null, drop: null, leave: null, rekey: null,
  look: null, prompt: null, rules: null, scores: null, who: null,
  start: 'start', game: 'game', bot: 'bot', team: 'team', extra: 'extra', invite: 'invite', lock: 'lock', unlock: 'lock',
  kick: 'kick', pause: 'pause', resume: 'pause', stop: 'stop', appeal: 'appeal', champion: 'champion', results: 'results',
  next: 'next', skip: 'next', mark: 'mark', marks: 'mark', points: 'mark', summary: 'mark',
};

const LOCKED = 'The room is locked: only those invited can come in.';
const TOO_MUCH_CHAT = 'A lot of people are chatting, so that line was not sent. Try again in a moment.';

export function grant(room: RoomView, membership: Membership, member: Member, request: Request): unknown {
  const { members, audience, programme } = room;
  const power = NEEDS[request.type];
  if (power) mustAllow(room, member, power);
  const showApart = (...messages: Message[]) =>
    audience.tell(member, ...messages.map((each) => ({ ...each, apart: true })));
  switch (request.type) {
    case 'line':
      return hear(room, member, request.text);
    case 'say':
      return say(room, member, request.text);
    case 'drop':
    case 'leave':
      return membership[request.type](member);
    case 'rekey':
      members.reissueKey(member);
      audience.tell(member, ...keyCard(member));
      return audience.refresh(member);
    case 'look':
      members.set(member, { screens: request.screens });
      audience.forgetScreen(member);
      audience.tell(member, ...look(room, member));
      return audience.refresh(member);
    case 'prompt':
      return audience.refresh(member);
    case 'rules':
      return showApart(
        heading(titleOf(programme.setup)),
        ...programme.setup.mode.rules.map((rule) => text(rule, 'host')),
      );
    case 'scores':
      return showApart(...scores(room, request.page));
    case 'who':
      return showApart(...roster(room, request.page));
    case 'results':
      return showApart(programme.outcomes.resultsLink(member));
    case 'appeal':
      return programme.live?.appeals.make(member, request.words);
    case 'next':
      return hosting.next(room, request.words);
    case 'skip':
      return hosting.skip(room, request.words);
    case 'marks':
      return showApart(...hosting.turnTo(room, member, request.words));
    case 'summary':
      return showApart(...hosting.summary(room, member));
    case 'mark':
      return mark(room, member, request.words);
    case 'points':
      return adjust(room, member, request.words);
    case 'start':
      return controls.start(room);
    case 'stop':
      return controls.stop(room, member);
    case 'pause':
    case 'resume':
      return controls.setPaused(room, member, request.type === 'pause');
    case 'lock':
    case 'unlock':
      membership.lock(request.type === 'lock');
      if (request.type === 'lock') audience.tellAll(typingAdvice(`${LOCKED} /unlock opens it.`, LOCKED, 'notice'));
      else audience.notice('The room is open again.');
      return audience.refresh(member);
    case 'game':
      return controls.changeGame(room, member, request.words);
    case 'invite':
      membership.invite(member, request.name);
      audience.tell(member, text(`${request.name} is invited.`, 'notice'));
      return audience.deliver(request.guest, { type: 'invited', from: member.name, title: titleOf(programme.setup) });
    case 'kick':
      return kick(room, membership, member, memberNamed(room, request.name));
    case 'extra':
      return controls.giveExtraTime(room, member, memberNamed(room, request.name), request.factor);
    case 'bot':
      return controls.seatBot(room, member, request.level);
    case 'team':
      return controls.pickTeam(room, member, request.team, request.name);
    case 'champion':
      return controls.crown(room);
  }
}

/** A plain line that is no move. */
function hear(room: RoomView, member: Member, line: string): void {
  const meaning = meaningOf(room, member);
  if (meaning === 'appeal') room.programme.live?.appeals.reply(member, line);
  else if (line === '') return;
  else if (meaning === 'held') giveBack(room, member, line, holdUp(room));
  else if (room.programme.hasInterrupted(member)) giveBack(room, member, line, 'The match was stopped');
  else say(room, member, line);
}

function giveBack(room: RoomView, member: Member, line: string, why: string): void {
  const news = `${why}, so that went to nobody.`;
  room.audience.tell(member, typingAdvice(`${news} /say TEXT chats.`, news, 'warning'));
  if (!promptFor(room, member).secret) room.audience.tell(member, { type: 'draft', text: line });
}

/** A team that is conferring hears its own chat alone, even in a room that has none. Whoever is in charge is always heard. */
function say(room: RoomView, member: Member, words: string): void {
  const { members, audience, chatter, services } = room;
  const { live, setup } = room.programme;
  const { name, seat } = member;
  const huddle = seat === null ? null : live?.match.huddle(seat);
  if (!huddle && member !== members.inCharge) {
    if (!setup.chat) throw new Refusal('Chat is off in this room.');
    if (!chatter.allows(members.connected, services.clock.now())) throw new Refusal(TOO_MUCH_CHAT);
  }
  const said = { ...text(`[${name}${huddle ? ', to the team' : ''}] ${words}`, 'chat'), from: name };
  if (huddle) for (const each of huddle) live?.toSeat(each, said);
  else audience.tellAll(said);
}

function scores({ state: { evening }, programme }: RoomView, page: number): Message[] {
  const standings = programme.live?.match.standings();
  const book = standings && programme.markbooks().at(-1);
  if (book) return [...teamTable(book, standings), ...paged(standings, page, '/scores', standingsTable)];
  if (evening.matches === 0) throw new Refusal('There are no scores yet.');
  return eveningScores(evening, 'so far');
}

function memberNamed({ members, state }: RoomView, typed: string): Member {
  if (state.kicked.includes(fold(typed))) throw new Refusal(`${quoted(typed)} has been removed already.`);
  const names = members.all.map(({ name }) => name);
  const member = members.named(typed) ?? members.named(personMeant(typed, names) ?? '');
  if (!member) throw Refusal.advising(`Nobody here is called ${quoted(typed)}.`, '/who lists the room.');
  return member;
}
