/** The old process's half of a handover, as `protocol.ts` lays it out. */
import { type ChildProcess, type SendHandle, spawn } from 'node:child_process';
import { Refusal } from '../../../protocol/refusal.ts';
import type { ServerClock } from '../../rooms/clock.ts';
import type { Connections } from '../connections.ts';
import type { Listeners } from '../listeners.ts';
import { TelnetConnection } from '../telnet/connection.ts';
import { handleOf } from './handles.ts';
import { Pipe, PipeFailure } from './pipe.ts';
import {
  HANDOVER_FORMAT,
  type Handed,
  type HandoverState,
  type Manifest,
  PIPE_FD,
  SUCCESSOR_MARK,
  type ToPredecessor,
  type ToSuccessor,
} from './protocol.ts';

/** Play goes on meanwhile, so there is time for a migration. */
const START_PATIENCE_MS = 30_000;
/** Play is frozen meanwhile. Each connection adds a millisecond. */
const FREEZE_PATIENCE_MS = 3000;
/** For a moment when no header is on its way. Someone who stalls must not hold up a deploy. */
const ARRIVALS_PATIENCE_MS = 500;

export interface ServerParts {
  core: Handed;
  clock: ServerClock;
  listeners: Listeners;
  connections: Connections;
}

export interface Succession {
  /** The script to run. A link in its path is followed afresh. */
  entry: string;
  cancelled: AbortSignal;
  /** The last step that may fail. */
  appoint(pid: number): void;
  /** The successor is serving. This must end the process, before its event loop reads what is no longer its own. */
  retire(pid: number, frozenMs: number): never;
}

/** Never resolves. A `Refusal` means that this process is serving as before. */
export async function handOver(server: ServerParts, succession: Succession): Promise<never> {
  succession.cancelled.throwIfAborted();
  const successor = new Successor(server, succession);
  try {
    await successor.says('ready');
    server.core.directory.checkpoints.foldMoves();
    await server.core.directory.checkpoints.sweep();
    const waitUntil = performance.now() + ARRIVALS_PATIENCE_MS;
    const awaitsArrivals = () => server.connections.arriving.size > 0 && performance.now() < waitUntil;
    do {
      successor.sendNewSockets();
      await successor.says('pong');
    } while (successor.lacking().length > 0 || awaitsArrivals());
    return server.clock.standingStill(() => freeze(server, successor, succession));
  } catch (error) {
    successor.kill();
    throw error instanceof PipeFailure ? failed(error.message) : error;
  }
}

function freeze({ core, connections }: ServerParts, successor: Successor, { appoint, retire }: Succession): never {
  const began = performance.now();
  core.directory.turns.finish();
  const pipe = successor.freeze(FREEZE_PATIENCE_MS + connections.open.size);
  connections.drain();
  if (!core.directory.checkpoints.flush())
    throw new Refusal(`The old process carries on. ${core.services.records.disk().problem}`);
  pipe.send('saved');
  pipe.send(handoverState(core, connections, began));
  if (pipe.receive() !== 'ok') throw failed('could not take over');
  appoint(successor.pid);
  pipe.send('go');
  return retire(successor.pid, Math.round(performance.now() - began));
}

export function handoverState(core: Handed, connections: Connections, now: number): HandoverState {
  const terminals = movable(connections).map((connection) => connection.snapshot(now));
  return { format: HANDOVER_FORMAT, lobby: core.snapshot(), connections: terminals };
}

function movable({ open }: Connections): TelnetConnection[] {
  return [...open].filter(
    (connection): connection is TelnetConnection => connection instanceof TelnetConnection && connection.movable,
  );
}

function failed(how: string): Refusal {
  return new Refusal(`The new process ${how}, so the old one carries on: see the server's log.`);
}

class Successor {
  readonly #connections: Connections;
  readonly #child: ChildProcess;
  readonly #given = new Set<TelnetConnection>();
  readonly #failure: Promise<never>;
  #stopWaiting = () => {};

  constructor({ listeners, connections }: ServerParts, { entry, cancelled }: Succession) {
    this.#connections = connections;
    const inherited: number[] = [];
    const inherit = (fd: number) => PIPE_FD + inherited.push(fd);
    const manifest: Manifest = {
      type: 'manifest',
      sockets: this.#inheritable().map(({ connection, fd }) => [connection.number, inherit(fd)]),
      listeners: listeners.descriptors().map(([name, fd]) => [name, inherit(fd)]),
    };
    this.#child = spawn(process.execPath, [...process.execArgv, entry, ...process.argv.slice(2)], {
      stdio: ['ignore', 1, 2, 'ipc', 'pipe', ...inherited],
      env: { ...process.env, [SUCCESSOR_MARK]: '1' },
    });
    this.#failure = new Promise((_, reject) => {
      const cancel = () => reject(new Refusal('The server was stopped during the handover: start it again.'));
      cancelled.addEventListener('abort', cancel);
      const timer = setTimeout(() => reject(failed('was not ready in time')), START_PATIENCE_MS);
      this.#stopWaiting = () => {
        clearTimeout(timer);
        cancelled.removeEventListener('abort', cancel);
      };
      this.#child.on('error', (error) => reject(failed(`could not be started (${error.message})`)));
      this.#child.on('exit', (code, signal) => reject(failed(`stopped with ${signal ?? `exit code ${code}`}`)));
    });
    this.#send(manifest);
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  says(word: ToPredecessor): Promise<void> {
    const heard = new Promise<void>((resolve, reject) => {
      this.#child.once('message', (said) => (said === word ? resolve() : reject(failed('spoke out of turn'))));
    });
    return Promise.race([heard, this.#failure]);
  }

  lacking(): TelnetConnection[] {
    return movable(this.#connections).filter((connection) => !this.#given.has(connection));
  }

  /** Messages wait behind a handle until it is acknowledged, so the answer to the ping says that all have arrived. */
  sendNewSockets(): void {
    for (const connection of this.lacking()) {
      this.#given.add(connection);
      this.#send({ type: 'socket', socket: connection.number }, handleOf(connection.socket));
    }
    this.#send({ type: 'ping' });
  }

  freeze(patience: number): Pipe {
    const fd = handleOf(this.#child.stdio[PIPE_FD] ?? {})?.fd;
    if (fd === undefined) throw failed('stopped');
    this.#send({ type: 'freeze' });
    return new Pipe(fd, patience);
  }

  kill(): void {
    this.#stopWaiting();
    this.#child.kill('SIGKILL');
    this.#child.stdio?.[PIPE_FD]?.destroy();
  }

  /** In this order each descriptor only moves down in the child, which then needs no spare ones to shuffle them. */
  #inheritable(): { connection: TelnetConnection; fd: number }[] {
    const sockets = movable(this.#connections)
      .map((connection) => ({ connection, fd: handleOf(connection.socket)?.fd ?? -1 }))
      .filter(({ fd }) => fd > PIPE_FD)
      .sort((a, b) => a.fd - b.fd);
    for (const { connection } of sockets) this.#given.add(connection);
    return sockets;
  }

  /** A socket may close while its handle waits, and a successor that has gone is reported by its exit. */
  #send(message: ToSuccessor, handle?: unknown): void {
    if (this.#child.connected) this.#child.send(message, handle as SendHandle, () => {});
  }
}
