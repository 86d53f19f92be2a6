/** `/mute` and `/report`: what a player can do about another, in any room. */

import { randomUUID } from 'node:crypto';
import { Refusal } from '../../../protocol/refusal.ts';
import { personMeant, quoted } from '../../../protocol/suggest.ts';
import { count, fold } from '../../../protocol/text.ts';
import { text, typingAdvice } from '../../../protocol/wire/messages.ts';
import { speakerOf } from '../deliveries.ts';
import { isInSight } from '../peers.ts';
import type { Session } from '../session.ts';

const MOST_MUTED = 100;
const LINES_REPORTED = 10;
/** A name is 20 characters at most. */
const MOST_WORDS_IN_A_NAME = 10;

export async function mute(session: Session, typed: string): Promise<void> {
  const name = await whoIs(session, typed, await nearby(session));
  if (!name) throw nobodyCalled(typed);
  const { state } = session;
  state.muted = [...state.muted.filter((each) => each !== fold(name)).slice(-MOST_MUTED), fold(name)];
  const news = typingAdvice(`${name} is muted. /unmute ${name} undoes that.`, `${name} is muted.`, 'notice');
  session.tell({ ...news, choices: [{ label: 'Undo', send: `/unmute ${name}` }] });
}

export async function unmute(session: Session, typed: string): Promise<void> {
  const { state } = session;
  const muted = personMeant(typed, state.muted);
  if (muted === undefined) throw new Refusal(`You have not muted ${quoted(typed)}.`);
  state.muted = state.muted.filter((each) => each !== muted);
  const name = await whoIs(session, muted, await nearby(session));
  session.tell(text(`You will hear ${name ?? typed} again.`, 'notice'));
}

/** `words` is a name, which may have spaces in it, and then perhaps a reason. */
export async function report(session: Session, words: string): Promise<void> {
  const [parts, near] = [words.split(' '), await nearby(session)];
  for (let length = Math.min(parts.length, MOST_WORDS_IN_A_NAME); length > 0; length--) {
    const player = await whoIs(session, parts.slice(0, length).join(' '), near);
    if (!player) continue;
    fileReport(session, player, parts.slice(length).join(' '));
    return;
  }
  throw nobodyCalled(parts[0] ?? '');
}

function fileReport(session: Session, player: string, why: string): void {
  const { services, name: reporter, heard, state } = session;
  session.spend('report');
  const theirs = heard.filter((quote) => fold(speakerOf(quote)) === fold(player));
  const cited = theirs.slice(-LINES_REPORTED).map((quote) => quote.typed ?? quote.text);
  const at = services.clock.date();
  services.records.write({
    type: 'report',
    id: randomUUID(),
    at,
    reporter,
    player,
    room: state.room,
    why,
    lines: cited,
  });
  services.records.secure();
  services.log.info({ session: session.id, room: state.room, player }, 'a player was reported');
  const evidence = cited.length > 0 ? `, with the last ${count(cited.length, 'line')} that you saw from them` : '';
  const receipt = `The operator has your report on ${player}${evidence}.`;
  const news = typingAdvice(`${receipt} /mute ${player} hides their chat.`, receipt, 'notice');
  session.tell({ ...news, choices: [{ label: `Mute ${player}`, send: `/mute ${player}` }] });
}

/** Those in the room, and those lately heard from. */
async function nearby({ services, heard, state }: Session): Promise<string[]> {
  const inRoom = state.room === null ? [] : await services.peers.everywhere('namesIn', state.room);
  return [...inRoom.flat(), ...heard.map(speakerOf)];
}

/** Someone near, for whom a first name will do; or anyone in sight, by their whole name. */
async function whoIs(session: Session, typed: string, near: string[]): Promise<string | undefined> {
  const far = await session.services.peers.person(typed);
  const name = personMeant(typed, near) ?? (far && isInSight(far, session.state.room) ? far.name : undefined);
  if (name === session.name) throw new Refusal('That is your own name.');
  return name;
}

function nobodyCalled(typed: string): Refusal {
  return Refusal.advising(`Nobody here is called ${quoted(typed)}.`, '/who lists the names.');
}
