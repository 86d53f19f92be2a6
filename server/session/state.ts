/** All that there is to a session, as plain data. No password is ever in it. A new field needs a default. */
import { z } from 'zod';

/** What the next plain line means. */
export const Step = z.discriminatedUnion('at', [
  z.object({ at: z.literal('name') }),
  z.object({ at: z.literal('password'), name: z.string() }),
  z.object({ at: z.literal('menu') }),
  /** A client that draws screens is first asked for the `mode`, if the game has several. A host is then asked which of the `packs` to play: each is a name and its description. */
  z.object({
    at: z.literal('company'),
    game: z.string(),
    mode: z.string().optional(),
    /** They have asked for the children's questions. */
    children: z.boolean().optional(),
    packs: z.array(z.tuple([z.string(), z.string()])).optional(),
  }),
  z.object({ at: z.literal('room') }),
  /** A television, which only watches. */
  z.object({ at: z.literal('screen') }),
  z.object({
    at: z.literal('protect'),
    asking: z.enum(['current', 'key', 'new', 'again']),
    /** The name's earlier history is not this player's. */
    afresh: z.boolean(),
    /** The password is asked for in order to delete the name's data, not to change it. */
    forgetting: z.boolean().optional(),
  }),
]);
export type Step = z.infer<typeof Step>;

export const SessionState = z.object({
  id: z.number(),
  /** For the first release alone, which wants `web` wherever there is a token. */
  kind: z.enum(['telnet', 'web']),
  address: z.string(),
  name: z.string().nullable(),
  /** What an empty line stands for at the first question: the SSH user name. */
  offeredName: z.string().nullable().default(null),
  /** The player has given the name's password, or proved one of its SSH keys. */
  proven: z.boolean(),
  /** A time of day. */
  signedInAt: z.number(),
  step: Step,
  /** Where envelopes go: the room that last let this session in. */
  room: z.string().nullable(),
  /** The id that its room still knows it by, if it has come from another node. */
  formerly: z.number().nullable().default(null),
  /** The last rejoin key that this player was given or used. */
  key: z.string().nullable(),
  /** Hashes of the keys that the player's browser remembers for this name. */
  pastKeys: z.array(z.string()).default([]),
  /** The room to go to once signed in, or once back. */
  destination: z.string().nullable(),
  /** Folded names. */
  muted: z.array(z.string()),
  /** What a browser comes back with. */
  token: z.string().nullable(),
  /** The number of the last line from its client. Null if a release that did not count has had the session. */
  lastLine: z.number().nullable().default(null),
  /** Its client draws screens. */
  screens: z.boolean().default(false),
  /** The browser has been away so long that it has let go of its name and its room. */
  kept: z.boolean(),
  watching: z.boolean(),
  /** Lines that are waiting for an earlier one, which is waiting for the database. */
  backlog: z.array(z.string()),
});
export type SessionState = z.infer<typeof SessionState>;

export const RegistryState = z.object({
  nextId: z.number(),
  sessions: z.array(SessionState),
  /** What a node of a cluster knows of the others. */
  cluster: z.unknown().optional(),
});
export type RegistryState = z.infer<typeof RegistryState>;

export function newSession(id: number, address: string, token: string | null): SessionState {
  return {
    id,
    kind: token === null ? 'telnet' : 'web',
    address,
    name: null,
    offeredName: null,
    proven: false,
    signedInAt: 0,
    step: { at: 'name' },
    room: null,
    formerly: null,
    key: null,
    pastKeys: [],
    destination: null,
    muted: [],
    token,
    lastLine: 0,
    screens: false,
    kept: false,
    watching: false,
    backlog: [],
  };
}

export function isSecret(step: Step): boolean {
  return step.at === 'password' || step.at === 'protect';
}
