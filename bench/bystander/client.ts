/** A player on a plain socket, who keeps only what they are waiting to read, so that a thousand are cheap. */
import net from 'node:net';
import { chunks } from '../../protocol/groups.ts';

const PATIENCE_MS = 60_000;
/** More than any phrase that is waited for, in case one is cut in two. */
const LONGEST_PHRASE = 300;
const ARRIVING_AT_ONCE = 50;

export class Client {
  static readonly #all = new Set<Client>();
  onText: (text: string) => void = () => {};
  readonly #socket: net.Socket;
  #awaited: ((text: string | null) => void) | null = null;

  constructor(port: number) {
    Client.#all.add(this);
    this.#socket = net.connect({ host: '127.0.0.1', port, noDelay: true }).setEncoding('latin1');
    this.#socket.on('error', () => {}).on('close', () => this.#awaited?.(null));
    this.#socket.on('data', (text: string) => {
      this.onText(text);
      this.#awaited?.(text);
    });
  }

  static async signIn(port: number, name: string): Promise<Client> {
    const client = new Client(port);
    await client.ask(name, /Welcome, /);
    return client;
  }

  static closeAll(): void {
    for (const client of Client.#all) client.#socket.destroy();
    Client.#all.clear();
  }

  get connected(): boolean {
    return !this.#socket.destroyed;
  }

  /** Returns the room's code. */
  async open(game: string): Promise<string> {
    return (await this.ask(`/new ${game}`, /Room ([A-Z]{4,6})\W/))[1];
  }

  type(line: string): void {
    this.#socket.write(`${line}\r\n`);
  }

  ask(line: string, reply: RegExp): Promise<RegExpExecArray> {
    this.type(line);
    return this.see(reply);
  }

  /** In what comes from now on. */
  see(wanted: RegExp): Promise<RegExpExecArray> {
    return new Promise((resolve, reject) => {
      let heard = '';
      const hear = (text: string | null) => {
        heard = heard.slice(-LONGEST_PHRASE) + (text ?? '');
        const found = wanted.exec(heard);
        if (!found && text !== null) return;
        clearTimeout(timer);
        if (this.#awaited === hear) this.#awaited = null;
        if (found) resolve(found);
        else reject(new Error(`A player never saw ${wanted}, after:\n${heard}`));
      };
      const timer = setTimeout(hear, this.connected ? PATIENCE_MS : 0, null).unref();
      this.#awaited = hear;
    });
  }
}

export const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Letters only, and no two that look alike or spell anything. */
export function nameOf(number: number): string {
  return `Fan ${[...String(number)].map((digit) => 'bdhjkpqwxz'[Number(digit)]).join('a')}`;
}

/** Signs them in, a few at a time. `settle` takes each to their place. */
export async function crowd(port: number, size: number, settle?: (client: Client) => Promise<unknown>) {
  const clients: Client[] = [];
  for (const some of chunks(numbers(size), ARRIVING_AT_ONCE)) {
    const arrivals = some.map(async (number) => {
      const client = await Client.signIn(port, nameOf(number));
      await settle?.(client);
      return client;
    });
    clients.push(...(await Promise.all(arrivals)));
  }
  return clients;
}

export async function fullRoom(port: number, game: string, size: number) {
  const owner = await Client.signIn(port, 'Owner');
  const code = await owner.open(game);
  const guests = await crowd(port, size - 1, (guest) => guest.ask(`/join ${code}`, /Rejoin key/));
  return { owner, guests };
}
