/** The sessions' end of the boundary: what a session does with each thing that a room sends it. */
import { fold } from '../../protocol/text.ts';
import { text } from '../../protocol/wire/messages.ts';
import type { Delivery, Quote, SessionId, Whereabouts } from '../rooms/boundary.ts';
import type { Session, SessionServices } from './session.ts';
import { isSecret } from './state.ts';

const MOST_LINES_HEARD = 100;

export function deliver({ registry, rooms }: SessionServices, id: SessionId, code: string, delivery: Delivery): void {
  const session = registry.withId(id);
  if (session) session.deliveries++;
  if (!session || session.state.kept) {
    // It went while it was being let in.
    if (delivery.type === 'entered') rooms.send({ code, session: id, event: { type: 'drop' }, roundTrip: 0 });
  } else if (delivery.type === 'refused') {
    session.tell(text(delivery.reason, 'warning'));
  } else if (delivery.type === 'invited') {
    showInvitation(session, code, delivery);
  } else if (delivery.type === 'entered' || code === session.state.room) {
    fromOwnRoom(session, delivery);
  }
}

/** What a room sent before it heard that the session had left does not come here. */
function fromOwnRoom(session: Session, delivery: Exclude<Delivery, { type: 'refused' | 'invited' }>): unknown {
  switch (delivery.type) {
    case 'entered':
      session.state.formerly = null;
      return place(session, delivery.whereabouts);
    case 'placed':
      return place(session, delivery.whereabouts);
    case 'ejected':
      return eject(session, delivery.reason);
    case 'text':
      return delivery.from === undefined && delivery.by === undefined
        ? session.connection?.send(delivery)
        : hear(session, delivery);
    case 'prompt':
      // It must not replace a secret one, or the secret would be shown.
      return isSecret(session.state.step) || session.connection?.send(delivery);
    default:
      return session.connection?.send(delivery);
  }
}

function place(session: Session, whereabouts: Whereabouts): void {
  const { state } = session;
  session.whereabouts = whereabouts;
  state.room = whereabouts.code;
  state.key = whereabouts.key ?? state.key;
  if (!isSecret(state.step) && state.step.at !== 'screen') state.step = { at: 'room' };
  session.connection?.measure(whereabouts.buzzer);
  session.showPlace();
}

function eject(session: Session, reason: string): void {
  session.withdraw();
  if (session.state.step.at === 'screen') session.end('drop', reason);
  else session.tell(text(reason, 'warning'));
  if (session.state.step.at === 'menu') session.ask();
}

function hear(session: Session, quote: Quote): void {
  const player = speakerOf(quote);
  if (quote.from !== undefined && session.state.muted.includes(fold(player))) return;
  const { heard } = session;
  if (player !== session.name && heard.push(quote) > MOST_LINES_HEARD) heard.shift();
  session.tell(quote.typed === undefined ? quote : asMasked(quote));
}

export function speakerOf({ from, by }: Quote): string {
  return from ?? by ?? '';
}

function asMasked({ typed: _, ...masked }: Quote): Quote {
  return masked;
}

function showInvitation(session: Session, code: string, { from, title }: { from: string; title: string }): void {
  if (session.state.muted.includes(fold(from))) return;
  const accept = { send: `/join ${code}`, label: `Join ${from}` };
  if (session.state.screens) session.showPlace({ invite: { id: session.services.clock.date(), from, title, code } });
  else session.tell(text(`${from} invites you to play ${title}.`, 'notice'), { type: 'menu', items: [accept] });
}
