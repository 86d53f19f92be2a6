/** The three ways in which a serving process ends: it is stopped, it hands over, or it meets an error that nothing caught. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { Refusal } from '../../protocol/refusal.ts';
import { removePidFile, writePidFile } from '../admin/pid-file.ts';
import type { Reloaded } from '../admin/requests.ts';
import type { AdminSocket } from '../admin/socket.ts';
import { Systemd } from '../admin/systemd.ts';
import type { Edge } from '../net/edge/edge.ts';
import { handOver, type ServerParts } from '../net/handover/give.ts';
import type { SessionServices } from '../session/session.ts';
import type { Core } from './core.ts';
import { entryPoint } from './entry-point.ts';

/** For goodbyes to leave the machine. */
const LAST_WORDS_MS = 100;
/** A database that does not answer is not waited for: what it lacks is in the local file. */
const STOP_WITHIN_MS = 1300;

/** There a hang-up means that the window has closed, and a successor would be out of reach of Ctrl-C. */
const ON_A_TERMINAL = isatty(0) || isatty(1);

export interface Serving extends ServerParts {
  core: Core;
  stateDir: string;
  admin: AdminSocket;
  edge: Edge | null;
}

type Running = Serving & Pick<SessionServices, 'log' | 'records' | 'registry'> & { systemd: Systemd };

/** Until `serve` is called there is nothing to save, so a signal to stop is obeyed at once. */
export class Lifecycle {
  readonly #entry = entryPoint();
  readonly #stopped = new AbortController();
  #serving: Running | null = null;
  #handingOver = false;

  constructor() {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => this.#stop(signal, 0));
    process.on('SIGHUP', () => (ON_A_TERMINAL ? this.#stop('SIGHUP', 0) : this.reload().catch(() => {})));
  }

  serve(serving: Serving): void {
    const { log, records, registry } = serving.core.services;
    const systemd = new Systemd(log);
    this.#serving = { ...serving, log, records, registry, systemd };
    process.on('uncaughtException', (error) => {
      log.fatal({ err: error }, 'uncaught error');
      void this.#stop('error', 1);
    });
    systemd.serving();
  }

  /** If it works, `report` is the last thing that this process does. If not, the log has the reason. */
  async reload(report: (reloaded: Reloaded) => void = () => {}): Promise<void> {
    if (!this.#serving) throw new Refusal('The server is still starting: try again in a moment.');
    const { log, systemd, stateDir } = this.#serving;
    const obstacle = this.#obstacle(this.#serving);
    if (obstacle !== null) {
      log.warn({ reason: obstacle }, 'handover refused');
      throw new Refusal(obstacle);
    }
    this.#handingOver = true;
    log.info({ entry: this.#entry }, 'handing over');
    try {
      if (!(await systemd.reloading())) throw new Refusal('systemd cannot be notified: restart the service instead.');
      await handOver(this.#serving, {
        entry: this.#entry,
        cancelled: this.#stopped.signal,
        appoint: (pid) => writePidFile(stateDir, pid),
        retire(pid, frozenMs) {
          try {
            systemd.succeededBy(pid);
            log.info({ successor: pid, frozenMs }, 'handed over');
            report({ pid, frozenMs });
          } finally {
            process.exit(0);
          }
        },
      });
    } catch (error) {
      // A warning, since it is the successor's fault: the updater would take an error for one of this release's.
      log.warn(error instanceof Refusal ? { reason: error.message } : { err: error }, 'handover failed');
      await this.#carryOn(this.#serving);
      throw error instanceof Refusal ? error : new Refusal('The handover failed, and play goes on: see the log.');
    } finally {
      this.#handingOver = false;
    }
  }

  #obstacle({ records }: Running): string | null {
    if (process.platform === 'win32')
      return 'Windows cannot hand connections over: stop the server, and start it again.';
    if (ON_A_TERMINAL) return 'A server on a terminal cannot be reloaded: stop it with Ctrl-C, and start it again.';
    if (process.pid === 1) return 'A container ends with its first process, so this one cannot hand over: restart it.';
    if (this.#stopped.signal.aborted) return 'The server is stopping: start it again instead.';
    const { problem } = records.disk();
    if (problem !== null) return `A handover goes by way of the disk. ${problem}`;
    return this.#handingOver ? 'A handover is under way: try again when it is done.' : null;
  }

  async #carryOn({ registry, systemd, stateDir }: Running): Promise<void> {
    if (this.#stopped.signal.aborted) return;
    const notified = systemd.reloadFailed();
    // Server time stood still for any freeze, but the countdowns on the players' screens did not.
    for (const session of registry.players()) if (session.state.room !== null) session.askRoom({ type: 'prompt' });
    await notified;
    writePidFile(stateDir, process.pid);
  }

  async #stop(reason: string, exitCode: number): Promise<void> {
    if (this.#stopped.signal.aborted) return;
    this.#stopped.abort();
    if (!this.#serving) process.exit(exitCode);
    const { core, log, records, systemd, listeners, connections, admin, edge, stateDir } = this.#serving;
    const timeUp = sleep(STOP_WITHIN_MS);
    let whole = false;
    try {
      log.info({ reason }, 'stopping');
      const roomsSaved = core.halt();
      const left = core.cluster?.leave();
      listeners.closePorts();
      edge?.stop();
      connections.close();
      await Promise.race([Promise.all([left, records.close(), systemd.stopping(), sleep(LAST_WORDS_MS)]), timeUp]);
      const { problem, unsaved, unsavedResults } = records.disk();
      whole = roomsSaved && unsaved === 0;
      if (!whole) {
        const lost = { reason: problem, roomsSaved, writesLost: unsaved, resultsLost: unsavedResults };
        log.error(lost, 'stopped without saving everything');
      }
      removePidFile(stateDir);
      // Last of all, since the next server may start as soon as this is gone.
      admin.release();
    } catch (error) {
      log.error({ err: error }, 'fault while stopping');
    }
    process.exit(whole ? exitCode : 1);
  }
}
