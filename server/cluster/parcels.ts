/**
 * All that crosses between nodes. Neighbouring releases run side by side in a deploy, so nothing here changes its
 * meaning, and a new field needs a default. A parcel that a node does not know is passed over, and a question that it
 * does not know is answered with a fault. What is inside a request or a delivery is for the room or the session to read.
 */
import { z } from 'zod';
import { Write } from '../../protocol/writes.ts';
import type { Arrival, Delivery, Request } from '../rooms/boundary.ts';
import { roles } from '../rooms/powers.ts';
import { SessionState } from '../session/state.ts';

/** Raise it only for a change that an earlier release would misread: nodes of two formats do not join each other. */
export const CLUSTER_FORMAT = 1;

/** What a node says of itself with each renewal of its lease. */
export const Card = z.object({
  format: z.number(),
  name: z.string(),
  commit: z.string(),
  players: z.number(),
  rooms: z.number(),
  draining: z.boolean(),
});
export type Card = z.infer<typeof Card>;

const tagged = <Shape extends { type: string }>() => z.custom<Shape>((value) => typeof Object(value).type === 'string');
const [text, number, flag, nothing] = [z.string(), z.number(), z.boolean(), z.unknown()];
export const Delivered = tagged<Delivery>();

/** One node's parcels for another. They are numbered from 1, so a gap shows that some were lost. */
export const Batch = z.object({
  format: z.literal(CLUSTER_FORMAT),
  from: number,
  life: text,
  number,
  parcels: z.array(nothing),
});
export type Batch = z.infer<typeof Batch>;

export const Parcel = z.discriminatedUnion('is', [
  z.object({
    is: z.literal('envelope'),
    code: text,
    session: number,
    event: tagged<Request>().nullable(),
    roundTrip: number,
  }),
  z.object({ is: z.literal('delivery'), code: text, delivery: Delivered, to: z.array(number) }),
  z.object({ is: z.literal('question'), id: text, name: text, given: z.array(nothing) }),
  z.object({ is: z.literal('answer'), id: text, answer: nothing.optional() }),
  /** `again`: ask afresh, after finding out whom. */
  z.object({ is: z.literal('no answer'), id: text, why: z.enum(['again', 'fault']) }),
  /** The sender has this room now. `exact`: nothing was lost on the way. */
  z.object({ is: z.literal('moved'), code: text, exact: flag }),
  /** An envelope came from a session that is not in the room. */
  z.object({ is: z.literal('stranger'), code: text, session: number }),
  z.object({ is: z.literal('access'), write: Write }),
  z.object({ is: z.literal('leaving') }),
]);
export type Parcel = z.infer<typeof Parcel>;

const Arriving: z.ZodType<Arrival> = z.object({
  session: number,
  name: text,
  role: z.enum(roles),
  screens: flag,
  proven: flag,
  key: text.nullable(),
  formerly: number.optional(),
});
const Entry = z.enum(['entered', 'refused', 'no such room']);
const Traces = z.enum(['any', 'own']);
const Person = z.object({
  session: number,
  name: text,
  address: text,
  connected: flag,
  room: text.nullable(),
  hosted: flag,
  doing: text.nullable(),
});

const question = <Given extends z.ZodTuple, Answer extends z.ZodType>(given: Given, answer: Answer) => ({
  given,
  answer,
});

export const QUESTIONS = {
  // For the node that has a room. Each begins with its code.
  enter: question(z.tuple([text, Arriving]), Entry),
  joinGathering: question(z.tuple([text, Arriving, text]), Entry),
  caughtUp: question(z.tuple([text]), nothing),
  find: question(
    z.tuple([text, text]),
    z.object({ code: text, name: text, opensName: flag, session: number.nullable() }).nullable(),
  ),
  holding: question(z.tuple([text, text]), text.nullable()),
  voidKeys: question(z.tuple([text, text, text.nullable()]), nothing),
  openedAt: question(z.tuple([text, text]), number.nullable()),

  // For any node, about its rooms.
  open: question(z.tuple([Arriving, text, flag]), Entry),
  take: question(z.tuple([text]), number.nullable()),
  listings: question(z.tuple([]), z.array(z.object({ code: text, title: text, players: number, playing: flag }))),
  erase: question(z.tuple([text, Traces]), nothing),

  // For any node, about its sessions. Most are the errands of `session/peers.ts`.
  absent: question(z.tuple([z.array(z.tuple([number, text]))]), z.array(z.tuple([number, text]))),
  isFree: question(z.tuple([text]), flag),
  person: question(z.tuple([text]), Person.nullable()),
  people: question(z.tuple([text.nullable(), number]), z.object({ count: number, first: z.array(Person) })),
  namesIn: question(z.tuple([text]), z.array(text)),
  isConnected: question(z.tuple([number]), flag),
  displace: question(z.tuple([text]), nothing),
  surrender: question(z.tuple([text]), SessionState.nullable()),
  signOut: question(z.tuple([text, text, number.nullable()]), nothing),
  land: question(z.tuple([]), flag),
  announce: question(z.tuple([text]), number),
  expelBanned: question(z.tuple([]), number),
};

export type Question = keyof typeof QUESTIONS;
export type Given<Name extends Question> = z.infer<(typeof QUESTIONS)[Name]['given']>;
export type Answer<Name extends Question> = z.infer<(typeof QUESTIONS)[Name]['answer']>;
export type Answerers = { [Name in Question]?: (...given: Given<Name>) => Answer<Name> | Promise<Answer<Name>> };
