/** Who else is told what a room leaves behind. A lone server has only its database. A cluster also has Redis. */
import type { Entry } from '../../db/live/local.ts';
import type { Records } from '../../db/records.ts';
import type { Write } from '../../protocol/writes.ts';

export interface Custody {
  write(code: string, write: Write): void;
  /** The room has written something that is not safe yet. Until it is, the room is not checkpointed. */
  isHolding(code: string): boolean;
  /** What is going to the local file for each of these rooms. */
  copy(rooms: [code: string, entries: Entry[]][]): void;
  /** A rejoin key has been given, or is void. */
  keyed(code: string, name: string, key: string, isGood: boolean): void;
}

export function soleCustody(records: Records): Custody {
  return { write: (_code, write) => records.write(write), isHolding: () => false, copy() {}, keyed() {} };
}
