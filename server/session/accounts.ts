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
  await services.rooms.erase(name, traces);
  await services.peers.everywhere('forget', name, traces);
}
