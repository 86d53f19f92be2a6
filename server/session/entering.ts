/** The ways into a room, for commands and dialogs alike. Allowances are spent first, and the room decides. */

import { Refusal } from '../../protocol/refusal.ts';
import { quoted } from '../../protocol/suggest.ts';
import { fold } from '../../protocol/text.ts';
import { text } from '../../protocol/wire/messages.ts';
import { readSetup, type Setup } from '../match/setup.ts';
import type { Arrival, Entry } from '../rooms/boundary.ts';
import { readKey } from '../rooms/codes.ts';
import type { Role } from '../rooms/powers.ts';
import { mustNotBeBanned } from './accounts.ts';
import { deliver } from './deliveries.ts';
import { linkedCode } from './door.ts';
import type { Session } from './session.ts';

export async function openRoom(session: Session, words: string, quickMatch = false): Promise<void> {
  mustBeFree(session);
  const setup = readSetup(words);
  if (quickMatch && setup.host)
    throw new Refusal({
      text: `A hosted room is a private one: type /new ${setup.words}`,
      label: 'A hosted room is a private one.',
    });
  session.spend('room');
  await checkPacks(session, setup);
  if (session.ended || session.state.kept) return;
  session.withdraw('leave');
  await session.services.rooms.open(arrival(session, setup.host ? 'host' : 'player'), setup.words, quickMatch);
}

export async function join(session: Session, typed: string, role: Role): Promise<void> {
  const code = linkedCode(session, typed) ?? typed.toUpperCase();
  if (code === '')
    throw Refusal.advising('Which room?', 'Add its code, like /join KMPT. /rooms lists the public ones.');
  if (code === session.state.room)
    throw Refusal.advising('You are in that room already.', 'To change your part in it, /leave first.');
  mustBeFree(session);
  session.spend('guess');
  session.spend('room');
  const isWrong = (await enterRoom(session, code, role)) === 'no such room';
  session.services.limits.giveBack(session, isWrong ? 'room' : 'guess');
  if (isWrong) throw new Refusal(`There is no room ${quoted(code)}. Check the code with whoever gave it to you.`);
}

/** The key takes the name back too, from a stale connection or from anyone who has picked it up since and not protected it. */
export async function rejoin(session: Session, typed: string): Promise<void> {
  const { services, state } = session;
  const key = readKey(typed);
  if (key === '')
    throw new Refusal({
      text: 'Type /rejoin and then the key that you were given with your seat.',
      label: 'Give the key that you were given with your seat.',
    });
  session.spend('guess');
  const place = await services.rooms.find(key);
  if (!place) throw new Refusal('No seat is being held for that key. Check the spelling; or its room may have closed.');
  services.limits.giveBack(session, 'guess');
  mustNotBeBanned(session, place.name);
  if (place.session === session.id && state.room !== null) throw new Refusal('You are in that seat already.');
  mustBeFree(session);
  if (session.ended) return;
  state.key = key;
  const hasItsName = fold(session.name) === fold(place.name);
  if (!place.opensName && (state.name === null || hasItsName)) {
    state.destination = place.code;
    const advice = 'Sign in under another name, and I will take you to its seat.';
    throw new Refusal(`That key is older than the password of the name ${place.name}, and does not open it. ${advice}`);
  }

  session.withdraw('leave');
  if (place.opensName && !hasItsName) session.claim(place.name, false);
  state.step = { at: 'menu' };
  session.tell(text(`Welcome, ${session.name}! Good to have you back.`, 'good'));
  if ((await enterRoom(session, place.code, 'player')) !== 'entered') session.ask();
}

/** A player who is turned away stays where they were. */
export async function enterRoom(session: Session, code: string, role: Role): Promise<Entry> {
  const before = session.state.room;
  const entry = await session.services.rooms.enter(arrival(session, role), code);
  if (entry === 'entered' && before !== null && before !== code) session.askRoom({ type: 'leave' }, before);
  return entry;
}

/** For a session that may have missed something, or been given up for gone, while its room was out of reach. */
export async function regainRoom(session: Session): Promise<void> {
  const { state, whereabouts, services } = session;
  const code = state.room;
  if (code === null) return;
  const usual = state.step.at === 'screen' ? 'screen' : 'spectator';
  // A host's place is theirs by its key, and nobody becomes a host by coming in.
  const role = whereabouts?.role === 'host' ? 'player' : (whereabouts?.role ?? usual);
  const entry = await services.rooms.enter({ ...arrival(session, role), formerly: state.formerly ?? session.id }, code);
  if (entry === 'entered' || state.room !== code) return;
  const reason = entry === 'refused' ? 'You are no longer in that room.' : 'That room has closed.';
  deliver(services, session.id, code, { type: 'ejected', reason });
}

export function mustBeFree({ whereabouts }: Session): void {
  if (whereabouts?.seated) throw Refusal.advising('You are in a match.', 'Finish it, or /leave it first.');
}

export async function checkPacks(session: Session, setup: Setup): Promise<void> {
  const draw = setup.mode.draw(setup.options, setup.mode.seats.min);
  if (setup.pack !== undefined && draw) await session.services.records.checkPack(setup, draw.kind);
  session.packKey = setup.key ?? session.packKey;
}

function arrival({ id, name, state }: Session, role: Role): Arrival {
  return { session: id, name, role, screens: state.screens, proven: state.proven, key: state.key };
}
