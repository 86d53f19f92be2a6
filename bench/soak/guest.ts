/** One person at the soak, on telnet or in a browser. Losing a connection that was not given up ends the run. */
import { randomInt } from 'node:crypto';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { VERSION } from '../../protocol/wire/replies.ts';
import { eventually } from '../../test/server/buzzline.ts';

export interface Ports {
  telnet: number;
  web: number;
}

/** Enough for the longest reply that is waited for. */
const REMEMBERED = 40_000;
/** From here up, the server is telling a page to stay away. */
const OWN_CLOSE_CODES = 4000;
const RETRY_MS = 1000;

export class Guest {
  readonly name: string;
  key = '';
  /** How many matches this guest has seen end. */
  endings = 0;
  readonly #nodes: Ports[];
  readonly #inBrowser: boolean;
  #socket: net.Socket | WebSocket | null = null;
  #token: string | undefined;
  #heard = '';
  #quitting = false;
  /** The line whose reply is awaited. A page loses one that it sends during a handover, and the player sends it again. */
  #awaited: string | null = null;

  constructor(name: string, nodes: Ports[], inBrowser: boolean) {
    this.name = name;
    this.#nodes = nodes;
    this.#inBrowser = inBrowser;
  }

  /** Each connection goes to any node, as through a balancer. */
  get #ports(): Ports {
    return this.#nodes[randomInt(this.#nodes.length)];
  }

  /** Signs in, or comes back with the rejoin key. */
  async connect(): Promise<void> {
    this.#heard = '';
    if (this.#inBrowser) this.#openPage();
    else this.#openTelnet();
    const [, refusal] = await this.see(/Welcome, |"type":"place","name":"|(try again in a moment)/);
    if (!refusal) return;
    this.drop();
    await sleep(RETRY_MS);
    await this.connect();
  }

  type(text: string): void {
    const socket = this.#socket;
    if (socket instanceof net.Socket) socket.write(`${text}\r\n`);
    else if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: 'line', text }));
  }

  ask(line: string, reply: RegExp): Promise<RegExpExecArray> {
    this.#heard = '';
    this.#awaited = line;
    this.type(line);
    return this.see(reply).finally(() => {
      this.#awaited = null;
    });
  }

  see(wanted: RegExp): Promise<RegExpExecArray> {
    return eventually(wanted, () => wanted.exec(this.#heard)).catch(() => {
      throw new Error(`${this.name} never saw ${wanted}, after:\n${this.#heard.slice(-800)}`);
    });
  }

  drop(): void {
    const socket = this.#socket;
    this.#socket = null;
    if (socket instanceof net.Socket) socket.destroy();
    else socket?.terminate();
  }

  async quit(): Promise<void> {
    this.#quitting = true;
    await this.ask('/quit', /Goodbye/);
    this.drop();
  }

  #openTelnet(): void {
    const socket = net.connect({ host: '127.0.0.1', port: this.#ports.telnet, noDelay: true }).setEncoding('utf8');
    socket.on('data', (text: string) => this.#hear(text)).on('error', () => {});
    socket.on('close', () => this.#socket === socket && this.#lost());
    this.#socket = socket;
    this.type(this.key || this.name);
  }

  /** A handover closes a page's socket, and the page opens another. */
  #openPage(): void {
    const socket = new WebSocket(`ws://127.0.0.1:${this.#ports.web}/ws`);
    const hello = { type: 'hello', version: VERSION, token: this.#token, key: this.key, name: this.name };
    socket
      .on('error', () => {})
      .on('open', () => {
        socket.send(JSON.stringify(hello));
        if (this.#awaited !== null) this.type(this.#awaited);
      });
    socket.on('message', (frame) => this.#hear(frame.toString()));
    socket.on('close', (code) => {
      if (this.#socket === socket) code < OWN_CLOSE_CODES ? this.#openPage() : this.#lost();
    });
    this.#socket = socket;
  }

  #hear(text: string): void {
    const cut = this.#heard.slice(1 - 'Final scores'.length);
    this.endings += (cut + text).split('Final scores').length - 1;
    // Whoever was out of reach at the end is shown it on coming back.
    if (text.includes('The last match')) this.endings ||= 1;
    this.#heard = (this.#heard + text).slice(-REMEMBERED);
    const awaited = this.#awaited;
    if (awaited !== null && /try again in a moment|went to nobody/.test(text))
      setTimeout(() => this.#awaited === awaited && this.type(awaited), RETRY_MS);
    this.#token = /"token":"([^"]+)"/.exec(text)?.[1] ?? this.#token;
    this.key = /Rejoin key: ([a-z-]+)/.exec(text)?.[1] ?? this.key;
  }

  #lost(): void {
    if (!this.#quitting) throw new Error(`${this.name} was cut off, after:\n${this.#heard.slice(-800)}`);
  }
}
