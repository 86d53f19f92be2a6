/** The server's side of the encrypted ports, put together. It is loaded only if one of them is on. */
import type { Server } from 'node:net';
import { Refusal } from '../../../protocol/refusal.ts';
import type { Connections } from '../connections.ts';
import type { Listeners } from '../listeners.ts';
import { Certificate, type CertificateFiles } from './certificate.ts';
import { edgePort } from './ports.ts';
import { type Service, services } from './protocol.ts';
import { listenForEdges, relayListener, removeRelaySocket } from './relayed.ts';
import { Supervisor } from './supervisor.ts';

export interface EdgeFlags extends Record<`${Service}Port`, number | 'off'>, Partial<CertificateFiles> {
  stateDir: string;
  sshHostKey?: string;
}

export interface EdgeParts {
  connections: Connections;
  listeners: Listeners;
  web: Server | null;
  addPort(name: Service, server: Server, port: number): void;
}

export interface Edge {
  /** Of the SSH host key. */
  fingerprint: string | null;
  /** The host that the certificate names. */
  host: string | null;
  stop(): void;
}

/** Resolves once an edge is ready, so a release whose edge cannot start fails its handover. */
export async function startEdge(flags: EdgeFlags, { connections, listeners, web, addPort }: EdgeParts): Promise<Edge> {
  const { log } = connections.services;
  const { stateDir, sshHostKey } = flags;
  const needsTls = flags.tlsPort !== 'off' || flags.httpsPort !== 'off';
  const certificate = needsTls ? await Certificate.open(filesIn(flags), log) : null;
  const credentials = certificate?.credentials ?? null;
  const supervisor = new Supervisor({ stateDir, ssh: flags.sshPort !== 'off', sshHostKey, credentials }, log);
  const fingerprint = await supervisor.start();
  void certificate?.watch((renewed) => supervisor.renew(renewed));

  const relayed = relayListener(connections, web);
  listeners.add('edge', relayed, () => listenForEdges(relayed, stateDir));
  for (const service of services) {
    const port = flags[`${service}Port`];
    if (port !== 'off') addPort(service, edgePort(service, supervisor, connections), port);
  }
  const stop = () => {
    supervisor.stop();
    removeRelaySocket(stateDir);
  };
  return { fingerprint, host: certificate?.host ?? null, stop };
}

function filesIn({ tlsCert, tlsKey, tlsPort }: EdgeFlags): CertificateFiles {
  if (tlsCert && tlsKey) return { tlsCert, tlsKey };
  const flag = tlsPort === 'off' ? '--https-port' : '--tls-port';
  throw new Refusal(`${flag} needs a certificate: give its two PEM files with --tls-cert and --tls-key.`);
}
