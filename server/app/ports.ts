/** The ports that the flags ask for. The code behind one is loaded only if it is on. */
import type { Server } from 'node:net';
import type { Status } from '../admin/requests.ts';
import type { WebFlags } from '../http/site.ts';
import type { Connections } from '../net/connections.ts';
import type { Edge, EdgeFlags } from '../net/edge/edge.ts';
import type { Listeners } from '../net/listeners.ts';
import { telnetListener } from '../net/telnet/listener.ts';

export interface PortFlags extends WebFlags, EdgeFlags {
  host?: string;
  port: number;
  webPort: number | 'off';
  publicSshPort?: number;
  proxyProtocol: boolean;
  metricsHost: string;
  metricsPort: number | 'off';
}

/** Returns the edge, if any port needs one. */
export async function addPorts(
  listeners: Listeners,
  flags: PortFlags,
  connections: Connections,
  status: () => Status,
): Promise<Edge | null> {
  const balancer = flags.proxyProtocol ? new (await import('../net/balancer.ts')).Balancer(connections) : null;
  const addPort = (name: string, server: Server, port: number) => {
    const portFlag = name === 'telnet' ? '--port' : `--${name}-port`;
    listeners.add(name, balancer?.before(server) ?? server, { host: flags.host, hostFlag: '--host', port, portFlag });
  };
  addPort('telnet', telnetListener(connections), flags.port);

  let web: Server | null = null;
  if (flags.webPort !== 'off' || flags.httpsPort !== 'off') {
    web = await (await import('../http/listener.ts')).webListener(connections, flags);
    if (flags.webPort !== 'off') addPort('web', web, flags.webPort);
  }
  if (flags.metricsPort !== 'off') {
    const { monitoringListener } = await import('../admin/monitoring.ts');
    const where = { host: flags.metricsHost, hostFlag: '--metrics-host', portFlag: '--metrics-port' };
    listeners.add('metrics', monitoringListener(status), { ...where, port: flags.metricsPort });
  }
  if ([flags.sshPort, flags.tlsPort, flags.httpsPort].every((port) => port === 'off')) return null;
  return (await import('../net/edge/edge.ts')).startEdge(flags, { connections, listeners, web, addPort });
}

/** Those that are open, under the names that the log gives them. */
export function portsOf(listeners: Listeners, flags: PortFlags) {
  const [sshPort, tlsPort, httpsPort] = ['ssh', 'tls', 'https'].map((name) => listeners.port(name) ?? undefined);
  return { port: listeners.port('telnet') ?? flags.port, webPort: listeners.port('web'), sshPort, tlsPort, httpsPort };
}
export type Ports = ReturnType<typeof portsOf>;
