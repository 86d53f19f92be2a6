/** `buzzline serve`: wires the parts together, from cold or in place of a process that is handing over. */
import { inviteOperator } from '../../db/authoring/authors.ts';
import { Records } from '../../db/records.ts';
import { settleOwedForgets } from '../../db/stopped-server.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { invitationLink } from '../../protocol/wire/authoring.ts';
import { handler } from '../admin/handlers.ts';
import { writePidFile } from '../admin/pid-file.ts';
import { AdminSocket } from '../admin/socket.ts';
import { revision, statusOf } from '../admin/status.ts';
import { loadLexicon } from '../judge/lexicon/lexicon.ts';
import { Connections } from '../net/connections.ts';
import { Predecessor } from '../net/handover/take.ts';
import { Listeners } from '../net/listeners.ts';
import { ServerClock } from '../rooms/clock.ts';
import { forget } from '../session/accounts.ts';
import { Core } from './core.ts';
import { directions, waysIn } from './directions.ts';
import { Lifecycle } from './lifecycle.ts';
import { openLog } from './log.ts';
import { addPorts, type PortFlags, portsOf } from './ports.ts';

export interface ServeFlags extends PortFlags {
  publicUrl?: string;
  maxConnections: number;
  maxPerAddress: number;
  maxLinesPerSecond: number;
  keepDays: number | 'forever';
  logLevel: string;
  redis?: string;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const lifecycle = new Lifecycle();
  const connectNode = flags.redis ? (await import('./clustering.ts')).nodeFor(flags.redis, flags) : null;
  const { log, faults } = await openLog(flags.logLevel);
  const predecessor = await Predecessor.find();
  const admin = new AdminSocket(flags.stateDir, log);
  if (!predecessor) await admin.claim();

  loadLexicon();
  const commit = revision();
  const clock = new ServerClock();
  const keepDays = flags.keepDays === 'forever' ? undefined : flags.keepDays;
  const records = await Records.open({ ...flags, keepDays, log });
  const core = new Core({ ...flags, clock, records, log });
  if (connectNode) core.join(await connectNode(core, commit, predecessor !== null));
  const connections = new Connections(core.services, flags);
  const status = () => ({
    ...statusOf(connections, core.directory, commit, faults()),
    cluster: core.cluster?.status() ?? null,
  });

  const listeners = new Listeners(log, predecessor?.listeners);
  listeners.add('admin', admin.server, () => admin.claim());
  const edge = await addPorts(listeners, flags, connections, status);

  if (predecessor) await predecessor.succeed(core, connections, clock);
  else await recover(core);
  if (predecessor) void core.cluster?.start();
  await listeners.open();
  const ports = portsOf(listeners, flags);
  const ways = waysIn(flags, ports, edge);
  core.publicUrl = ways.link;
  core.sshLine = ways.ssh;
  if (!predecessor) writePidFile(flags.stateDir, process.pid);
  lifecycle.serve({ core, clock, listeners, connections, admin, edge, stateDir: flags.stateDir });
  admin.answerWith(
    handler({ services: core.services, status, cluster: core.cluster, reload: (report) => lifecycle.reload(report) }),
  );

  if (!predecessor) console.log(directions(ways, records.health().description));
  log.info(
    {
      commit,
      ...ports,
      hostKey: ways.hostKey ?? undefined,
      rooms: core.directory.size,
      connections: connections.gate.open,
    },
    'serving',
  );
  // Anywhere but on a terminal, standard output is a log.
  if (!predecessor && process.stdout.isTTY && flags.authors !== 'off') await showEditorLink(core);
}

async function showEditorLink({ publicUrl, services }: Core): Promise<void> {
  if (publicUrl === null) return;
  try {
    const link = invitationLink(publicUrl, await services.records.query(inviteOperator));
    console.log(`\nTo write your own questions, open this link, and keep it to yourself:\n\n  ${link}\n`);
  } catch (error) {
    // The database is down, which the log has said.
    if (!(error instanceof Refusal)) throw error;
  }
}

/** Takes up the matches and the queued writes that the last process left, however it ended. */
async function recover(core: Core): Promise<void> {
  const { log, records } = core.services;
  try {
    core.directory.load();
  } catch (error) {
    log.warn({ err: error }, 'the checkpoints cannot be read, so their rooms are given up');
    core.directory.checkpoints.discard();
  }
  core.begin();
  await core.cluster?.start();
  await settleOwedForgets(records.local, (name) => forget(core.services, name, 'any').then(() => records.secure()));
  await core.directory.endFinishedMatches();
}
