/**
 * The one format in which rooms outlive a process, for a crash, a restart and a handover alike: named JSON entries.
 * A match's questions have an entry of their own, written once, and so do the moves made since the room's was written.
 */

import { z } from 'zod';
import { games } from '../../games/registry.ts';
import { readSetup, type Setup } from '../../match/setup.ts';
import type { RoomServices } from '../parts.ts';
import { Room } from '../room.ts';
import { RoomState } from '../state.ts';
import type { Deals } from './deals.ts';
import { Moves } from './moves.ts';

export const SNAPSHOT_FORMAT = 1;
export const HEADER = 'header';
export const Header = z.object({ format: z.number(), time: z.number() });

export const roomEntry = (code: string) => `room:${code}`;
export const dealEntry = (code: string) => `deal:${code}`;
export const movesEntry = (code: string) => `moves:${code}`;
/** The first release kept a match's latest moves here, over its room's entry. It is read, and then deleted. */
export const positionEntry = (code: string) => `position:${code}`;

const StoredRoom = z.compile(RoomState);

/**
 * A room that cannot be read is logged and left out; a match that cannot be read leaves its room standing.
 * `amend` changes a room's state before the room is built on it.
 */
export function readRooms(
  entries: ReadonlyMap<string, string>,
  services: RoomServices,
  deals: Deals,
  amend?: (state: RoomState) => void,
): Room[] {
  const rooms: Room[] = [];
  for (const [entry, json] of entries) {
    if (!entry.startsWith(roomEntry(''))) continue;
    try {
      const state = StoredRoom.parse(JSON.parse(json));
      amend?.(state);
      const setup = readableSetup(state);
      const room = new Room(state, services, setup);
      rooms.push(room);
      if (!state.play || setup.words !== state.words) continue;
      Object.assign(Object(state.play.match), JSON.parse(entries.get(positionEntry(state.code)) ?? '{}'));
      const noted = entries.get(movesEntry(state.code));
      const { after, moves = [] } = noted ? Moves.parse(JSON.parse(noted)) : {};
      const deal = deals.read(entries.get(dealEntry(state.code)) ?? '');
      room.view.programme.restore(deal, after === state.snapshots ? moves : []);
    } catch (error) {
      services.log.warn({ err: error, entry }, 'cannot read all of a checkpoint');
    }
  }
  return rooms;
}

/** After a rollback a room may be set to a game or an option that this release does not have. */
function readableSetup({ words }: RoomState): Setup {
  try {
    return readSetup(words);
  } catch {
    return readSetup(games[0]?.name ?? '');
  }
}
