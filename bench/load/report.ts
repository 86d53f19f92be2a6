/** Medians, the ratios between them, and what each ratio is meant to be. */
import { cpus, loadavg, totalmem } from 'node:os';
import type { Figures } from './generator.ts';
import { median } from './meter.ts';

/** For each server, each figure's value in each round. */
export type Samples = Record<string, Record<string, number[]>>;

interface Goal {
  what: string;
  value: number;
  most?: number;
  least?: number;
}

export const CLUSTERS: Record<string, { nodes?: number; scattered?: boolean }> = {
  lone: {},
  '1 node': { nodes: 1 },
  '2 nodes': { nodes: 2 },
  '4 nodes': { nodes: 4 },
  '2 nodes, scattered': { nodes: 2, scattered: true },
  '4 nodes, scattered': { nodes: 4, scattered: true },
};

const COLUMNS = {
  paced: 'µs paced',
  saturated: 'µs saturated',
  memory: 'KiB/player',
  joins: 'joins/s',
  release: 'release ms',
  p99: 'p99 ms',
  idle: 'idle MB',
  bytes: 'bytes/guess',
  generatorPaced: 'generator µs paced',
  generatorSaturated: 'saturated',
  redisPaced: 'Redis µs paced',
  redisSaturated: 'saturated',
  redisSent: 'commands sent',
  redisRun: 'run',
};

const CPU = [
  ['paced', 'CPU per guess, paced'],
  ['saturated', 'CPU per guess, saturated'],
];

function goalsOf(medians: Record<string, Figures>): Goal[] {
  const of = (server: string, figure: string) => medians[server]?.[figure] ?? Number.NaN;
  const toFramework = (figure: string, better = Math.min) =>
    of('telnet', figure) / better(of('colyseus', figure), of('socket-io', figure));
  const goals: Goal[] = [
    { what: 'CPU per guess, paced: to the better framework', value: toFramework('paced'), most: 1 },
    { what: 'CPU per guess, saturated: to the better framework', value: toFramework('saturated'), most: 1.25 },
    { what: 'Memory per player: to the better framework', value: toFramework('memory'), most: 0.75 },
    { what: 'Joins per second: to the better framework', value: toFramework('joins', Math.max), least: 2 },
    { what: 'Last guess to last question: to the better framework', value: toFramework('release'), most: 0.55 },
    { what: 'CPU per guess, paced: browser to ws', value: of('browser', 'paced') / of('ws', 'paced'), most: 2.5 },
    { what: 'Warm start, ms', value: of('telnet', 'start'), most: 1000 },
  ];
  for (const kind of ['ssh', 'tls']) {
    for (const [figure, what] of CPU) {
      goals.push({ what: `${what}: ${kind} to telnet`, value: of(kind, figure) / of('telnet', figure), most: 2 });
    }
  }
  for (const engine of ['SQLite', 'MariaDB']) {
    for (const [figure, what] of CPU) {
      const value = of(`${engine} 10000`, figure) / of(`${engine} 1000`, figure);
      goals.push({ what: `${what}: 10,000 players to 1,000, ${engine}`, value, most: 1.2 });
    }
    goals.push({ what: `p99 with 10,000 players, ms: ${engine}`, value: of(`${engine} 10000`, 'p99'), most: 100 });
  }
  for (const [name, { nodes, scattered }] of Object.entries(CLUSTERS).slice(1)) {
    for (const [figure, what] of CPU) {
      // In a scattered room the owner's guesses, one in four, are still local.
      const cost = scattered ? (4 * of(name, figure) - of(`${nodes} nodes`, figure)) / 3 : of(name, figure);
      const where = `${scattered ? 'relayed' : 'local'} to lone, ${nodes} of them`;
      goals.push({ what: `${what}: ${where}`, value: cost / of('lone', figure), most: scattered ? 2 : 1.2 });
    }
  }
  return goals.filter(({ value }) => !Number.isNaN(value));
}

export function summarise(samples: Samples) {
  const mapValues = <From, To>(all: Record<string, From>, change: (each: From) => To) =>
    Object.fromEntries(Object.entries(all).map(([key, each]) => [key, change(each)]));
  const medians = mapValues(samples, (figures) => mapValues(figures, median));
  const goals = goalsOf(medians).map((goal) => ({
    ...goal,
    met: goal.value <= (goal.most ?? Number.POSITIVE_INFINITY) && goal.value >= (goal.least ?? 0),
  }));
  const hardware = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return { machine: `${hardware}, Node ${process.version}`, loadAverage: loadavg()[1], medians, goals, samples };
}

const shown = (value: number | undefined) =>
  value === undefined ? '' : value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);

function table(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = (cell: string, column: number) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]));
  return rows.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

export function describe({ machine, loadAverage, medians, goals }: ReturnType<typeof summarise>): string {
  const columns = Object.entries(COLUMNS).filter(([figure]) => Object.values(medians).some((each) => figure in each));
  const figures = Object.entries(medians).map(([server, each]) => [
    server,
    ...columns.map(([figure]) => shown(each[figure])),
  ]);
  const ratios = goals.map(({ what, value, most, least, met }) => [
    what,
    shown(value),
    most ? `≤ ${most}` : `≥ ${least}`,
    met ? 'met' : 'MISSED',
  ]);
  const { exactScored, nearScored, wrongScored } = medians.telnet ?? {};
  const scored = `${shown(exactScored)}% of exact guesses scored, ${shown(nearScored)}% of near and ${shown(wrongScored)}% of wrong.`;
  return [
    `${machine}; load average ${loadAverage.toFixed(1)}`,
    table([['', ...columns.map(([, title]) => title)], ...figures]),
    table([['', 'measured', 'goal', ''], ...ratios]),
    `Every guess had its verdict. ${exactScored ? scored : ''}`,
  ].join('\n\n');
}
