/** A node's two connections to Redis: one for scripts and publishing, and one that listens to the node's channel. */
import { once } from 'node:events';
import { Redis, type RedisOptions } from 'ioredis';
import type { RedisAddress } from './address.ts';
import { type Reply, SCRIPTS, type Script } from './scripts.ts';

/** Nothing waits for a connection or is sent again: a node that has lost touch offers all that it has afresh. */
const OPTIONS: RedisOptions = {
  protocol: 2,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  maxRetriesPerRequest: 0,
  commandTimeout: 2500,
  connectTimeout: 2500,
  disconnectTimeout: 100,
  sentinelCommandTimeout: 1000,
  retryStrategy: () => 250,
  sentinelRetryStrategy: () => 250,
  sentinelReconnectStrategy: () => 1000,
};

export class RedisLink {
  readonly description: string;
  onMessage: (message: string) => void = () => {};
  onClose: () => void = () => {};
  onReady: () => void = () => {};
  readonly #options: RedisOptions;
  readonly #commands: Redis;
  readonly #listener: Redis;
  #lastError = 'No answer';

  constructor({ options, description }: RedisAddress) {
    this.description = description;
    this.#options = options;
    this.#commands = new Redis({ ...OPTIONS, ...options });
    this.#listener = new Redis({ ...OPTIONS, ...options });
    for (const [name, { lua }] of Object.entries(SCRIPTS))
      this.#commands.defineCommand(`run ${name}`, { numberOfKeys: 0, lua });
    this.#listener.on('message', (_channel, message) => this.onMessage(message));
    for (const connection of this.#both) {
      connection.on('error', (error) => {
        this.#lastError = this.reasonIn(error);
      });
      connection.on('close', () => this.onClose()).on('ready', () => this.onReady());
    }
  }

  get #both(): Redis[] {
    return [this.#commands, this.#listener];
  }

  /** Throws unless both connections are made in that time. */
  async listen(node: number, patience: number): Promise<void> {
    const signal = AbortSignal.timeout(patience);
    const isReady = (connection: Redis) => connection.status === 'ready' || once(connection, 'ready', { signal });
    await Promise.all(this.#both.map(isReady)).catch(() => Promise.reject(new Error(this.#lastError)));
    await this.#listener.subscribe(this.#channelOf(node));
  }

  async run<Name extends Script>(name: Name, given: (string | number)[]): Promise<Reply<Name>> {
    const reply: unknown = await Reflect.get(this.#commands, `run ${name}`).call(this.#commands, given);
    return SCRIPTS[name].reply.parse(reply) as Reply<Name>;
  }

  publish(node: number, message: string): Promise<unknown> {
    return this.#commands.publish(this.#channelOf(node), message);
  }

  /** The listening connection sends nothing else, so nothing else would show that it has died. */
  ping(): Promise<unknown> {
    return this.#listener.ping();
  }

  /** Drops whatever is on its way. Under Sentinel it also asks again who the master is. */
  reconnect(): void {
    for (const connection of this.#both) if (connection.status === 'ready') connection.disconnect(true);
  }

  close(): void {
    for (const connection of this.#both) connection.disconnect();
  }

  /** An error of ioredis's carries its command, and Redis may quote one, so only this is ever logged. */
  reasonIn(error: unknown): string {
    const { password, sentinelPassword } = this.#options;
    const said = error instanceof Error ? error.message || String(Reflect.get(error, 'code')) : String(error);
    return [password, sentinelPassword].reduce<string>(
      (text, secret) => (secret ? text.replaceAll(secret, '***') : text),
      said,
    );
  }

  /** Channels are shared by all of a server's numbered databases. */
  #channelOf(node: number): string {
    return `buzzline:${this.#options.db}:${node}`;
  }
}
