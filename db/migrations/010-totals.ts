import type { Connection } from '../engines/connection.ts';
import { addIndex, addTable } from './steps.ts';

/** A server fills the table once it is serving: see `stores/totals.ts`. */
export async function totals(db: Connection): Promise<void> {
  await addTable(db, 'totals', ['player', 'game'], {
    player: 'name',
    game: 'id',
    name: 'label',
    played: 'integer',
    wins: 'integer',
    best: 'real',
    last_at: 'integer',
  });
  await addIndex(db, 'totals', ['game', 'wins']);
}
