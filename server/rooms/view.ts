/** A room as its requests and its notices see it: they read its state, and change it only through its parts. */
import { Refusal } from '../../protocol/refusal.ts';
import type { Chatter } from './chatter.ts';
import type { RoomParts } from './parts.ts';
import { type Footing, may, type Power, whyNot } from './powers.ts';
import type { Programme } from './programme.ts';
import type { Member, RoomState } from './state.ts';

type Frozen<Data> = Data extends object ? { readonly [Field in keyof Data]: Frozen<Data[Field]> } : Data;

export interface RoomView extends RoomParts {
  readonly state: Frozen<RoomState>;
  readonly programme: Programme;
  readonly chatter: Chatter;
}

export function footingOf({ state, members, programme }: RoomView, { name, role }: Member): Footing {
  return { kind: members.kind, role, inCharge: name === (state.deputy ?? state.owner), inMatch: programme.busy };
}

export function allows(room: RoomView, member: Member, power: Power): boolean {
  return may(footingOf(room, member), power);
}

export function mustAllow(room: RoomView, member: Member, power: Power): void {
  if (!allows(room, member, power))
    throw new Refusal(whyNot(footingOf(room, member), power, room.members.inCharge?.name ?? ''));
}
