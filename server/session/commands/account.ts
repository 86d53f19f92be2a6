/** `/password`, `/signout` and `/forget`. */
import { Refusal } from '../../../protocol/refusal.ts';
import { text } from '../../../protocol/wire/messages.ts';
import { hashKey } from '../../rooms/codes.ts';
import { keepSshKeys, signOut } from '../accounts.ts';
import type { Connection } from '../connection.ts';
import { mustBeFree } from '../entering.ts';
import type { Session } from '../session.ts';

export async function protect(session: Session, typedInTheOpen: string): Promise<void> {
  mustBeFree(session);
  if (typedInTheOpen !== '')
    session.tell(text('I will ask for the password separately, so I have ignored that one.', 'quiet'));
  const caution = cautionFor(session.connection);
  if (caution !== '') session.tell(text(caution, 'warning'));
  const asking = isProtected(session) ? 'current' : (await ownsHistory(session)) ? 'new' : 'key';
  const offer = 'To keep its results, type the rejoin key of one of its recent matches. Or type "new" to start afresh.';
  if (asking === 'key') session.tell(text(`The name ${session.name} has played here before. ${offer}`, 'host'));
  if (session.state.name !== null) session.ask({ at: 'protect', asking, afresh: false });
}

function cautionFor(connection: Connection | null): string {
  const hidden = connection?.hidesSecrets();
  if (connection?.encryption) return hidden ? '' : 'Your client will show the password as you type.';
  const shown = hidden ? '' : ' Your client will also show it as you type.';
  return `Telnet is not encrypted, nor is http://, so pick a password that you use nowhere else.${shown}`;
}

/** An unprotected name is anybody's, so its other sessions and keys may be somebody else's. */
export async function signMeOut(session: Session): Promise<void> {
  const { services, name, state, whereabouts } = session;
  if (whereabouts?.role === 'host' && whereabouts.inMatch)
    throw new Refusal({
      text: 'Your class would be left waiting: /stop first.',
      label: 'Your class would be left waiting: stop first.',
    });
  const everywhere = isProtected(session);
  // Otherwise the next person at this computer would be signed in again.
  if (services.records.sshKeys(name).length > 0) {
    keepSshKeys(session, []);
    session.tell(text(`No SSH key opens ${name} any more.`, 'notice'));
  }
  if (everywhere) await services.peers.everywhere('signOut', name, `${name} is signed out everywhere. Goodbye!`, null);
  else signOut(session, `${name} is signed out. Goodbye!`);
  await services.rooms.voidKeys(name, everywhere ? null : (state.key ?? ''));
}

export function forgetMe(session: Session): void {
  const { name } = session;
  mustBeFree(session);
  if (!isProtected(session)) {
    throw Refusal.advising(
      `Anyone could be using the name ${name}.`,
      'Protect it with /password first, or ask the operator.',
    );
  }
  const warning = `This deletes the name ${name}, with its results and its history, for good. Its password confirms it.`;
  session.tell(text(warning, 'warning'));
  session.ask({ at: 'protect', asking: 'current', afresh: false, forgetting: true });
}

function isProtected({ services, name }: Session): boolean {
  return services.records.passwordHash(name) !== null;
}

/** The name had no results before this visit, or the player holds the key of one. */
async function ownsHistory({ services, name, state }: Session): Promise<boolean> {
  const held = [...state.pastKeys, hashKey(state.key ?? '')];
  const earlier = (await services.records.recentKeyHashes(name)).filter(({ endedAt }) => endedAt < state.signedInAt);
  return earlier.length === 0 || earlier.some(({ hash }) => held.includes(hash));
}
