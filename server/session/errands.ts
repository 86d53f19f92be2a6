/** The errands of `peers.ts`, as a node runs them on its own sessions. */
import { fold } from '../../protocol/text.ts';
import { text } from '../../protocol/wire/messages.ts';
import { signOut } from './accounts.ts';
import { type Errands, isInSight, type Person } from './peers.ts';
import type { Session, SessionServices } from './session.ts';

export function errandsOn({ registry, records }: Pick<SessionServices, 'registry' | 'records'>): Errands {
  /** With those that are kept for an absent browser. */
  const sessionsOf = (name: string) => registry.all().filter((session) => fold(session.name) === fold(name));
  return {
    person(name) {
      const session = registry.named(name);
      return session ? personIn(session) : null;
    },
    people(from, most) {
      const seen = registry
        .players()
        .map(personIn)
        .filter((person) => isInSight(person, from));
      return { count: seen.length, first: seen.slice(0, most) };
    },
    namesIn: (room) => registry.players().flatMap(({ name, state }) => (state.room === room ? name : [])),
    isConnected: (session) => Boolean(registry.withId(session)?.connection),
    displace: (name) => registry.named(name)?.displace(),
    surrender(token) {
      const session = registry.withToken(token);
      const state = session?.snapshot() ?? null;
      session?.surrender();
      return state;
    },
    signOut(name, farewell, except) {
      for (const session of sessionsOf(name)) if (session.id !== except) signOut(session, farewell);
    },
    announce(words) {
      const connected = registry.all().filter((session) => session.connection);
      const announcement = text(`Announcement: ${words}`, 'warning');
      for (const session of connected) session.tell(announcement);
      return connected.length;
    },
    expelBanned() {
      const isBanned = (kind: 'name' | 'address', value: string) => records.isBanned({ kind, value });
      const banned = registry
        .all()
        .filter(({ name, address }) => isBanned('name', name) || isBanned('address', address));
      for (const session of banned) session.end('leave', 'You have been banned from this server.');
      return banned.length;
    },
  };
}

function personIn({ id, name, address, connection, state, whereabouts }: Session): Person {
  const [hosted, doing] = [whereabouts?.kind === 'hosted', whereabouts?.title ?? null];
  return { session: id, name, address, connected: connection !== null, room: state.room, hosted, doing };
}
