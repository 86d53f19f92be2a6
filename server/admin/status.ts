import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { cleanText } from '../../protocol/text.ts';
import type { Connections } from '../net/connections.ts';
import type { Directory } from '../rooms/directory.ts';
import type { Status } from './requests.ts';

const Package = z.object({ version: z.string() });

export function statusOf(
  { services, gate }: Connections,
  directory: Directory,
  commit: string,
  faults: number,
): Omit<Status, 'cluster'> {
  return {
    commit,
    pid: process.pid,
    uptimeSeconds: Math.floor(process.uptime()),
    players: services.registry.players().length,
    connections: gate.open,
    rooms: directory.size,
    matches: directory.matches,
    publicUrl: services.publicUrl(),
    faults,
    database: services.records.health(),
    disk: services.records.disk(),
  };
}

/** Which release this is: its `REVISION` file, else its own git checkout's commit, else its version. */
export function revision(root = path.dirname(fileURLToPath(import.meta.resolve('#root/package.json')))): string {
  const read = (file: string) => readFileSync(path.join(root, file), 'utf8');
  const stamped = existsSync(path.join(root, 'REVISION')) ? cleanText(read('REVISION')) : '';
  return stamped || checkedOut(root) || Package.parse(JSON.parse(read('package.json'))).version;
}

function checkedOut(root: string): string {
  // Otherwise git would answer for whatever project this package is installed in.
  if (!existsSync(path.join(root, '.git'))) return '';
  try {
    return execFileSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
  } catch {
    return '';
  }
}
