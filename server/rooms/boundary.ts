/**
 * All that passes between sessions and rooms. It is plain data, it arrives in order, and it may take time to: a session
 * never reads a reply on the line after its request, and a room never calls back. The room alone decides who is in it
 * and which keys are good. A session knows only what it was last told.
 */
import type { Level } from '../../protocol/questions/questions.ts';
import type { Message, Text, Wording } from '../../protocol/wire/messages.ts';
import type { Footing, Role } from './powers.ts';

/** A number, as in every snapshot. Its high part names the process that has the session. */
export type SessionId = number;
export const IDS_PER_NODE = 2 ** 40;
export const firstIdOn = (node: number): SessionId => node * IDS_PER_NODE + 1;
export const nodeOf = (id: SessionId): number => Math.floor(id / IDS_PER_NODE);

/** What sessions may ask of the rooms. */
export interface Rooms {
  send(envelope: Envelope): void;
  /** `words` are a game and its options. For a quick match, the room may be one that is already gathering players. */
  open(arrival: Arrival, words: string, quickMatch: boolean): Promise<Entry>;
  enter(arrival: Arrival, code: string): Promise<Entry>;
  /** Done when the room has dealt with all that was sent to it before, and its replies have come. */
  caughtUp(code: string): Promise<void>;
  find(key: string): Promise<HeldPlace | null>;
  /** The code of a room that is holding a place for whoever has this name's password. */
  holding(name: string): Promise<string | null>;
  listings(): Promise<Listing[]>;
  /** What tells a room's results from those of others with its code, for the bearer of its link; null for anyone else. */
  openedAt(code: string, token: string): Promise<number | null>;
  /** Voids one of a name's keys, or with null all of them. Its places stay held, for its password or an invitation. */
  voidKeys(name: string, only: string | null): Promise<void>;
  /** Takes a name out of every room: out of `any` place, or only those that belong to whoever has its password. */
  erase(name: string, places: 'any' | 'own'): Promise<void>;
}

/** How rooms reach sessions. */
export interface Sessions {
  deliver(session: SessionId, code: string, delivery: Delivery): void;
  /** What the way to a session adds to its round trip, in milliseconds; null while there is no way to it. */
  lagTo(session: SessionId): number | null;
}

export interface Envelope {
  code: string;
  session: SessionId;
  /** Null only brings the round trip up to date. */
  event: Request | null;
  /** The lowest recent one of the session's connection, in milliseconds. */
  roundTrip: number;
}

export type Request =
  | { type: 'line' | 'say'; text: string }
  | { type: 'drop' | 'leave' | 'rekey' }
  | { type: 'start' | 'stop' | 'pause' | 'resume' | 'lock' | 'unlock' | 'champion' | 'results' | 'summary' }
  | { type: 'look'; screens: boolean }
  | { type: 'prompt' | 'rules' }
  | { type: 'scores' | 'who'; page: number }
  | { type: 'game' | 'appeal' | 'next' | 'skip' | 'mark' | 'marks' | 'points'; words: string }
  | { type: 'invite'; name: string; guest: SessionId }
  | { type: 'kick'; name: string }
  | { type: 'extra'; name: string; factor: number }
  | { type: 'bot'; level: Level }
  | { type: 'team'; team: number; name: string | null };

/** `screens`: their client draws them. `proven`: the player has given the name's password. `key`: a rejoin key that they hold. */
export interface Arrival {
  session: SessionId;
  name: string;
  role: Role;
  screens: boolean;
  proven: boolean;
  key: string | null;
  /** They think that they are in the room already, as this session. If it is another, theirs takes its place. */
  formerly?: SessionId | undefined;
}

/** By the time that it is known, the session has been told `entered`, or why it was refused. */
export type Entry = 'entered' | 'refused' | 'no such room';

export type Delivery =
  | Exclude<Message, Text>
  | Quote
  | { type: 'entered' | 'placed'; whereabouts: Whereabouts }
  | { type: 'refused'; reason: Wording }
  | { type: 'ejected'; reason: string }
  | { type: 'invited'; from: string; title: string };

/** If a player's words in a text were masked, `typed` is the text as it was. It is for a report, and is never shown. */
export type Quote = Text & { typed?: string; apart?: boolean };

/** Where a session stands in its room. It is sent again whenever any of it changes. */
export interface Whereabouts extends Footing {
  code: string;
  title: string;
  key: string | null;
  phase: 'waiting' | 'playing' | 'paused';
  seated: boolean;
  /** A plain line is chat just now, so it counts against that allowance. */
  chatting: boolean;
  locked: boolean;
  /** How many there are to choose from. */
  teams: number;
  /** An answer may begin with a slash. */
  slashes: boolean;
  /** The player's round trip matters now. */
  buzzer: boolean;
  matchesPlayed: number;
}

/** What a key leads to. If it no longer opens the name, it still opens the place, under another. */
export interface HeldPlace {
  code: string;
  name: string;
  opensName: boolean;
  /** The session that is in the place now. */
  session: SessionId | null;
}

/** A public room. */
export interface Listing {
  code: string;
  title: string;
  players: number;
  playing: boolean;
}
