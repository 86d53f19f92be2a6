/** `--redis`. Nothing of the cluster, or of ioredis, is loaded without it. */
import os from 'node:os';
import { parseAddress, type Whereabouts } from '../../db/engines/address.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { parseRedisAddress } from '../cluster/address.ts';
import { ClusterNode } from '../cluster/node.ts';
import type { Core } from './core.ts';

/** Checks the flags before anything is opened, and returns the way to connect. */
export function nodeFor(redis: string, flags: Whereabouts & { port: number }) {
  const address = parseRedisAddress(redis);
  if (parseAddress(flags).engine !== 'mysql') {
    throw new Refusal(
      '--redis needs a MySQL --database: the nodes share their questions and results, and a SQLite file belongs to one server.',
    );
  }
  const name = `${os.hostname()}:${flags.port}`;
  return (core: Core, commit: string, succeeding: boolean) =>
    ClusterNode.connect(core, { address, name, commit, succeeding });
}
