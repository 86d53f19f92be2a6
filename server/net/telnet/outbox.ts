/**
 * What a socket has yet to send. Output is gathered until it is flushed, with one write in flight at a time, so
 * the bytes that have not left this process are always known: a handover needs them, and so does the limit.
 */
import type { Socket } from 'node:net';

/** A client that leaves this much unread is disconnected. */
export const MOST_UNREAD_BYTES = 256 * 1024;

export class Outbox {
  readonly #socket: Socket;
  /** Telnet commands are not UTF-8, so they and what came before them are kept as bytes. Most flushes have only text. */
  #bytes: Buffer | null = null;
  #text = '';
  #inFlight: string | Buffer | null = null;

  constructor(socket: Socket) {
    this.#socket = socket;
  }

  get overfull(): boolean {
    const inFlight = this.#inFlight === null ? 0 : this.#socket.writableLength;
    return (this.#bytes?.length ?? 0) + this.#text.length + inFlight > MOST_UNREAD_BYTES;
  }

  add(data: string | Uint8Array): void {
    if (typeof data === 'string') {
      this.#text += data;
      return;
    }
    this.#bytes = Buffer.concat([this.#gathered(), data]);
    this.#text = '';
  }

  flush(): void {
    if (this.#inFlight !== null || (this.#bytes === null && this.#text === '')) return;
    const data = this.#take();
    this.#socket.write(data);
    if (this.#socket.writableLength === 0) return;
    this.#inFlight = data;
    this.#socket.write('', (error) => {
      this.#inFlight = null;
      if (!error) this.flush();
    });
  }

  /** Sends the rest, and closes the socket's sending side. */
  end(): void {
    this.#socket.end(this.#take());
  }

  /** All that the client has not been sent, given how much of the write in flight the kernel has yet to take. */
  unsent(stillQueued: number): Buffer {
    const inFlight = Buffer.from(this.#inFlight ?? '');
    return Buffer.concat([inFlight.subarray(inFlight.length - stillQueued), this.#gathered()]);
  }

  #take(): string | Buffer {
    const data = this.#bytes === null ? this.#text : this.#gathered();
    this.#bytes = null;
    this.#text = '';
    return data;
  }

  #gathered(): Buffer {
    const text = Buffer.from(this.#text);
    return this.#bytes === null ? text : Buffer.concat([this.#bytes, text]);
  }
}
