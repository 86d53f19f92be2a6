/** The web port: Fastify, behind the gate. */
import { createServer, IncomingMessage, type RequestListener, type Server, ServerResponse } from 'node:http';
import Fastify, { type FastifyReply, type FastifyRequest } from 'fastify';
import type { Connections } from '../net/connections.ts';
import { api } from './api/api.ts';
import { downloads } from './downloads.ts';
import { pages } from './pages.ts';
import type { Site, WebFlags } from './site.ts';
import { addressOf } from './visitor.ts';
import { Visits } from './visits.ts';
import { webSocket } from './websocket.ts';

/** A results link is a secret, so no address is passed on. */
const ALWAYS = new Map([
  ['Connection', 'close'],
  ['Cache-Control', 'no-store'],
  ['Content-Security-Policy', "default-src 'none'; frame-ancestors 'none'"],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
]);

/** zod checks what comes in. Given this, Fastify does not load its own schema compilers, which slow every start. */
function noSchemas(): never {
  throw new Error('A route has a Fastify schema. Check its input with zod.');
}

/** It is yet to listen. */
export async function webListener(connections: Connections, flags: WebFlags): Promise<Server> {
  const { gate, services } = connections;
  const visits = new Visits(gate, flags.trustProxy);
  const site: Site = { connections, services, visits, flags };
  const app = Fastify({
    serverFactory: (route) => guardedServer(visits, route),
    // A proxy adds what it saw to the end of the list. All before that came from the client.
    trustProxy: flags.trustProxy && ((_address, hop) => hop === 0),
    routerOptions: { caseSensitive: false, maxParamLength: 1000 },
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
    frameworkErrors: (_error, request, reply) => nothingHere(request, reply),
  });

  app.addHook('onRequest', async (request, reply) => {
    if (request.raw instanceof Request && request.raw.upgrade) return webSocket(site, request, reply);
    const address = addressOf(request);
    return address !== null && visits.admit(request.socket, address) ? undefined : reply.hijack();
  });
  // Only the API reads a body.
  app.removeAllContentTypeParsers();
  app.setNotFoundHandler(nothingHere);
  app.setErrorHandler((err, _request, reply) => {
    if (reply.request.is404) return nothingHere(reply.request, reply);
    services.log.error({ err }, 'fault in a web request');
    return reply.code(500).send('Something went wrong here. Please try again.');
  });
  await app
    .register(pages, site)
    .register(downloads, site)
    .register(api, { ...site, prefix: '/api' })
    .ready();
  return app.server;
}

/** Node reads no body after an offer to upgrade, such as `curl --http2` makes. So it is told only of a WebSocket's. */
class Request extends IncomingMessage {
  declare offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

function guardedServer(visits: Visits, route: RequestListener): Server {
  const answer = (request: IncomingMessage, response: ServerResponse) => route(request, response.setHeaders(ALWAYS));
  // The visits keep the time.
  return createServer({ noDelay: true, requestTimeout: 0, IncomingMessage: Request })
    .on('connection', (socket) => visits.accept(socket))
    .on('request', (request, response) => visits.isFirst(request.socket) && answer(request, response))
    .on('upgrade', (request, _socket, head) => {
      // An error is always followed by `close`.
      const socket = request.socket.on('error', () => {});
      if (!visits.isFirst(socket)) return;
      socket.unshift(head);
      // Node has let go of the socket, and a refusal needs a response.
      const response = new ServerResponse(request).on('finish', () => socket.destroySoon());
      response.assignSocket(socket);
      answer(request, response);
    });
}

function nothingHere({ method, url }: FastifyRequest, reply: FastifyReply): FastifyReply {
  if (url.startsWith('/api/')) return reply.code(404).send({ error: 'There is no such route.' });
  if (method !== 'GET' && method !== 'HEAD') {
    return reply.code(405).header('Allow', 'GET, HEAD').send('Only GET and HEAD work here.');
  }
  return reply.code(404).send("There is nothing here. A room's link ends in /r/ and its code.");
}
