/** Does what an operator asks of a running server. */

import { Refusal } from '../../protocol/refusal.ts';
import { cleanText } from '../../protocol/text.ts';
import { forget } from '../session/accounts.ts';
import type { SessionServices } from '../session/session.ts';
import { type BanOrder, planBan } from './bans.ts';
import type { Banned, Changed, Drained, Forgotten, Reloaded, Status } from './requests.ts';
import type { Handler } from './socket.ts';

const LONGEST_ANNOUNCEMENT = 500;
/** Well within what the command waits for an answer. */
const FORGET_PATIENCE_MS = 15_000;

export interface HandlerParts {
  services: SessionServices;
  status(): Status;
  cluster: { drain(draining: boolean): Promise<number> } | null;
  reload(report: (reloaded: Reloaded) => void): Promise<void>;
}

export function handler({ services, status, cluster, reload }: HandlerParts): Handler {
  /** What is done to sessions and rooms reaches other nodes only by way of Redis. */
  const reaching = <Done>(done: Done): Done => {
    const problem = status().cluster?.problem;
    if (!problem) return done;
    throw new Refusal(
      `That was done on this node alone, as Redis is out of reach (${problem}): do it again when Redis is back.`,
    );
  };
  return async (request, reply) => {
    switch (request.type) {
      case 'status':
        return reply(status());
      case 'reload':
        return reload(reply);
      case 'drain': {
        if (!cluster) throw new Refusal('This server is in no cluster, so its rooms have nowhere to go: see --redis.');
        const moved = await cluster.drain(request.draining);
        const { rooms, connections } = status();
        services.log.info({ moved, rooms }, request.draining ? 'drained' : 'no longer draining');
        return reply({ moved, rooms, connections } satisfies Drained);
      }
      case 'announce':
        return reply(reaching({ told: await announce(services, cleanText(request.text)) }));
      case 'bans':
        await services.records.refresh();
        return reply(services.records.bans());
      case 'ban':
        return reply(await ban(services, { ...request, until: null }));
      case 'ban on terms':
        return reply(await ban(services, { ...request, banned: true }, request.withAddress));
      case 'reports':
        return reply(await services.records.reports());
      case 'forget':
        return reply(reaching(await forgetPlayer(services, cleanText(request.name))));
      case 'unprotect':
        await services.records.refresh();
        return reply(unprotect(services, request.name));
    }
  };
}

async function announce(services: SessionServices, words: string): Promise<number> {
  if (words === '' || [...words].length > LONGEST_ANNOUNCEMENT) {
    throw new Refusal(`Give an announcement of 1 to ${LONGEST_ANNOUNCEMENT} characters.`);
  }
  const told = sum(await services.peers.everywhere('announce', words));
  services.log.info({ told }, 'announced');
  return told;
}

async function ban(services: SessionServices, order: BanOrder, withAddress = false): Promise<Banned> {
  const { records, peers } = services;
  const name = order.target.value;
  await records.refresh();
  const lastUsed = withAddress ? ((await peers.person(name))?.address ?? (await records.lastAddress(name))) : null;
  const { writes, ...plan } = planBan(order, records.bans(), lastUsed);
  for (const write of writes) records.write(write);
  const disconnected = sum(await peers.everywhere('expelBanned'));
  if (writes.length > 0) {
    const terms = { until: order.until ?? undefined, address: plan.address?.value };
    services.log.info({ ...order.target, ...terms, disconnected }, order.banned ? 'banned' : 'unbanned');
  }
  mustBeKept(services);
  return { ...plan, disconnected, database: records.health().description };
}

/** The log is not told the name. */
async function forgetPlayer(services: SessionServices, name: string): Promise<Forgotten> {
  const { records } = services;
  const known = await records.isKnown(name).catch((error: unknown) => {
    // In an outage there is no telling.
    if (error instanceof Refusal) return true;
    throw error;
  });
  const disconnected = (await services.peers.person(name))?.connected ? 1 : 0;
  await forget(services, name, 'any');
  services.log.info({ disconnected }, 'forgot a player');
  mustBeKept(services);
  const { dropped, description: database } = records.health();
  if (!(await records.landsWithin(FORGET_PATIENCE_MS))) return { outcome: 'queued', disconnected, database };
  if (records.health().dropped > dropped)
    throw new Refusal('The database refused a write: see the log, and try again.');
  return { outcome: known || disconnected > 0 ? 'done' : 'unknown', disconnected, database };
}

function unprotect(services: SessionServices, player: string): Changed {
  const changed = services.records.passwordHash(player) !== null;
  if (changed) services.records.write({ type: 'password', player, hash: null, historyFrom: null });
  if (changed) services.log.info({ player }, 'password reset');
  mustBeKept(services);
  return { changed, disconnected: 0, database: services.records.health().description };
}

function sum(counts: number[]): number {
  return counts.reduce((total, each) => total + each, 0);
}

/** The operator is told that it is done, so it must outlast a crash. */
function mustBeKept({ records }: SessionServices): void {
  if (records.secure()) return;
  throw new Refusal(`That holds for now, but may not outlast a restart. ${records.disk().problem}`);
}
