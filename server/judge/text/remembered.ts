/** Room after room types the same few thousand guesses, so what is worked out from a line alone is kept. */
import { LRUCache } from 'lru-cache';

export const MOST_LINES = 4000;
/** A longer line is seldom typed twice, and its reading is large. */
export const LONGEST_LINE = 40;

/** Callers share what `read` returns, so they must not change it. */
export function remembered<Reading extends object | string>(read: (line: string) => Reading) {
  const readings = new LRUCache<string, Reading>({ max: MOST_LINES });
  return (line: string): Reading => {
    const known = readings.get(line);
    if (known !== undefined) return known;
    const reading = read(line);
    if (line.length <= LONGEST_LINE) readings.set(line, reading);
    return reading;
  };
}
