/**
 * All that a session needs from sessions other than itself, wherever they are. It never touches one: it has an errand
 * run on the node that does. A lone server is the only node.
 */
import type { SessionId } from '../rooms/boundary.ts';
import type { Rate } from './allowance.ts';
import type { SessionState } from './state.ts';

export interface Person {
  session: SessionId;
  name: string;
  address: string;
  connected: boolean;
  room: string | null;
  /** Their room is a hosted one, so they cannot be listed or invited from outside it. */
  hosted: boolean;
  /** The title of their room. */
  doing: string | null;
}

/** What one node can be asked about its own sessions. Arguments and answers are plain data. */
export interface Errands {
  /** Whoever holds the name. */
  person(name: string): Person | null;
  /** How many can be seen from that room, or from the lobby, and the first of them. */
  people(from: string | null, most: number): { count: number; first: Person[] };
  namesIn(room: string): string[];
  isConnected(session: SessionId): boolean;
  /** The name has been taken on another node. */
  displace(name: string): void;
  /** A browser has come back on another node. Its session here ends without a word, and keeps its place in its room. */
  surrender(token: string): SessionState | null;
  signOut(name: string, farewell: string, except: SessionId | null): void;
  /** This and the next return how many sessions they reached. */
  announce(words: string): number;
  expelBanned(): number;
}

export type Errand = keyof Errands;
export type Answer<Name extends Errand> = ReturnType<Errands[Name]>;

export interface Peers {
  /** The answers of all the nodes that give one. This node's errand is run before this returns. */
  everywhere<Name extends Errand>(errand: Name, ...given: Parameters<Errands[Name]>): Promise<Answer<Name>[]>;
  isConnected(session: SessionId): Promise<boolean>;
  /** Whoever holds the name, on any node. */
  person(name: string): Promise<Person | null>;
  /** False if someone who is connected to another node has the name. Otherwise nobody there can take it now. */
  reserve(name: string): Promise<boolean>;
  /** A session here has taken, or has let go of, a name or a browser's token. */
  holds(kind: 'name' | 'token', value: string, isHeld: boolean): void;
  /** The session with this token, taken from the node that has it. Undefined if there is no other node. */
  fetch(token: string): Promise<SessionState | null> | undefined;
  /** Has the other nodes store all that they have queued. For each, whether it could; null if it did not answer. */
  landElsewhere(): Promise<(boolean | null)[]>;
  /** Takes one from a bucket that all nodes share, or with `back` returns one. False if it is empty. */
  spend(bucket: string, rate: Rate, back?: 'back'): Promise<boolean>;
}

export function run<Name extends Errand>(
  errands: Errands,
  errand: Name,
  given: Parameters<Errands[Name]>,
): Answer<Name> {
  return Reflect.apply(errands[errand], errands, given);
}

export function alone(errands: Errands): Peers {
  return {
    everywhere: async (errand, ...given) => [run(errands, errand, given)],
    isConnected: async (session) => errands.isConnected(session),
    person: async (name) => errands.person(name),
    reserve: async () => true,
    holds() {},
    fetch: () => undefined,
    landElsewhere: async () => [],
    spend: async () => true,
  };
}

export function isInSight({ hosted, room }: Person, from: string | null): boolean {
  return !hosted || room === from;
}
