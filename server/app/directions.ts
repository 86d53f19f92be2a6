/** How to reach this server, as `serve` prints it. */
import { isIPv6 } from 'node:net';
import os from 'node:os';
import { renderUnicodeCompact } from 'uqr';
import type { Edge } from '../net/edge/edge.ts';
import type { Ports } from './ports.ts';

const ALL_INTERFACES = [undefined, '', '0.0.0.0', '::'];

/** The address that others on the network would use. */
export function reachableHost(host: string | undefined): string {
  if (host !== undefined && !ALL_INTERFACES.includes(host)) return host;
  try {
    const addresses = Object.values(os.networkInterfaces()).flat();
    return addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address ?? os.hostname();
  } catch {
    // Under the systemd unit's restrictions the interfaces cannot be read.
    return os.hostname();
  }
}

/** The link that players are shown; null without a web port. */
export function publicUrlFor(given: string | undefined, host: string, webPort: number | null): string | null {
  return webPort === null ? null : (given ?? `http://${hostAndPort(host, webPort)}`.replace(/:80$/, ''));
}

/** What to type or open for each port; null for one that is off. */
export interface WaysIn {
  plain: string[];
  ssh: string | null;
  hostKey: string | null;
  tls: string | null;
  link: string | null;
}

/** A client checks a certificate or a host key against the name that it was given, so those lines use the public one. */
export function waysIn(
  flags: { host?: string; publicUrl?: string; publicSshPort?: number },
  ports: Ports,
  edge: Edge | null,
): WaysIn {
  const { port, webPort, tlsPort, httpsPort } = ports;
  const sshPort = ports.sshPort && (flags.publicSshPort || ports.sshPort);
  const host = reachableHost(flags.host);
  const named = flags.publicUrl ? new URL(flags.publicUrl).hostname.replace(/^\[|\]$/g, '') : (edge?.host ?? host);
  const secureLink = httpsPort && (flags.publicUrl ?? `https://${hostAndPort(named, httpsPort)}`.replace(/:443$/, ''));
  return {
    plain: [`telnet ${host} ${port}`, `nc ${host} ${port}`],
    ssh: sshPort ? `ssh ${sshPort === 22 ? '' : `-p ${sshPort} `}${named}` : null,
    hostKey: edge?.fingerprint ?? null,
    tls: tlsPort ? `openssl s_client -quiet -verify_return_error -connect ${hostAndPort(named, tlsPort)}` : null,
    link: secureLink || publicUrlFor(flags.publicUrl, host, webPort),
  };
}

export function directions({ plain, ssh, hostKey, tls, link }: WaysIn, database: string): string {
  const lines = [ssh, ...plain, tls].filter((line) => line !== null);
  return [
    '',
    `Buzzline is ready. To play, type ${lines.length > 2 ? 'one' : 'either'} of these in a terminal:`,
    '',
    ...lines.map((line) => `  ${line}`),
    '',
    ...(hostKey === null ? [] : [`The SSH host key's fingerprint is ${hostKey}`, '']),
    ...(link === null ? [] : [`Or open ${link} in a browser, or scan this:`, '', qrCode(link), '']),
    `Questions and results: ${database}`,
    '',
  ].join('\n');
}

function hostAndPort(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** The blocks are the code's light squares, so on a terminal the colours are set: a light theme would invert it. */
function qrCode(link: string): string {
  const coloured = process.stdout.isTTY && process.stdout.hasColors();
  const rows = renderUnicodeCompact(link, { border: 2 }).split('\n');
  return rows.map((row) => (coloured ? `  \x1b[97;40m${row}\x1b[0m` : `  ${row}`)).join('\n');
}
