/** All that passing a socket to another process needs of Node's private API, so that a new version of Node can break only this file. */
import { Socket } from 'node:net';

/** libuv's side of a socket or a listener. Sent over IPC, it reads nothing until it is wrapped in a `Socket`. */
export interface Handle {
  fd: number;
  writeQueueSize: number;
  readStop(): void;
}

/** Null once it is closed. */
export function handleOf(owner: object): Handle | null {
  return (owner as { _handle?: Handle | null })._handle ?? null;
}

/** It reads nothing until `resume` is called, so two processes can hold the same connection. */
export function dormantSocket(source: { fd: number } | { handle: unknown }): Socket {
  const options = { allowHalfOpen: true, pauseOnCreate: true, ...source };
  return new Socket(options);
}

/** Leaves all further bytes to the kernel, which `pause` does not. Returns those that were read and not yet used. */
export function stopReading(socket: Socket): Buffer {
  // This read marks the handle as reading, so nothing will start it again.
  const buffered: Buffer | null = socket.read();
  handleOf(socket)?.readStop();
  return buffered ?? Buffer.alloc(0);
}
