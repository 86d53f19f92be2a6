/**
 * What is said over the admin socket: one request and one reply, each a line of JSON. The command and the server may
 * be of different releases, so a new field needs a default.
 */
import { z } from 'zod';
import { Ban, BanTarget, Report } from '../../protocol/writes.ts';

export const AdminRequest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('status') }),
  z.object({ type: z.literal('reload') }),
  z.object({ type: z.literal('drain'), draining: z.boolean() }),
  z.object({ type: z.literal('announce'), text: z.string() }),
  z.object({ type: z.literal('bans') }),
  z.object({ type: z.literal('ban'), target: BanTarget, banned: z.boolean() }),
  /** Not fields of `ban`, which an earlier server would ignore, and so ban for ever. */
  z.object({
    type: z.literal('ban on terms'),
    target: BanTarget,
    until: z.number().nullable().default(null),
    withAddress: z.boolean().default(false),
  }),
  z.object({ type: z.literal('unprotect'), name: z.string() }),
  z.object({ type: z.literal('reports') }),
  z.object({ type: z.literal('forget'), name: z.string() }),
]);
export type AdminRequest = z.infer<typeof AdminRequest>;

export const Reply = z.union([z.object({ refusal: z.string() }), z.object({ answer: z.unknown() })]);
export type Reply = z.infer<typeof Reply>;

export const Status = z.object({
  commit: z.string(),
  pid: z.number(),
  /** Of this process: a handover starts it again. */
  uptimeSeconds: z.number(),
  players: z.number(),
  connections: z.number(),
  rooms: z.number(),
  matches: z.number(),
  /** Where browsers reach it, if they can. */
  publicUrl: z.string().nullable().default(null),
  /** Errors logged by this process. */
  faults: z.number(),
  database: z.object({
    engine: z.string(),
    description: z.string(),
    up: z.boolean(),
    problem: z.string().nullable().default(null),
    queued: z.number(),
    dropped: z.number(),
  }),
  /** The one that the state folder is on. */
  disk: z
    .object({ problem: z.string().nullable(), unsaved: z.number(), unsavedResults: z.number() })
    .default({ problem: null, unsaved: 0, unsavedResults: 0 }),
  /** Null for a lone server. The figures above are this node's own. */
  cluster: z
    .object({
      redis: z.string(),
      /** Why Redis is out of reach; null if it is not. The nodes are then as they were last seen. */
      problem: z.string().nullable(),
      node: z.number(),
      draining: z.boolean(),
      nodes: z.array(
        z.object({
          node: z.number(),
          name: z.string(),
          commit: z.string(),
          players: z.number(),
          rooms: z.number(),
          draining: z.boolean(),
        }),
      ),
    })
    .nullable()
    .default(null),
});
export type Status = z.infer<typeof Status>;

export const Reloaded = z.object({ pid: z.number(), frozenMs: z.number() });
export type Reloaded = z.infer<typeof Reloaded>;

export const Drained = z.object({ moved: z.number(), rooms: z.number(), connections: z.number() });
export type Drained = z.infer<typeof Drained>;

export const Announced = z.object({ told: z.number() });

export const Bans = z.array(Ban);

export const Reports = z.array(Report);

/** Of a ban or a password. `changed` is false if it was so already. */
export const Changed = z.object({ changed: z.boolean(), disconnected: z.number(), database: z.string() });
export type Changed = z.infer<typeof Changed>;

/** See `BanPlan`. */
export const Banned = Changed.extend({ renewed: z.boolean().default(false), address: Ban.nullable().default(null) });
export type Banned = z.infer<typeof Banned>;

export const Forgotten = z.object({
  outcome: z.enum(['done', 'unknown', 'queued', 'at next start']),
  disconnected: z.number(),
  database: z.string(),
});
export type Forgotten = z.infer<typeof Forgotten>;
