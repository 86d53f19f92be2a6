/** The questions behind `/password` and `/forget`. Anyone could have used a name before, so its history is claimed with a key. */
import { Refusal } from '../../../protocol/refusal.ts';
import { text } from '../../../protocol/wire/messages.ts';
import { hashKey, readKey } from '../../rooms/codes.ts';
import { checkPassword, forget } from '../accounts.ts';
import { hashPassword } from '../passwords.ts';
import type { Session } from '../session.ts';
import type { Step } from '../state.ts';

type Protecting = Extract<Step, { at: 'protect' }>;

const SHORTEST_PASSWORD = 6;
const NOT_SAVED = "The server's disk is full or failing, so this password may be forgotten if the server stops.";
const CANCEL = { label: 'Cancel', send: '' };

const QUESTIONS: Record<Protecting['asking'], string> = {
  current: 'Current password:',
  key: 'An earlier rejoin key:',
  new: 'New password:',
  again: 'And again:',
};

export function askToProtect(session: Session, step: Protecting): void {
  // A first typing is not handed over to another process.
  if (step.asking === 'again' && session.unconfirmed === null) step.asking = 'new';
  const question = QUESTIONS[step.asking];
  session.tell({ type: 'prompt', text: question, label: question, secret: step.asking !== 'key', choices: [CANCEL] });
}

export async function answerProtect(session: Session, step: Protecting, line: string): Promise<void> {
  const next = (asking: Protecting['asking'], afresh = step.afresh) => session.ask({ ...step, asking, afresh });
  if (line === '') return finish(session, 'Nothing has changed.');
  switch (step.asking) {
    case 'current':
      await checkPassword(session, session.name, line);
      return step.forgetting ? forget(session.services, session.name, 'own') : next('new');
    case 'key':
      if (line.toLowerCase() === 'new') return next('new', true);
      await checkKey(session, line);
      return next('new');
    case 'new':
      if (line.length < SHORTEST_PASSWORD) {
        throw new Refusal(`Use at least ${SHORTEST_PASSWORD} characters, or just Enter to give up.`);
      }
      session.unconfirmed = line;
      return next('again');
    case 'again':
      if (line === session.unconfirmed) return save(session, line, step.afresh);
      session.tell(text('Those two were not the same. Once more, from the top.', 'warning'));
      return next('new');
  }
}

async function checkKey(session: Session, typed: string): Promise<void> {
  session.spend('guess');
  const recent = await session.services.records.recentKeyHashes(session.name);
  if (recent.some(({ hash }) => hash === hashKey(readKey(typed)))) return;
  throw new Refusal('That is not the key of a recent match. Try again, or type "new".');
}

async function save(session: Session, password: string, afresh: boolean): Promise<void> {
  const { services, state, name } = session;
  session.spend('password');
  const hash = await hashPassword(password);
  if (session.ended || session.name !== name) return;
  const hadKeys = services.records.sshKeys(name).length > 0;
  services.records.write({ type: 'password', player: name, hash, historyFrom: afresh ? state.signedInAt : null });
  state.proven = true;
  if (!services.records.secure()) session.tell(text(NOT_SAVED, 'warning'));
  // By the time that this is done, every node has the password.
  await services.peers.everywhere('signOut', name, `The name ${name} has a new password. Goodbye.`, session.id);
  if (state.room !== null) session.askRoom({ type: 'rekey' });
  const untied = hadKeys ? ' Its SSH keys no longer open it.' : '';
  const offer = session.connection?.encryption?.key ? ' To be known by your SSH key instead, type /sshkey add' : '';
  finish(
    session,
    `The name ${name} is protected. You will be asked for the password when you sign in.${untied}${offer}`,
  );
}

function finish(session: Session, words: string): void {
  session.unconfirmed = null;
  session.tell(text(words, 'host'));
  session.ask();
}
