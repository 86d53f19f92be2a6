/** Puts in the database what earlier play would have left, by the server's own way of storing it. */
import { withDatabase } from '../../db/database.ts';
import { store } from '../../db/stores/writes.ts';
import { chunks } from '../../protocol/groups.ts';
import type { Write } from '../../protocol/writes.ts';
import type { Buzzline } from '../../test/server/buzzline.ts';
import { numbers } from './client.ts';

const WRITES_AT_ONCE = 10_000;

export function seed({ stateDir }: Buzzline, count: number, write: (number: number) => Write): Promise<void> {
  return withDatabase({ stateDir }, async ({ connection }) => {
    for (const some of chunks(numbers(count), WRITES_AT_ONCE)) await store(connection, some.map(write));
  });
}
