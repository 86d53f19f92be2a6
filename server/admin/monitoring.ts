/** `/healthz` and Prometheus's `/metrics`. This file is loaded only if there is a port for them. */
import { createServer, type Server, type ServerResponse } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Status } from './requests.ts';

type Metric = [name: string, help: string, read: (status: Status) => number];

/** As Prometheus has it, a name that ends in `_total` is a counter. */
const METRICS: Metric[] = [
  ['buzzline_connections', 'Open connections, telnet and browser.', (status) => status.connections],
  ['buzzline_players', 'Players who have given a name.', (status) => status.players],
  ['buzzline_rooms', 'Open rooms.', (status) => status.rooms],
  ['buzzline_matches', 'Matches in progress.', (status) => status.matches],
  ['buzzline_faults_total', 'Errors logged.', (status) => status.faults],
  ['buzzline_database_up', '1 if the database answers and takes writes.', ({ database }) => Number(database.up)],
  ['buzzline_writes_queued', 'Writes that the database has yet to acknowledge.', ({ database }) => database.queued],
  ['buzzline_writes_dropped_total', 'Writes that were given up.', ({ database }) => database.dropped],
  ['buzzline_disk_ok', "1 if the state folder's disk takes writes.", ({ disk }) => Number(disk.problem === null)],
  ['buzzline_writes_unsaved', 'Writes that a failing disk has left in memory alone.', ({ disk }) => disk.unsaved],
];

const CLUSTER_METRICS: Metric[] = [
  ['buzzline_redis_up', '1 if this node is in touch with Redis.', ({ cluster }) => Number(cluster?.problem === null)],
  ['buzzline_nodes', 'Living nodes, as this one last saw them.', ({ cluster }) => cluster?.nodes.length ?? 0],
  ['buzzline_draining', '1 if this node sends its rooms to the others.', ({ cluster }) => Number(cluster?.draining)],
];

/** It is yet to listen. */
export function monitoringListener(status: () => Status): Server {
  const registry = registryOf(status);
  return createServer(async (request, response) => {
    const [route] = (request.url ?? '').split('?');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      send(response.setHeader('allow', 'GET, HEAD'), 405, 'text/plain', 'Use GET.\n');
    } else if (route === '/healthz') {
      const now = health(status());
      send(response, now.status === 'draining' ? 503 : 200, 'application/json', `${JSON.stringify(now)}\n`);
    } else if (route === '/metrics') {
      await registry.metrics().then(
        (metrics) => send(response, 200, registry.contentType, metrics),
        () => send(response, 500, 'text/plain', 'The metrics could not be read.\n'),
      );
    } else {
      send(response, 404, 'text/plain', 'Try /healthz or /metrics.\n');
    }
  });
}

/**
 * `degraded` is still a 200: play goes on, a restart would not bring a database back, and on a full disk it would lose
 * results. Only a node that is draining asks a balancer to send it nobody.
 */
function health({ commit, database, disk, cluster }: Status) {
  const isWell = database.up && disk.problem === null && !cluster?.problem;
  return {
    status: cluster?.draining ? 'draining' : isWell ? 'ok' : 'degraded',
    commit,
    database: database.up ? 'up' : 'down',
    disk: disk.problem === null ? 'ok' : 'failing',
    ...(cluster && { redis: cluster.problem === null ? 'up' : 'down' }),
  };
}

function registryOf(status: () => Status): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const build = new Gauge({ name: 'buzzline_build_info', help: 'The release.', labelNames: ['commit'], registers });
  build.set({ commit: status().commit }, 1);
  for (const [name, help, read] of [...METRICS, ...(status().cluster ? CLUSTER_METRICS : [])]) {
    const collect = () => {
      metric.reset();
      metric.inc(read(status()));
    };
    const metric: Counter | Gauge = new (name.endsWith('_total') ? Counter : Gauge)({ name, help, registers, collect });
  }
  if (status().cluster) registry.registerMetric(nodeGauge(status));
  return registry;
}

function nodeGauge(status: () => Status): Gauge {
  return new Gauge({
    name: 'buzzline_node_info',
    help: 'Each living node, and its release.',
    labelNames: ['node', 'commit'],
    registers: [],
    collect() {
      this.reset();
      for (const { name, commit } of status().cluster?.nodes ?? []) this.set({ node: name, commit }, 1);
    },
  });
}

function send(response: ServerResponse, code: number, type: string, body: string): void {
  response.writeHead(code, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
}
