/**
 * What a server and an edge say to each other. Cipher state cannot be handed to another process, so SSH and TLS end in
 * an edge, which lives for as long as its connections do.
 *
 *   server                                               edge
 *   accepts on a port, and asks the gate; `take`      →  shakes hands with the client
 *                                                     ←  dials `edge.sock`, and sends a `Header`
 *   `ADMITTED`; then telnet or HTTP, in the clear     ↔  relays
 *                                                     ←  `settled`
 *
 * The relayed sockets are handed over like any other. Each serving process starts an edge of its own, so orders and
 * reports stay within one release. The header does not: a draining edge dials whichever server is there by then.
 */
import { z } from 'zod';
import { Encryption } from '../../session/connection.ts';

export const RELAY_SOCKET = 'edge.sock';
export const ADMITTED = '\n';

/** One line of JSON. */
export const Header = Encryption.extend({
  speaks: z.enum(['telnet', 'http']),
  address: z.string(),
  /** Telnet's negotiation for an SSH terminal, in base 64. A player who is known by a key is sent their screen at once. */
  terminal: z.string().optional(),
});
export type Header = z.infer<typeof Header>;

export const services = ['ssh', 'tls', 'https'] as const;
export type Service = (typeof services)[number];

/** As PEM. */
export interface Credentials {
  cert: string;
  key: string;
}

export type Order =
  | { type: 'start'; stateDir: string; ssh: boolean; sshHostKey?: string; credentials: Credentials | null }
  | { type: 'renew'; credentials: Credentials }
  /** With the socket's handle. `early` is what has been read from it already, in base 64. */
  | { type: 'take'; ticket: number; service: Service; address: string; early: string };

export type Report =
  | { type: 'ready'; fingerprint: string | null }
  | { type: 'refused'; reason: string }
  /** The handshake is over, one way or the other. */
  | { type: 'settled'; ticket: number }
  | { type: 'fault'; stack: string };
