/**
 * The moves made since a room's last snapshot. A match is a state machine with no clock of its own, so playing them
 * again at the same match times brings it to where it was.
 */
import { z } from 'zod';
import { type Fixture, Match } from '../../match/match.ts';
import type { MatchState, RoomAccess } from '../../match/state.ts';
import { rulingOn } from '../rulings.ts';
import type { RoomState } from '../state.ts';

/** A match time, a seat and its line. */
const Move = z.tuple([z.number(), z.number(), z.string()]);
export type Move = z.infer<typeof Move>;

/** `after` is the number of the snapshot that they follow. */
export const Moves = z.object({ after: z.number(), moves: z.array(Move) });
export type Moves = z.infer<typeof Moves>;

/** All that they said and wrote was said and written the first time. */
export function replay(fixture: Fixture, state: MatchState, rulings: RoomState['rulings'], moves: Move[]): MatchState {
  if (moves.length === 0) return state;
  const nothing = () => {};
  const emptyRoom: RoomAccess = {
    toSeat: nothing,
    toSpectators: nothing,
    redraw: nothing,
    write: nothing,
    think: nothing,
    answered: nothing,
    spectators: () => [],
    hasScreens: () => false,
    roundTrip: () => 0,
    date: () => 0,
    ruling: (question, guess) => rulingOn(rulings, question, guess),
  };
  const match = Match.restore(fixture, state, emptyRoom);
  for (const [now, seat, text] of moves) match.step({ type: 'line', seat, text }, now);
  return match.state;
}
