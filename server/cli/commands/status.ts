/** `buzzline status`: what the running server says of itself. */
import { count } from '../../../protocol/text.ts';
import { ask } from '../../admin/client.ts';
import { Status } from '../../admin/requests.ts';
import type { StateFlags } from '../flags.ts';
import { describeUpdater, readUpdaterNotes } from '../updater-notes.ts';

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

export async function status(flags: StateFlags & { json?: boolean }): Promise<void> {
  const updater = readUpdaterNotes();
  const asked = ask(flags.stateDir, { type: 'status' }, Status);
  if (flags.json) return console.log(JSON.stringify({ ...(await asked), updater }));
  try {
    console.log(describe(await asked));
  } finally {
    // Also when no server answers, since a failed deploy may be why.
    for (const matter of updater ? describeUpdater(updater) : []) console.log(row('Updates', matter));
  }
}

function describe({ database, disk, cluster, ...server }: Status): string {
  const unsaved = `${count(disk.unsaved, 'write')}, with ${count(disk.unsavedResults, 'result')}, in memory alone`;
  const rows = Object.entries({
    Commit: server.commit,
    Uptime: `${duration(server.uptimeSeconds)} (process ${server.pid})`,
    Players: `${server.players}, on ${count(server.connections, 'connection')}`,
    Rooms: `${server.rooms}, with ${count(server.matches, 'match', 'matches')} in progress`,
    Database: `${database.description} is ${database.up ? 'up' : `DOWN. ${database.problem ?? ''}`}`,
    Disk: disk.problem === null ? 'ok' : `FAILING: ${unsaved}. ${disk.problem}`,
    Writes: `${database.queued} queued, ${database.dropped} dropped`,
    Faults: server.faults > 0 ? `${server.faults}: see the log` : 'none',
  });
  return [...rows.map(([label, value]) => row(label, value)), ...(cluster ? describeCluster(cluster) : [])].join('\n');
}

function describeCluster({ redis, problem, node: own, nodes }: NonNullable<Status['cluster']>): string[] {
  const lines = nodes.map(({ node, name, commit, players, rooms, draining }) => {
    const notes = [
      count(players, 'player'),
      count(rooms, 'room'),
      commit.slice(0, 7),
      draining && 'draining',
      node === own && 'this one',
    ];
    return `${name}: ${notes.filter(Boolean).join(', ')}`;
  });
  return [
    row('Redis', `${redis} is ${problem === null ? 'up' : `OUT OF REACH. ${problem}`}`),
    ...lines.map((line, at) => row(at === 0 ? 'Nodes' : '', line)),
  ];
}

function row(label: string, value: string): string {
  return `${label.padEnd(10)}${value}`;
}

/** In the largest unit that there are two of. */
function duration(seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ['second', 1];
  return count(Math.floor(seconds / length), unit);
}
