/** The worker behind `sqlite-reader.ts`. It answers in the order asked, and ends when it is sent null. */
import { parentPort, workerData } from 'node:worker_threads';
import Libsql from 'libsql';
import { codeOf, messageOf } from './outage.ts';

export interface Question {
  sql: string;
  values: (string | number | null)[];
}
export type Answer = { rows: unknown[] } | { code: string; message: string };

const { file, patience }: { file: string; patience: number } = workerData;
let handle: Libsql.Database | undefined;

function answer({ sql, values }: Question): Answer {
  try {
    if (!handle) {
      handle = new Libsql(file);
      handle.exec(`pragma busy_timeout = ${patience}; pragma query_only = on`);
    }
    return { rows: handle.prepare(sql).all(values) };
  } catch (error) {
    return { code: handle ? codeOf(error) : 'SQLITE_CANTOPEN', message: messageOf(error) };
  }
}

parentPort?.on('message', (question: Question | null) => {
  if (question) return parentPort?.postMessage(answer(question));
  handle?.close();
  parentPort?.close();
});
