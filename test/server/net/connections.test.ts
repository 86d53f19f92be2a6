// The order in which output leaves, when there is more than one turn of the event loop should take.
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { Connections, FLUSHES_A_TURN } from '../../../server/net/connections.ts';
import { House, NO_LIMITS } from '../house.ts';

const app = await House.install(t);

async function crowdWithOutput(t, size) {
  const house = await House.open(t, app, NO_LIMITS);
  const connections = new Connections(house.core.services, NO_LIMITS);
  t.teardown(() => connections.close());
  const flushed = [];
  const crowd = Array.from({ length: size }, (_, number) => ({ flushDue: false, flush: () => flushed.push(number) }));
  for (const connection of crowd) connections.needsFlush(connection);
  return { connections, crowd, flushed, everyone: [...crowd.keys()] };
}

t.test('a crowd is written to a share at a time, in order, and each once', async (t) => {
  const { flushed, everyone } = await crowdWithOutput(t, 2 * FLUSHES_A_TURN + 1);
  for (const turns of [1, 2, 3, 4]) {
    await nextTurn();
    t.same(flushed, everyone.slice(0, turns * FLUSHES_A_TURN));
  }
});

t.test('one who has just spoken is answered ahead of the crowd', async (t) => {
  const { connections, crowd, flushed, everyone } = await crowdWithOutput(t, 2 * FLUSHES_A_TURN);
  connections.spoke(crowd.at(-1));
  connections.spoke(crowd.at(-1));
  await nextTurn();
  t.equal(flushed[0], everyone.at(-1));
  await nextTurn();
  t.same(flushed.slice(1), everyone.slice(0, -1), 'and only once');
});

t.test('many speakers do not starve those who listen', async (t) => {
  const { connections, crowd, flushed } = await crowdWithOutput(t, 4 * FLUSHES_A_TURN);
  for (const speaker of crowd.slice(2 * FLUSHES_A_TURN)) connections.spoke(speaker);
  await nextTurn();
  t.equal(flushed.length, crowd.length);
});

t.test('a drain, as before a handover, leaves nothing for a later turn', async (t) => {
  const { connections, flushed, everyone } = await crowdWithOutput(t, 3 * FLUSHES_A_TURN);
  connections.drain();
  t.same(flushed, everyone);
});
