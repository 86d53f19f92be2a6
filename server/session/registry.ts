/** Every session in this process, by id, by name and by a browser's token. */

import { fold } from '../../protocol/text.ts';
import { firstIdOn, type SessionId } from '../rooms/boundary.ts';
import type { Peers } from './peers.ts';
import type { SessionState } from './state.ts';

export class Registry<Session extends { state: SessionState }> {
  nextId = firstIdOn(0);
  readonly #holds: Peers['holds'];
  readonly #byId = new Map<SessionId, Session>();
  readonly #byName = new Map<string, Session>();
  readonly #byToken = new Map<string, Session>();

  constructor(holds: Peers['holds']) {
    this.#holds = holds;
  }

  /** Oldest first. */
  all(): Session[] {
    return [...this.#byId.values()];
  }

  /** Those that hold a name. */
  players(): Session[] {
    return [...this.#byName.values()];
  }

  withId(id: SessionId): Session | undefined {
    return this.#byId.get(id);
  }

  named(name: string): Session | undefined {
    return this.#byName.get(fold(name));
  }

  withToken(token: string): Session | undefined {
    return this.#byToken.get(token);
  }

  add(session: Session): void {
    const { id, token, kept } = session.state;
    this.#byId.set(id, session);
    if (!kept) this.holdName(session);
    if (token === null) return;
    this.#byToken.set(token, session);
    this.#holds('token', token, true);
  }

  remove(session: Session): void {
    const { id, token } = session.state;
    this.#byId.delete(id);
    if (token !== null && this.#byToken.delete(token)) this.#holds('token', token, false);
    this.releaseName(session);
  }

  holdName(session: Session): void {
    if (session.state.name === null) return;
    const name = fold(session.state.name);
    this.#byName.set(name, session);
    this.#holds('name', name, true);
  }

  releaseName(session: Session): void {
    const name = fold(session.state.name ?? '');
    if (this.#byName.get(name) !== session) return;
    this.#byName.delete(name);
    this.#holds('name', name, false);
  }
}
