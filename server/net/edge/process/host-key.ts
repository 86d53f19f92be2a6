/** The SSH host key, which is made once and kept in the state folder, or in a file that several nodes share. */
import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, linkSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ssh2, { type ParsedKey } from 'ssh2';
import { Refusal } from '../../../../protocol/refusal.ts';

const OWNER_ONLY = 0o600;

export function hostKey(stateDir: string, shared?: string): { text: string; key: ParsedKey } {
  const file = shared || path.join(stateDir, 'ssh_host_ed25519_key');
  const text = readOrMake(file, Boolean(shared));
  const key = privateKeyIn(text);
  if (key) return { text, key };
  throw new Refusal(`${file} is not an SSH private key: restore it, or delete it to have a new one made.`);
}

function readOrMake(file: string, isShared: boolean): string {
  try {
    // Of nodes that start together, the first to link its key wins. A rename would replace one that is in use.
    if (!existsSync(file)) make(file, isShared ? linkSync : renameSync);
    // A shared one may be root's, or mounted read-only.
    if (!isShared && statSync(file).mode & 0o077) chmodSync(file, OWNER_ONLY);
    return readFileSync(file, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(`Cannot use ${file} (${code}): it must be this user's own, on a disk with room.`);
  }
}

function make(file: string, place: (from: string, to: string) => void): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    writeFileSync(draft, newKey(), { mode: OWNER_ONLY, flush: true });
    place(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** It is read back first, since a host key that is wrong is kept for good. */
function newKey(): string {
  const text = ssh2.utils.generateKeyPairSync('ed25519').private;
  return privateKeyIn(text) ? text : newKey();
}

function privateKeyIn(text: string): ParsedKey | null {
  const key = ssh2.utils.parseKey(text);
  return key instanceof Error || !key?.isPrivateKey() ? null : key;
}
