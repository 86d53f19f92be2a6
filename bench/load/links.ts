/** How a contestant reaches each kind of server. The frameworks' wire formats are spoken directly: their clients cost more. */
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import { json } from 'node:stream/consumers';
import tls from 'node:tls';
import ssh2 from 'ssh2';
import WebSocket from 'ws';
import { VERSION } from '../../protocol/wire/replies.ts';

const HOST = '127.0.0.1';
/** The first rooms wait while the others are taken to their places, which can outlast the usual 30 seconds. */
const GAME = '/new feud pace=fast seconds=90';

export interface Visit {
  port: number;
  name: string;
  /** The room to join; with none, one is opened. */
  code: string | undefined;
  hear(text: string): void;
  lost(why: string): void;
}

export interface Link {
  /** The room's code, unless that has to be read from what the server says. */
  code?: string;
  send(line: string): void;
}

export type Dial = (visit: Visit) => Link | Promise<Link>;

const plain = ({ port }: Visit) => net.connect({ host: HOST, port, noDelay: true });
const signIn = ({ name, code }: Visit) => `${name}\r\n${code ? `/join ${code}` : GAME}`;

/** With no terminal, so that it is sent the same text as the plain client. */
async function shell(visit: Visit): Promise<Duplex> {
  const client = new ssh2.Client().on('error', (error) => visit.lost(error.message));
  await once(client.connect({ sock: plain(visit), username: 'guest' }), 'ready');
  return new Promise((resolve, reject) =>
    client.shell(false, (error, opened) => (error ? reject(error) : resolve(opened))),
  );
}

function lines(socket: Duplex, { hear, lost }: Visit, first: string): Link {
  socket.on('data', (bytes) => hear(bytes.toString()));
  socket.on('error', (error) => lost(error.message)).on('end', () => lost('closed'));
  socket.write(`${first}\r\n`);
  return { send: (line) => void socket.write(`${line}\r\n`) };
}

function webSocket({ port, lost }: Visit, path: string, hear: (data: Buffer) => void): WebSocket {
  const socket = new WebSocket(`ws://${HOST}:${port}${path}`, { perMessageDeflate: false });
  return socket
    .on('message', hear)
    .on('error', (error) => lost(error.message))
    .on('close', () => lost('closed'));
}

async function frames(visit: Visit, room: string | undefined): Promise<Link> {
  const socket = webSocket(visit, '/ws', (data) => visit.hear(data.toString()));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', version: VERSION, name: visit.name, room }));
  return { send: (text) => socket.send(JSON.stringify({ type: 'line', text })) };
}

function socketIo(visit: Visit): Link {
  const code = visit.code ?? visit.name;
  const socket = webSocket(visit, '/socket.io/?EIO=4&transport=websocket', (data) => {
    const packet = data.toString();
    if (packet.startsWith('42')) visit.hear(JSON.parse(packet.slice(2))[1]);
    else if (packet.startsWith('0')) socket.send(`40${JSON.stringify({ code })}`);
    else if (packet === '2') socket.send('3');
  });
  return { code, send: (line) => socket.send(`42${JSON.stringify(['m', line])}`) };
}

const [JOIN_ROOM, ROOM_DATA] = [10, 13];
const keptAlive = new http.Agent({ keepAlive: true });

/** A seat is reserved over HTTP, and then taken up over a WebSocket. */
async function colyseus(visit: Visit): Promise<Link> {
  const { pack, unpack } = await import('msgpackr');
  const path = visit.code ? `/matchmake/joinById/${visit.code}` : '/matchmake/create/quiz';
  const headers = { 'content-type': 'application/json' };
  const request = http.request({ host: HOST, port: visit.port, path, method: 'POST', headers, agent: keptAlive });
  const [response] = await once(request.end('{}'), 'response');
  const { processId, roomId, sessionId } = (await json(response)) as Record<string, string>;
  const header = Buffer.concat([Buffer.of(ROOM_DATA), pack('m')]);
  const socket = webSocket(visit, `/${processId}/${roomId}?sessionId=${sessionId}`, (data) => {
    if (data[0] === ROOM_DATA) visit.hear(unpack(data.subarray(header.length)));
    else if (data[0] === JOIN_ROOM) socket.send(Buffer.of(JOIN_ROOM));
  });
  return { code: roomId, send: (line) => socket.send(Buffer.concat([header, pack(line)])) };
}

export const DIALS = {
  telnet: (visit) => lines(plain(visit), visit, signIn(visit)),
  ssh: async (visit) => lines(await shell(visit), visit, signIn(visit)),
  tls: (visit) => lines(tls.connect({ socket: plain(visit), rejectUnauthorized: false }), visit, signIn(visit)),
  async browser(visit) {
    const link = await frames(visit, visit.code);
    if (!visit.code) link.send(GAME);
    return link;
  },
  net: (visit) => ({ ...lines(plain(visit), visit, visit.code ?? visit.name), code: visit.code ?? visit.name }),
  ws: async (visit) => ({ ...(await frames(visit, visit.code ?? visit.name)), code: visit.code ?? visit.name }),
  'socket-io': socketIo,
  colyseus,
} satisfies Record<string, Dial>;

export type Kind = keyof typeof DIALS;

/** The setting that has the port, for each way in to Buzzline. Any other kind is a peer. */
export const BUZZLINE_PORTS: Partial<Record<Kind, string>> = {
  telnet: 'BUZZLINE_PORT',
  browser: 'BUZZLINE_WEB_PORT',
  ssh: 'BUZZLINE_SSH_PORT',
  tls: 'BUZZLINE_TLS_PORT',
};
