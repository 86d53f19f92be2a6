/** The commands for a room whose words have to be read, or checked, before the room is asked. */

import { Level } from '../../../protocol/questions/questions.ts';
import { Refusal } from '../../../protocol/refusal.ts';
import { quoted } from '../../../protocol/suggest.ts';
import { type Choice, text } from '../../../protocol/wire/messages.ts';
import { games } from '../../games/registry.ts';
import { readSetup } from '../../match/setup.ts';
import { may, whyNot } from '../../rooms/powers.ts';
import { showForm } from '../catalogue.ts';
import { checkPacks, openRoom } from '../entering.ts';
import { checkSpelling } from '../names.ts';
import { isInSight } from '../peers.ts';
import type { Session } from '../session.ts';

/** Inviting one of these again is a reminder. */
const MOST_INVITED = 100;
const GAMES_AND_MODES = games.flatMap(({ name, title, modes }) =>
  modes.map((mode, index): Choice => {
    if (index === 0) return { send: `/game ${name}`, label: title };
    return { send: `/game ${name} mode=${mode.name}`, label: `${title}: ${mode.title}` };
  }),
);

export async function changeGame(session: Session, words: string): Promise<void> {
  if (session.state.screens) return changeGameByForm(session, words);
  if (session.state.room === null) return words === '' ? session.ask() : openRoom(session, words);
  if (words === '') return session.showApart({ type: 'menu', items: GAMES_AND_MODES });
  await checkPacks(session, readSetup(words));
  session.askRoom({ type: 'game', words });
}

/** The form is sent for no words, and again for words that will not do. */
async function changeGameByForm(session: Session, typed: string): Promise<void> {
  const { whereabouts, packKey } = session;
  if (whereabouts && !may(whereabouts, 'game'))
    throw new Refusal(whyNot(whereabouts, 'game', whereabouts.lobby?.leader ?? 'the owner'));
  if (typed === '') return showForm(session);
  const words = packKey && / pack=/.test(typed) && !/ key ?=/i.test(typed) ? `${typed} key=${packKey}` : typed;
  try {
    await checkPacks(session, readSetup(words));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return showForm(session, error.message);
  }
  return session.state.room === null ? openRoom(session, words) : session.askRoom({ type: 'game', words });
}

export async function invite(session: Session, name: string): Promise<void> {
  const guest = await session.services.peers.person(name);
  if (!guest || !isInSight(guest, session.state.room)) throw new Refusal(`Nobody called ${quoted(name)} is connected.`);
  if (guest.session === session.id) throw new Refusal('You are invited to everything that you do.');
  if (session.state.room === null) await openRoom(session, games[0]?.name ?? '');
  if (guest.room === session.state.room) throw new Refusal(`${guest.name} is here already.`);
  if (session.invited.includes(guest.session)) session.spend('reminder');
  else session.invited = [...session.invited.slice(-MOST_INVITED), guest.session];
  session.askRoom({ type: 'invite', name: guest.name, guest: guest.session });
}

export function leaveRoom(session: Session): void {
  if (session.state.room !== null) session.tell(text('You have left the room. What shall we play?', 'host'));
  session.withdraw('leave');
  session.ask();
}

export function pickTeam(session: Session, words: string): void {
  const [, side, name] = /^([1-9]\d?)(?: (.+))?$/.exec(words) ?? [];
  if (!side)
    throw new Refusal({
      text: 'Type a number, like /team 1 or /team 2, and after it a name for the team if you like.',
      label: 'Pick a team by its number.',
    });
  if (name) checkSpelling(name);
  session.askRoom({ type: 'team', team: Number(side) - 1, name: name ?? null });
}

export function seatBot(session: Session, words: string): void {
  const { data: level } = Level.safeParse(words.toLowerCase() || 'normal');
  if (!level) throw new Refusal('A bot plays easy, normal or hard.');
  session.askRoom({ type: 'bot', level });
}

export function giveExtraTime(session: Session, words: string): void {
  const [, name, factor] = /^(.+) x?(\d+(?:\.\d+)?)x?$/i.exec(words) ?? [];
  if (!name || Number(factor) < 1 || Number(factor) > 10)
    throw new Refusal({
      text: 'Give a name and a factor from 1 to 10, like /extra Kit 2',
      label: 'Give a name and a factor from 1 to 10, like Kit 2',
    });
  session.askRoom({ type: 'extra', name, factor: Number(factor) });
}
