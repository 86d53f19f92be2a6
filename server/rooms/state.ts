/**
 * All that there is to a room, as plain data: the format of checkpoints and of a handover. Times are server time.
 * A later release must read what this one wrote, so a new field needs a default. Each part of a room is
 * given the fields that are its own to change, and can only read the rest.
 */
import { z } from 'zod';
import { Level } from '../../protocol/questions/questions.ts';
import type { Screen } from '../../protocol/wire/screens/screen.ts';
import { Team, TeamNames } from '../match/state.ts';
import { Barrier } from '../rounds/barrier.ts';
import { Markbook } from './markbook.ts';
import { type Role, roles } from './powers.ts';

export const Member = z.object({
  name: z.string(),
  role: z.enum(roles),
  bot: Level.nullable(),
  /** Null for a bot, and for someone whose place is being held. */
  session: z.number().nullable(),
  key: z.string().nullable(),
  /** Stands for the password that the name had when the key was given. Null if that is not known. */
  mark: z.string().nullable().default(null),
  /** Their client draws screens. */
  screens: z.boolean().default(false),
  awaySince: z.number().nullable(),
  /** Went on purpose, rather than dropped. */
  left: z.boolean(),
  /** In the match being played. */
  seat: z.number().nullable(),
  team: Team.nullable(),
  extra: z.number(),
  /** In a public room, the players who have voted to remove this member. */
  votesAgainst: z.array(z.string()).default([]),
});
export type StoredMember = z.infer<typeof Member>;
/** Only `Members` changes one. */
export type Member = Readonly<StoredMember>;

export const Vote = z.object({
  seat: z.number(),
  question: z.string(),
  guess: z.string(),
  slot: z.number().nullable(),
  /** The barrier's seats are indexes into these names. */
  voters: z.array(z.string()),
  barrier: Barrier,
  yes: z.number(),
  no: z.number(),
});
export type Vote = z.infer<typeof Vote>;

export const PlayState = z.object({
  id: z.string(),
  /** A time of day. */
  startedAt: z.number(),
  /** The server time at which match time was 0, had it never stopped. */
  origin: z.number(),
  stoppedAt: z.number().nullable(),
  pausedBy: z.string().nullable(),
  ranked: z.boolean(),
  /** Seats that a power has favoured. If one of them wins, the match is unranked. */
  favoured: z.array(z.number()).default([]),
  /** Each person's earlier wins against the others. */
  record: z.array(z.tuple([z.string(), z.number()])),
  vote: Vote.nullable(),
  queuedAppeals: z.array(z.object({ seat: z.number(), words: z.string() })),
  /** Appeals that their players are still putting into words, each until a server time. */
  draftAppeals: z.array(z.object({ seat: z.number(), words: z.string(), until: z.number() })).default([]),
  /** Those that came to nothing. `claim` is empty unless the room voted against it. */
  lostAppeals: z.array(z.object({ seat: z.number(), claim: z.string() })),
  /** Checked apart from the rest, so that a match that cannot be read does not take its room with it. */
  match: z.unknown(),
});
export type PlayState = z.infer<typeof PlayState>;

const LastMatch = z.object({
  id: z.string().optional(),
  standings: z.array(
    z.object({
      name: z.string(),
      shown: z.string(),
      place: z.number(),
      won: z.boolean(),
      members: z.array(z.string()).optional(),
    }),
  ),
  words: z.array(z.string()),
  screen: z.custom<Screen | null>((screen) => typeof screen === 'object'),
});
export type LastMatch = z.infer<typeof LastMatch>;

export const RoomState = z.object({
  code: z.string(),
  /** A time of day. */
  openedAt: z.number(),
  /** What is played here: `feud rounds=3`. */
  words: z.string(),
  quickMatch: z.boolean(),
  locked: z.boolean(),
  owner: z.string(),
  /** Has the owner's powers while the owner is disconnected. */
  deputy: z.string().nullable(),
  members: z.array(Member),
  /** Folded names. */
  invited: z.array(z.string()),
  kicked: z.array(z.string()),
  teamNames: TeamNames,
  /** When a quick match starts by itself. */
  startAt: z.number().nullable(),
  /** When held places and the owner's absence are next looked at. */
  reviewAt: z.number().nullable(),
  drawing: z.boolean(),
  play: PlayState.nullable(),
  /** The game just played is still the one chosen, so the next match is a rematch. */
  justPlayed: z.boolean(),
  /** How the last match ended, until the next begins. One that this release cannot read is simply not shown. */
  lastMatch: LastMatch.nullable().catch(null),
  /** Won appeals: question id, the guess's plain form, and the slot. */
  rulings: z.array(z.tuple([z.string(), z.string(), z.number()])),
  evening: z.object({ matches: z.number(), points: z.array(z.tuple([z.string(), z.number()])) }),
  /** The secret part of the link to this room's results. */
  resultsToken: z.string().nullable(),
  /** The rejoin key of the last host to step down, whose results these still are. */
  formerHost: z.string().nullable().default(null),
  /** The host's finished matches, oldest first, and the question whose answers they were last shown. */
  markbooks: z.array(Markbook).catch([]),
  turnedTo: z.string().nullable().default(null),
  /** How many snapshots have been taken. Moves that were noted after one belong to no other. */
  snapshots: z.number().default(0),
  /** In a cluster, it rises whenever the room goes to another node. */
  epoch: z.number().default(0),
});
export type RoomState = z.infer<typeof RoomState>;

export function emptyRoom(code: string, words: string, quickMatch: boolean, openedAt: number): RoomState {
  return {
    code,
    openedAt,
    words,
    quickMatch,
    locked: false,
    owner: '',
    deputy: null,
    members: [],
    invited: [],
    kicked: [],
    teamNames: [null, null],
    startAt: null,
    reviewAt: null,
    drawing: false,
    play: null,
    justPlayed: false,
    lastMatch: null,
    rulings: [],
    evening: { matches: 0, points: [] },
    resultsToken: null,
    formerHost: null,
    markbooks: [],
    turnedTo: null,
    snapshots: 0,
    epoch: 0,
  };
}

/** Puts a room on the clock of another process, which is that far ahead. Every field in server time is here. */
export function shiftTimes(state: RoomState, by: number): void {
  const shifted = (time: number | null) => (time === null ? null : time + by);
  state.startAt = shifted(state.startAt);
  state.reviewAt = shifted(state.reviewAt);
  for (const member of state.members) member.awaySince = shifted(member.awaySince);
  if (!state.play) return;
  const { play } = state;
  play.origin += by;
  play.stoppedAt = shifted(play.stoppedAt);
  for (const draft of play.draftAppeals) draft.until += by;
  if (!play.vote) return;
  const { barrier } = play.vote;
  barrier.notBefore += by;
  barrier.checkAt = shifted(barrier.checkAt);
  barrier.expectedUntil = barrier.expectedUntil.map(shifted);
  barrier.awaitedUntil = barrier.awaitedUntil.map(shifted);
}

export function newMember(name: string, role: Role, session: number | null): StoredMember {
  const present = { awaySince: null, left: false, seat: null, votesAgainst: [] };
  return { name, role, bot: null, session, key: null, mark: null, screens: false, team: null, extra: 1, ...present };
}

export function newPlay(id: string, record: PlayState['record'], startedAt: number, origin: number): PlayState {
  const noAppeals = { vote: null, queuedAppeals: [], draftAppeals: [], lostAppeals: [] };
  return {
    id,
    record,
    startedAt,
    origin,
    stoppedAt: null,
    pausedBy: null,
    ranked: true,
    favoured: [],
    match: null,
    ...noAppeals,
  };
}
