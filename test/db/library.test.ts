import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import t from 'tap';
import { QUESTIONS_HELD } from '../../db/draw/library.ts';
import { onBothEngines, stopSharedServer } from './engines.ts';
import { drawFor, operator, pack, server, surveys } from './samples.ts';

t.teardown(stopSharedServer);
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

onBothEngines(t, 'a question outlasts its match, until many others have been drawn', async (t, place) => {
  const { packs } = await operator(t, place);
  await packs.publish(pack('one', { surveys: surveys(1) }));
  await packs.publish(pack('many', { surveys: surveys(QUESTIONS_HELD) }));
  const records = await server(t, place);
  const drawWeakly = async (pack, count) => {
    const { deal } = await drawFor(records, ['Ann'], { kind: 'surveys', count, spares: 0 }, { pack });
    return new WeakRef(deal.surveys[0]);
  };
  const survives = async (question) => {
    await nextTurn();
    collectGarbage();
    return question.deref() !== undefined;
  };
  const question = await drawWeakly('one', 1);
  t.ok(await survives(question));
  await drawWeakly('many', QUESTIONS_HELD);
  t.notOk(await survives(question));
});
