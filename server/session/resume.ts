/** A browser's hello gets it its session back if it can; failing that its seat, by the key; failing that its name. */
import { Refusal } from '../../protocol/refusal.ts';
import { cleanText } from '../../protocol/text.ts';
import type { Hello } from '../../protocol/wire/frames.ts';
import { text } from '../../protocol/wire/messages.ts';
import type { HeldPlace } from '../rooms/boundary.ts';
import { hashKey, readKey } from '../rooms/codes.ts';
import type { Connection } from './connection.ts';
import { giveName } from './dialogs/sign-in.ts';
import { enterRoom, join, regainRoom, rejoin } from './entering.ts';
import { addSession, openSession } from './lifetime.ts';
import { Session, type SessionServices } from './session.ts';

/** Brings the session with the hello's token here, if another node has it. Undefined if there is nothing to wait for. */
export function fetchSession(services: SessionServices, { token }: Hello): Promise<void> | undefined {
  const { registry, peers } = services;
  if (!token || registry.withToken(token)) return undefined;
  return peers.fetch(token)?.then((state) => {
    if (!state) return;
    const formerly = state.room === null ? null : (state.formerly ?? state.id);
    const session = new Session({ ...state, id: registry.nextId++, formerly }, services, null);
    if (!state.kept) registry.named(session.name)?.displace();
    registry.add(session);
  });
}

export function greet(services: SessionServices, connection: Connection, hello: Hello): Session {
  const room = cleanText(hello.room ?? '').toUpperCase() || null;
  const resumed = services.registry.withToken(hello.token ?? '');
  const isScreen = !resumed && hello.as === 'screen';
  const session = resumed ?? (isScreen ? addSession : openSession)(services, connection);
  session.state.screens = hello.screens ?? false;
  session.attempt(async () => {
    if (isScreen) return openScreen(session, room ?? '');
    if (resumed) await session.attempt(() => resume(session, connection));
    if (session.state.step.at !== 'screen') await follow(session, hello, room, resumed !== undefined);
  });
  return session;
}

/** A television has no name, and watches one room. */
async function openScreen(session: Session, code: string): Promise<void> {
  session.state.step = { at: 'screen' };
  await session.attempt(() => join(session, code, 'screen'));
  if (session.state.room === null) session.end('drop');
}

async function follow(session: Session, hello: Hello, room: string | null, isResumed: boolean): Promise<void> {
  const { state } = session;
  const key = readKey(hello.key ?? '');
  const keys = [key, ...(hello.pastKeys ?? [])].filter(Boolean);
  const watching = hello.as === 'spectator';
  state.pastKeys = keys.map(hashKey);
  if (!isResumed && key !== '') {
    const place = await placeFor(session, key);
    if (await isPlayedElsewhere(session, place)) return offerSeat(session, key);
    // A key that is out of date is no mistake of the player's, so nothing is said; but it still counts as a guess.
    await session.attempt(() => (place ? rejoin(session, key) : session.spend('guess')));
  }
  if (state.name !== null)
    return room === null || room === state.room ? undefined : join(session, room, watching ? 'spectator' : 'player');
  Object.assign(state, { destination: room ?? state.destination, watching, key: state.key ?? keys[0] ?? null });
  if (!isResumed) await giveName(session, cleanText(hello.name ?? ''));
}

/** The new connection takes the place of any stale one. */
async function resume(session: Session, connection: Connection): Promise<void> {
  const { state, services, name, connection: stale } = session;
  const { destination, key, watching, kept } = state;
  session.connection = connection;
  Object.assign(state, { address: connection.address, kept: false, destination: kept ? null : destination });
  stale?.close('replaced');
  if (state.formerly !== null) return carryOnHere(session);
  if (!kept) return session.showAgain();

  const place = key === null ? null : await placeFor(session, key);
  const hasSeat = destination !== null && !watching && place?.opensName;
  const [isPlayed, holder] = await Promise.all([isPlayedElsewhere(session, place), services.peers.person(name)]);
  const isTaken = holder !== null || (!state.proven && services.records.passwordHash(name) !== null);
  if (session.ended) return;
  if (isPlayed || (isTaken && !hasSeat)) {
    Object.assign(state, { name: null, proven: false, key: null });
    session.waitingSince = services.clock.now();
    if (key !== null && isPlayed) return offerSeat(session, key);
    session.tell(text(`Someone else is using the name ${name} now.`, 'warning'));
    session.showPlace();
    return session.ask({ at: 'name' });
  }
  session.claim(name, state.proven);
  if (hasSeat && key !== null) return rejoin(session, key);
  if (watching && destination !== null) await enterRoom(session, destination, 'spectator');
  if (state.room === null) session.ask();
}

/** A room that is out of reach must not keep the player from their name. */
function placeFor(session: Session, key: string): Promise<HeldPlace | null> {
  return session.services.rooms.find(key).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    session.tell(text(error.wording, 'warning'));
    return null;
  });
}

async function carryOnHere(session: Session): Promise<void> {
  await regainRoom(session);
  if (session.state.room !== null && session.state.step.at !== 'room') session.ask(session.state.step);
}

/** A phone that wakes in a pocket must not take the seat from the laptop that its owner has moved to. */
async function isPlayedElsewhere({ id, services }: Session, place: HeldPlace | null): Promise<boolean> {
  return place?.session != null && place.session !== id && services.peers.isConnected(place.session);
}

function offerSeat(session: Session, key: string): void {
  const items = [{ label: 'Play here instead', send: `/rejoin ${key}` }];
  session.showPlace();
  session.tell(text('You are playing on another screen.', 'warning'), { type: 'menu', items });
  session.ask({ at: 'name' });
}
