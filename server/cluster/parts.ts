/** What the parts of a node are built from. */
import type { Sessions } from '../rooms/boundary.ts';
import type { Directory } from '../rooms/directory.ts';
import type { Errands } from '../session/peers.ts';
import type { SessionServices } from '../session/session.ts';
import type { Channel } from './channel.ts';
import type { Lease } from './lease.ts';
import type { Questions } from './questions.ts';

/** This process's own rooms and sessions. */
export interface Here {
  directory: Directory;
  services: SessionServices;
  sessions: Sessions;
  errands: Errands;
}

export interface NodeParts extends Here {
  lease: Lease;
  channel: Channel;
  questions: Questions;
}
