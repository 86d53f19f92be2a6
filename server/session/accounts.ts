/** What holds for a name across its sessions: its password and SSH keys, its ban, and signing it out or forgetting it. */
import { Refusal } from '../../protocol/refusal.ts';
import { fold } from '../../protocol/text.ts';
import { passwordMatches } from './passwords.ts';
import type { Session, SessionServices } from './session.ts';

export async function checkPassword(session: Session, name: string, password: string): Promise<void> {
  const { limits, records, peers } = session.services;
  session.spend('password');
  await limits.spendOnName(fold(name), peers);
  const hash = records.passwordHash(name);
  // The password may be changed while the old one is being checked.
  if (hash === null || !(await passwordMatches(password, hash)) || hash !== records.passwordHash(name)) {
    throw new Refusal('That is not the password. Try again, or just Enter to go back.');
  }
  limits.giveBack(session, 'password');
  limits.giveBackToName(fold(name), peers);
}

/** Whether its connection has proved a key that is tied to the name. */
export function hasKeyTo({ services, connection }: Session, name: string): boolean {
  const key = connection?.encryption?.key;
  return key !== undefined && services.records.sshKeys(name).includes(key);
}

/** False if the disk will not take the change. */
export function keepSshKeys({ services: { records, log }, id, name }: Session, fingerprints: string[]): boolean {
  records.setSshKeys(name, fingerprints);
  log.info({ session: id, player: name, keys: fingerprints.length }, 'changed SSH keys');
  return records.secure();
}

export function mustNotBeBanned({ services }: Session, name: string): void {
  if (services.records.isBanned({ kind: 'name', value: name })) throw new Refusal('That name is banned here.');
}

export function signOut(session: Session, farewell: string): void {
  session.tell({ type: 'place', name: session.name, room: null, actions: [], signedOut: true });
  session.end('leave', farewell);
}

/** The operator removes `any` trace of a name. Its password removes only its `own`: not those of earlier holders. */
export async function forget(services: SessionServices, name: string, traces: 'any' | 'own'): Promise<void> {
  const { rooms, peers, records, clock } = services;
  await rooms.erase(name, traces);
  // What another node has yet to write about the name would otherwise be stored afterwards.
  if (!(await peers.landElsewhere()).every(Boolean))
    throw new Refusal(
      `${name} is not forgotten yet, as another server cannot write its records: try again in a minute.`,
    );
  records.write({ type: 'forget', player: name, at: clock.date(), ownOnly: traces === 'own' });
  records.secure();
  await peers.everywhere('signOut', name, `The server has forgotten ${name}. Goodbye.`, null);
}
