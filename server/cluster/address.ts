/** `--redis`, as ioredis wants it. No message here quotes the address, since it may hold a password. */
import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { Refusal } from '../../protocol/refusal.ts';

export interface RedisAddress {
  options: RedisOptions;
  /** With no password. */
  description: string;
}

const ADDRESS = /^(redis(s?)(\+sentinel)?):\/\/(?:([^:]*):(.*)@)?([^@/?#]+)([^@?#]*)(?:\?sentinelPassword=([^&#]+))?$/i;
const FORMS = 'redis://:PASSWORD@HOST:6379/0, rediss://… or redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/MASTER';

export function parseRedisAddress(typed: string): RedisAddress {
  const [, scheme, secure, sentinel, user, password, hosts = '', path = '', sentinelPassword] =
    ADDRESS.exec(typed.trim()) ?? [];
  const servers = hosts.split(',').map((each) => serverAt(each, sentinel ? 26379 : 6379));
  const [, name, db = '0'] = (sentinel ? /^\/([^/]+)(?:\/(\d+))?\/?$/ : /^()(?:\/(\d+))?\/?$/).exec(path) ?? [];
  const [first] = servers;
  if (!scheme || !first || name === undefined || (!sentinel && servers.length > 1)) throw malformed();

  const login = { username: decoded(user), password: decoded(password), db: Number(db) };
  const where = sentinel
    ? { sentinels: servers, name, sentinelPassword: decoded(sentinelPassword), failoverDetector: true }
    : first;
  const tls = sentinel
    ? { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }
    : { tls: isIP(first.host) ? {} : { servername: first.host } };
  return {
    options: { ...login, ...where, ...(secure && tls) },
    description: `${scheme.toLowerCase()}://${hosts}${path}`,
  };
}

function serverAt(typed: string, usualPort: number): { host: string; port: number } {
  if (typed === '' || !URL.canParse(`redis://${typed}`)) throw malformed();
  const { hostname, port } = new URL(`redis://${typed}`);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || usualPort) };
}

function decoded(part: string | undefined): string | undefined {
  try {
    return part ? decodeURIComponent(part) : undefined;
  } catch {
    throw new Refusal('A password in --redis has a bare % in it: write that as %25.');
  }
}

function malformed(): Refusal {
  return new Refusal(`--redis is not an address that Buzzline can read: give ${FORMS}`);
}
