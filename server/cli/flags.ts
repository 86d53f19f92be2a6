/** The flags that subcommands share, and the server's own. Each is also an environment variable. */

import os from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { Whereabouts } from '../../db/engines/address.ts';
import { games } from '../import/draft.ts';

export type DatabaseFlags = Whereabouts;
export type StateFlags = Pick<Whereabouts, 'stateDir'>;

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const OFF = /^(off|false|no|0|)$/i;

/** `--web-port` is also `BUZZLINE_WEB_PORT`. */
export function flag(usage: string, description: string): Option {
  const option = new Option(usage, description);
  const variable = `BUZZLINE_${option.name().toUpperCase().replaceAll('-', '_')}`;
  // Commander would take any value of a switch's variable for "on", even `BUZZLINE_DRY_RUN=0`.
  return option.isBoolean() && OFF.test(process.env[variable] ?? 'unset') ? option : option.env(variable);
}

export function stateFlags(): Option[] {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const stateHome =
    XDG_STATE_HOME || (process.platform === 'win32' && LOCALAPPDATA) || path.join(os.homedir(), '.local', 'state');
  return [
    flag('--state-dir <folder>', 'holds the default database, checkpoints and the admin socket')
      .argParser((folder) => path.resolve(folder))
      .default(path.join(stateHome, 'buzzline')),
  ];
}

export function databaseFlags(): Option[] {
  return [
    ...stateFlags(),
    flag(
      '--database <address>',
      'a file, or mysql://user:password@host/name (default: buzzline.db in the state folder)',
    ),
  ];
}

/** What the address in a link is made from. */
export function linkFlags(): [Option, ...Option[]] {
  return [
    flag('--host <address>', 'the interface to listen on (default: all)'),
    flag('--web-port <port>', 'the port for browsers, or off').argParser(portOrOff).default(5080),
    flag('--public-url <url>', 'the link that players are shown (default: this machine)').argParser(webAddress),
  ];
}

export function serveFlags(): Option[] {
  const [host, ...web] = linkFlags();
  return [
    host,
    flag('--port <port>', 'the telnet port').argParser(port).default(5020),
    ...web,
    flag('--ssh-port <port>', 'the port for SSH').argParser(portOrOff).default('off'),
    flag('--public-ssh-port <port>', 'the SSH port that players are shown (default: --ssh-port)').argParser(port),
    flag('--ssh-host-key <file>', 'made if it is missing; nodes share one (default: in the state folder)'),
    flag('--tls-port <port>', 'the port for telnet over TLS').argParser(portOrOff).default('off'),
    flag('--https-port <port>', 'the port for browsers over TLS').argParser(portOrOff).default('off'),
    flag('--tls-cert <file>', 'the certificate and its chain, as PEM; read again when it changes'),
    flag('--tls-key <file>', "the certificate's private key, as PEM"),
    flag('--proxy-protocol [on|off]', "connections begin with a balancer's PROXY header")
      .argParser(onOff)
      .preset('on')
      .default(false),
    flag('--trust-proxy [on|off]', "believe a proxy's X-Forwarded-For").argParser(onOff).preset('on').default(false),
    flag('--authors <who>', 'who may write packs in the browser')
      .choices(['invited', 'anyone', 'off'])
      .default('invited'),
    flag('--metrics-port <port>', 'serves /healthz and /metrics').argParser(portOrOff).default('off'),
    flag('--metrics-host <address>', 'the interface for the metrics port').default('127.0.0.1'),
    ...databaseFlags(),
    flag('--redis <url>', 'join a cluster, by redis://:password@host; it needs a MySQL --database'),
    flag('--keep-days <days>', 'how long results, history and reports are kept').argParser(days).default('forever'),
    flag('--max-connections <count>', 'in all; 0 for no limit').argParser(limit).default(20000),
    flag('--max-per-address <count>', 'connections from one address; 0 for no limit').argParser(limit).default(256),
    flag('--max-lines-per-second <count>', 'from one connection; 0 for no limit').argParser(limit).default(20),
    flag('--log-level <level>', 'how much to log')
      .choices(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'])
      .default('info'),
  ];
}

export function banFlags(): Option[] {
  return [
    ...databaseFlags(),
    flag('--for <time>', 'how long, such as 30m, 12h, 2d or 1w (default: for ever)').argParser(duration),
    flag('--with-address', 'also the address that the name last used'),
    flag('--list', 'show the bans'),
  ];
}

export function importFlags(): Option[] {
  return [
    flag('--pack <name>', "the pack to add or replace (default: the pack's own name, or the file's)"),
    flag('--game <game>', 'what the questions are for, if the file leaves that open').choices(games),
    flag('--columns <names>', "what a table's columns hold, such as category,question,answer").argParser(nameList),
    flag('--encoding <name>', "the text's encoding, in place of the one that is detected"),
    flag('--private', 'keep the pack unlisted, behind a key'),
    flag('--dry-run', 'report, and write nothing'),
    flag('--json', 'report as JSON, one line for each file'),
    ...databaseFlags(),
  ];
}

export function surveyFlags(): Option[] {
  return [
    flag('--pack <name>', 'the pack to make, or to make again').makeOptionMandatory(),
    flag('--min-people <count>', 'how many must have answered a question').argParser(crowd).default(50),
    flag('--private', 'keep the pack unlisted, behind a key'),
    flag('--dry-run', 'print the boards, and write nothing'),
    ...databaseFlags(),
  ];
}

export function exportFlags(): Option[] {
  return [flag('--format <format>', 'how to print it').choices(['json', 'csv']).default('json'), ...databaseFlags()];
}

function nameList(value: string): string[] {
  return value.split(',').map((name) => name.trim() || '-');
}

function port(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65535) return Number(value);
  throw new InvalidArgumentError('give a port number from 0 to 65535');
}

function portOrOff(value: string): number | 'off' {
  return value.toLowerCase() === 'off' ? 'off' : port(value);
}

function limit(value: string): number {
  if (/^\d+$/.test(value)) return Number(value);
  throw new InvalidArgumentError('give a whole number, or 0 for no limit');
}

function crowd(value: string): number {
  if (/^\d{1,9}$/.test(value) && Number(value) >= 2) return Number(value);
  throw new InvalidArgumentError('give a whole number from 2');
}

/** Not 0, which for the limits means none, and here would delete everything. */
function days(value: string): number | 'forever' {
  if (/^(for ?ever|off|)$/i.test(value)) return 'forever';
  if (/^\d{1,6}$/.test(value) && Number(value) > 0) return Number(value);
  throw new InvalidArgumentError('give a whole number of days from 1, or forever');
}

/** In milliseconds. */
function duration(value: string): number {
  const [, amount, unit = ''] = /^(\d{1,5})([a-z])$/.exec(value) ?? [];
  const ms = Number(amount) * (SECONDS_IN[unit] ?? 0) * 1000;
  if (ms > 0) return ms;
  throw new InvalidArgumentError('give a whole number and s, m, h, d or w, such as 30m or 2d');
}

function onOff(value: string): boolean {
  if (/^(on|true|yes|1)$/i.test(value)) return true;
  if (OFF.test(value)) return false;
  throw new InvalidArgumentError('give on or off');
}

function webAddress(value: string): string {
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value).href.replace(/\/+$/, '');
  throw new InvalidArgumentError('give an address such as https://quiz.example.org');
}
