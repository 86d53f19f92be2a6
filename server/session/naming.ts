/** Taking a name, for the first question and `/name` alike. */
import { Refusal } from '../../protocol/refusal.ts';
import { text, typingAdvice } from '../../protocol/wire/messages.ts';
import { looksLikeKey } from '../rooms/codes.ts';
import { hasKeyTo, mustNotBeBanned } from './accounts.ts';
import { join } from './entering.ts';
import { checkName, whyNotRename } from './names.ts';
import type { Session, Work } from './session.ts';

/** `/name`. Results, a password and the evening's points stay with the old name. */
export function changeName(session: Session, name: string): Work {
  if (name === session.state.name) throw new Refusal('That is your name already.');
  if (looksLikeKey(name)) throw new Refusal('That looks like a rejoin key, which nobody else should see.');
  if (!session.whereabouts) return takeName(session, name);
  return mustBeLetBackIn(session).then(() => (session.ended ? undefined : takeName(session, name)));
}

export function takeName(session: Session, name: string): Work {
  const { records } = session.services;
  checkName(name);
  mustNotBeBanned(session, name);
  if (hasKeyTo(session, name)) return takeProvenName(session, name);
  if (records.passwordHash(name) !== null) {
    const advice = `${name} is protected. Type its password, or just Enter to pick another name.`;
    session.tell(typingAdvice(advice, `${name} is protected by a password.`, 'host'));
    return session.ask({ at: 'password', name });
  }
  if (records.protectedLookAlike(name) !== null) {
    throw new Refusal('That looks too much like a name that is protected. Pick another.');
  }
  return takeFreeName(session, name);
}

async function takeFreeName(session: Session, name: string): Promise<void> {
  const { peers, registry, records } = session.services;
  const isFree = await peers.reserve(name);
  if (session.ended) return;
  if (records.passwordHash(name) !== null) return takeName(session, name);
  const holder = registry.named(name);
  if (!isFree || (holder?.connection && holder !== session)) {
    const advice = session.state.name === null ? ', or if you were cut off, type your rejoin key' : '';
    throw new Refusal(`The name ${name} is taken. Pick another${advice}.`);
  }
  stepOutside(session);
  session.claim(name, false);
  return welcome(session, session.state.destination);
}

/** After its password or its SSH key. Any seat that is being held for the name is taken up again. */
export async function takeProvenName(session: Session, name: string): Promise<void> {
  stepOutside(session);
  session.claim(name, true);
  const destination = session.state.destination ?? (await session.services.rooms.holding(name));
  if (!session.ended) await welcome(session, destination);
}

/** Not every member is told when a room is locked, so the whereabouts are asked for afresh. */
export async function mustBeLetBackIn(session: Session): Promise<void> {
  session.askRoom({ type: 'prompt' });
  await session.services.rooms.caughtUp(session.state.room ?? '');
  const reason = whyNotRename(session.whereabouts);
  if (reason) throw new Refusal(reason);
}

/** The new name comes back in as anyone would, so the room's own rules on names hold for it. */
function stepOutside(session: Session): void {
  const { state, whereabouts } = session;
  if (!whereabouts) return;
  Object.assign(state, { destination: whereabouts.code, watching: whereabouts.role === 'spectator', key: null });
  session.withdraw('leave');
}

function welcome(session: Session, destination: string | null): Work {
  const { state } = session;
  Object.assign(state, { destination: null, step: { at: 'menu' } });
  session.tell(text(`Welcome, ${session.name}!${destination ? '' : ' What shall we play?'}`, 'good'));
  if (!destination) return session.ask();
  return session
    .attempt(() => join(session, destination, state.watching ? 'spectator' : 'player'))
    ?.then(() => {
      if (state.room === null) session.ask();
    });
}
