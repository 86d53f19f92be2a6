import { mock } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import pino from 'pino';
import t from 'tap';
import { parseAddress } from '../../db/engines/address.ts';
import { Link } from '../../db/live/link.ts';
import { Reader } from '../../db/live/reader.ts';
import { resultsCsv, resultViews } from '../../protocol/results.ts';
import { onBothEngines, scratchFolder, stopSharedServer } from './engines.ts';
import { bundleOf, operator, result, server, times } from './samples.ts';

t.teardown(stopSharedServer);

const COUNTING = sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < 50000) select i from n`;

async function readerFor(t, logged = []) {
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
  const link = new Link(parseAddress({ stateDir: scratchFolder() }), log, bundleOf({}));
  t.teardown(() => link.close());
  await link.connect();
  return { link, reader: new Reader(link, log) };
}

t.test("SQLite's long queries run on another thread, which only reads", async (t) => {
  const { connection } = await operator(t, { stateDir: scratchFolder() });
  const order = [];
  await Promise.all([
    COUNTING.execute(connection.apart.sql).then(({ rows }) => order.push(rows.length)),
    COUNTING.execute(connection.sql).then(() => order.push('own')),
  ]);
  t.same(order, ['own', 50_000]);
  await t.rejects(connection.apart.put('migrations', [{ name: 'x' }]), /readonly/);
  await t.rejects(sql`select * from nowhere`.execute(connection.apart.sql), {
    name: 'Refusal',
    message: /no such table/,
  });

  const unfinished = COUNTING.execute(connection.apart.sql);
  await nextTurn();
  await connection.close();
  t.equal((await unfinished).rows.length, 50_000, 'closing lets a query finish');
});

t.test('those who ask together share a query, but never one that has begun', async (t) => {
  const { reader } = await readerFor(t);
  let runs = 0;
  let late;
  const ask = (question) =>
    reader.long([question], async () => {
      late ??= ask('top');
      return ++runs;
    });
  t.same(await Promise.all([ask('top'), ask('other'), ask('top')]), [1, 2, 1]);
  t.equal(await late, 3);
});

t.test('a slow query is refused, and the database is not taken for down', async (t) => {
  const logged = [];
  const { link, reader } = await readerFor(t, logged);
  mock.timers.enable({ apis: ['setTimeout'] });
  t.teardown(() => mock.timers.reset());
  const endless = () => {
    void nextTurn().then(() => mock.timers.tick(60_000));
    return new Promise(() => {});
  };
  await t.rejects(reader.brief(endless), { name: 'Refusal', message: /try again/ });
  await t.rejects(reader.long(['top'], endless), { name: 'Refusal', message: /try again/ });
  t.equal(link.problem, null);
  t.same(logged, ['a look-up was given up', 'a look-up was given up']);
  t.equal(await reader.long(['top'], async () => 'next'), 'next');
});

onBothEngines(t, 'a spreadsheet comes in small pieces, each in a turn of its own', async (t, place) => {
  const records = await server(t, place);
  const questions = times(20, (n) => ({ id: `q${n}`, text: `Say "${n}", please`, answer: '=1' }));
  const scores = Object.fromEntries(times(250, (n) => [`Zoë ${n}`, n]));
  const answers = { 'Zoë 7': [{ question: 3, guess: '=SUM(A1)', verdict: 'wrong', points: -2 }] };
  const writes = [result(scores, { questions, answers }), result({ Ann: 1 })];
  for (const write of writes) records.write(write);
  for (const view of resultViews) {
    const pieces = [];
    let turns = 0;
    for await (const piece of await records.spreadsheet('BCDF', 0, view)) {
      t.equal(turns, pieces.length);
      pieces.push(piece);
      setImmediate(() => turns++);
    }
    t.ok(pieces.every((piece) => piece.length < 50_000));
    t.equal(
      pieces.join(''),
      resultsCsv(
        writes.map((write) => write.result),
        view,
      ),
    );
    await nextTurn();
  }
});
