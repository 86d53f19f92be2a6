/** Sessions and rooms, joined across their boundary. It has no socket, so tests run it as it is. */

import type { Logger } from 'pino';
import type { Records } from '../../db/records.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { NO_PROMPT, text } from '../../protocol/wire/messages.ts';
import type { ClusterNode } from '../cluster/node.ts';
import type { Handed } from '../net/handover/protocol.ts';
import type { Rooms, Sessions } from '../rooms/boundary.ts';
import type { Clock } from '../rooms/clock.ts';
import { Directory } from '../rooms/directory.ts';
import type { Connection } from '../session/connection.ts';
import { conversation } from '../session/conversation.ts';
import { deliver } from '../session/deliveries.ts';
import { errandsOn } from '../session/errands.ts';
import { sweepSessions } from '../session/lifetime.ts';
import { type LimitFlags, Limits } from '../session/limits.ts';
import { alone, type Errands } from '../session/peers.ts';
import { Registry } from '../session/registry.ts';
import { Session, type SessionServices } from '../session/session.ts';
import { isSecret, type RegistryState } from '../session/state.ts';

export interface Ways {
  rooms: Rooms;
  sessions: Sessions;
}

export interface CoreParts extends LimitFlags {
  clock: Clock;
  records: Records;
  log: Logger;
}

export class Core implements Handed {
  /** Where browsers reach this server, which may be known only once the web port is open. */
  publicUrl: string | null = null;
  /** What to type to come by SSH, if that is on. */
  sshLine: string | null = null;
  readonly services: SessionServices;
  readonly directory: Directory;
  /** This process's own end of the boundary, and of its peers' errands. */
  readonly sessions: Sessions;
  readonly errands: Errands;
  /** Null for a lone server. */
  cluster: ClusterNode | null = null;
  #cancelSweep = () => {};

  /** In one process an envelope, a delivery and an errand are direct calls. */
  constructor({ clock, records, log, ...flags }: CoreParts) {
    const shared = { clock, records, log, publicUrl: () => this.publicUrl };
    const registry = new Registry<Session>((...news) => this.services.peers.holds(...news));
    this.sessions = { deliver: (id, code, delivery) => deliver(this.services, id, code, delivery), lagTo: () => 0 };
    this.errands = errandsOn({ ...shared, registry });
    this.directory = new Directory({ ...shared, sessions: this.sessions, sshLine: () => this.sshLine });
    const limits = new Limits(flags, () => clock.now());
    this.services = { ...shared, rooms: this.directory, peers: alone(this.errands), limits, registry, conversation };
  }

  /** Puts something else in place of the direct calls. Call it before anything is loaded. */
  reroute({ rooms, sessions }: Ways): void {
    this.services.rooms = rooms;
    this.directory.reroute({ sessions });
  }

  join(cluster: ClusterNode): void {
    this.cluster = cluster;
    this.reroute(cluster);
    this.services.peers = cluster.peers;
    this.directory.reroute({ custody: cluster.custody });
  }

  snapshot(): RegistryState {
    const { registry } = this.services;
    const sessions = registry.all().map((session) => session.snapshot());
    return { nextId: registry.nextId, sessions, ...(this.cluster && { cluster: this.cluster.snapshot() }) };
  }

  /**
   * Starts serving the rooms that the directory has loaded. After a handover there are sessions too: `reconnect` gives
   * each its connection, if that came with it.
   */
  begin(handed?: RegistryState, reconnect?: (session: Session) => Connection | null): void {
    const { registry, records } = this.services;
    if (handed && this.cluster && !handed.cluster)
      throw new Refusal('A lone server joins a cluster by a restart, not a reload.');
    this.cluster?.takeUp(handed?.cluster);
    records.begin();
    this.directory.checkpoints.begin();
    registry.nextId = handed?.nextId ?? registry.nextId;
    const sessions = (handed?.sessions ?? []).map((state) => new Session(state, this.services, null));
    for (const session of sessions) {
      registry.add(session);
      session.connection = reconnect?.(session) ?? null;
    }
    this.directory.resume(
      (id, code) => registry.withId(id)?.state.room === code || Boolean(this.cluster?.isElsewhere(id)),
    );
    for (const { id, state } of sessions) {
      if (state.room === null) continue;
      const view = this.directory.view(state.room);
      const isKept = view ? view.members.withSession(id) !== undefined : this.cluster !== null;
      if (!isKept)
        this.sessions.deliver(id, state.room, { type: 'ejected', reason: 'Sorry: your room could not be kept.' });
    }
    for (const session of sessions) {
      if (!session.connection && session.state.token === null) session.end('drop');
      if (isSecret(session.state.step)) session.ask(session.state.step);
      session.carryOn();
    }
    this.#sweep();
  }

  /** Checkpoints and stops the rooms as they are, so that nobody counts as having left. False if they were not saved. */
  halt(): boolean {
    this.#cancelSweep();
    const saved = this.directory.halt();
    for (const session of this.services.registry.all()) {
      session.ended = true;
      session.tell(
        text(`The server is stopping${farewell(session, saved, this.cluster !== null)}`, 'warning'),
        NO_PROMPT,
      );
    }
    return saved;
  }

  #sweep(): void {
    const { clock } = this.services;
    this.#cancelSweep = clock.alarm(clock.now() + 1000, () => this.#sweep());
    sweepSessions(this.services);
  }
}

function farewell({ whereabouts, connection }: Session, saved: boolean, hasOthers: boolean): string {
  if (!saved && whereabouts)
    return ', and its disk is full or failing. Sorry: this room and its latest results may be lost.';
  if (hasOthers && whereabouts?.key && !connection?.reconnects)
    return `. Your seat is saved: connect again and type ${whereabouts.key}`;
  if (connection?.reconnects) return '. This page will carry on when it is back.';
  return whereabouts?.key
    ? `. Your seat is saved: when it is back, connect and type ${whereabouts.key}`
    : '. Come back soon!';
}
