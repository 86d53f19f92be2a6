import { z } from 'zod';
import type { Message } from '../../protocol/wire/messages.ts';

/** What an encrypted connection's handshake told: over SSH, the user name and the fingerprint of a key that was proved. */
export const Encryption = z.object({ user: z.string().optional(), key: z.string().optional() });
export type Encryption = z.infer<typeof Encryption>;

/** A session's way to its player. It declares what it can do, and nothing asks which kind it is. */
export interface Connection {
  /** It shows buttons, and what is looked up apart from the game. */
  readonly hasButtons: boolean;
  /** If it is lost it comes back by itself, with a token, so its session outlives it. */
  readonly reconnects: boolean;
  /** What limits and bans count by: an IPv4 address, or an IPv6 /64. */
  readonly address: string;
  /** Without it, anyone on the way can read what is typed. */
  readonly encryption: Encryption | undefined;
  send(message: Message): void;
  /** Sends what is waiting, then hangs up. `replaced`: its session goes on with another connection. */
  close(why?: 'replaced'): void;
  /** Starts or stops measuring round trips. */
  measure(on: boolean): void;
  /** The lowest recent round trip in milliseconds; 0 if there is none. */
  roundTrip(): number;
  /** Whether a secret prompt really hides what is typed. */
  hidesSecrets(): boolean;
  /** Runs `/set`, and returns what to tell the player. With no key it lists the settings. */
  set(key: string, value: string): Message[];
}
