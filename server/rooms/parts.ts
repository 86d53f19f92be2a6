/** What the parts of a room are built from. */

import type { Logger } from 'pino';
import type { Records } from '../../db/records.ts';
import type { Thinker } from '../match/thinker.ts';
import type { Audience } from './audience.ts';
import type { Sessions } from './boundary.ts';
import type { Move } from './checkpoint/moves.ts';
import type { Clock } from './clock.ts';
import type { Custody } from './custody.ts';
import type { Keys } from './keys.ts';
import type { Members } from './members.ts';
import type { Turns } from './turns.ts';

/** What all rooms share. */
export interface RoomServices {
  clock: Clock;
  records: Records;
  log: Logger;
  sessions: Sessions;
  custody: Custody;
  thinker: Thinker;
  turns: Turns;
  keys: Keys;
  /** Where browsers reach this server, if they can. */
  publicUrl(): string | null;
  /** What to type to come by SSH, if that is on. */
  sshLine(): string | null;
  changed(code: string): void;
  /** This move is all that has changed. */
  moved(code: string, move: Move): void;
  /** Checkpoints the room and secures the queued writes, at once. False if the disk will not take them. */
  save(code: string): boolean;
  closed(code: string): void;
}

export interface RoomParts {
  readonly code: string;
  readonly services: RoomServices;
  readonly members: Members;
  readonly audience: Audience;
  /** For a change that comes later, as when questions have been drawn. */
  act(change: () => void): void;
}
