/** What `--database` names. A description is the only form of it that is ever shown, and has no password. */
import path from 'node:path';
import { Refusal } from '../../protocol/refusal.ts';
import { cleanText } from '../../protocol/text.ts';
import { type MysqlAddress, mysqlAddress } from './mysql-address.ts';

export interface Whereabouts {
  /** A path or a mysql:// address. Unset, it is `buzzline.db` in the state folder. */
  database?: string | undefined;
  stateDir: string;
}

export const IN_MEMORY = ':memory:';

export type Address = MysqlAddress | { engine: 'sqlite'; description: string; file: string };

export function parseAddress({ database, stateDir }: Whereabouts): Address {
  const given = database?.trim() || path.join(stateDir, 'buzzline.db');
  if (/^(mysql|mariadb):\/\//i.test(given)) return mysqlAddress(given);
  // A mistyped address must not become a file that is named after its password.
  if (!path.isAbsolute(given) && /^(mysql|mariadb):|:\/\/|^[^/]*:.*@/i.test(given)) {
    throw new Refusal('That is no database address: give --database a file or mysql://user:password@host/name.');
  }
  const file = path.resolve(given);
  return { engine: 'sqlite', description: cleanText(file), file };
}
