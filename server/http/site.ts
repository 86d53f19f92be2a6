/** What the web port's routes are built from. */
import type { Whereabouts } from '../../db/engines/address.ts';
import type { Connections } from '../net/connections.ts';
import type { Visits } from './visits.ts';

export interface WebFlags extends Whereabouts {
  trustProxy: boolean;
  authors: 'invited' | 'anyone' | 'off';
}

export interface Site {
  connections: Connections;
  services: Connections['services'];
  visits: Visits;
  flags: WebFlags;
}
