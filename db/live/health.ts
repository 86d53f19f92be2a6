/** What `status` and the health checks are told of the database and the local file. */
import type { Engine } from '../engines/connection.ts';

export interface Health {
  engine: Engine;
  description: string;
  /** It answers, and takes writes. If not, `problem` says why. */
  up: boolean;
  problem: string | null;
  queued: number;
  dropped: number;
}

export interface DiskHealth {
  /** Why the local file is behind; null if it is not. */
  problem: string | null;
  /** Writes, and the results among them, that a failing disk has left in memory alone. */
  unsaved: number;
  unsavedResults: number;
}
