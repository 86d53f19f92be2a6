/**
 * A room's allowance for chat. A line costs as much as there are people to hear it, so without one the cost of a room's
 * chat would be the square of its size.
 */

/** So many can all use their own allowances to the full, 10 lines and then one a second, and never meet the room's. */
const UNHINDERED = 50;
const HEARINGS_A_SECOND = UNHINDERED ** 2;
const MOST_AT_ONCE = 10 * HEARINGS_A_SECOND;

export class Chatter {
  #left = MOST_AT_ONCE;
  #countedAt = 0;

  /** Whether one more line may go out to so many. */
  allows(listeners: number, now: number): boolean {
    const earned = (Math.max(0, now - this.#countedAt) * HEARINGS_A_SECOND) / 1000;
    this.#left = Math.min(MOST_AT_ONCE, this.#left + earned);
    this.#countedAt = now;
    if (this.#left < listeners) return false;
    this.#left -= listeners;
    return true;
  }
}
