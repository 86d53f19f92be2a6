/** A room's results as CSV, with one match in memory at a time, and play going on between one piece and the next. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { csvHeader, csvPieces, type ResultView } from '../../protocol/results.ts';
import { Slots } from '../../protocol/slots.ts';
import { inRoomOpenedAt, matchesById, matchIdsIn } from '../stores/results.ts';
import type { Reader } from './reader.ts';

/** However many downloads there are, one piece is made in each turn of the event loop. */
const turns = new Slots(1);

/** In an outage it is refused before there is a first piece. */
export async function spreadsheet(
  reader: Reader,
  code: string,
  openedAt: number,
  view: ResultView,
): Promise<AsyncIterable<string>> {
  const ids = await reader.brief((db) => matchIdsIn(db, code));
  return piecesOf(reader, ids, openedAt, view);
}

async function* piecesOf(reader: Reader, ids: { id: string }[], openedAt: number, view: ResultView) {
  yield csvHeader(view);
  for (const wanted of ids) {
    const found = await reader.long(['match', wanted.id], (db) => matchesById(db, [wanted]));
    for (const match of inRoomOpenedAt(openedAt, found)) {
      await turns.run(nextTurn);
      for (const piece of csvPieces(match, view)) {
        if (piece !== '') yield piece;
        await turns.run(nextTurn);
      }
    }
  }
}
