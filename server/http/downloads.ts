/** What anyone may fetch who has its address: a room's results, and a picture. */
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { OUT_OF_REACH } from '../../db/live/reader.ts';
import { pictureBytes } from '../../db/stores/pictures.ts';
import { pictureHash } from '../../protocol/questions/picture.ts';
import { Refusal } from '../../protocol/refusal.ts';
import { resultViews } from '../../protocol/results.ts';
import { slices } from '../authoring/channel.ts';
import type { Site } from './site.ts';

export const CSV = 'text/csv; charset=utf-8';

/** A whole room asks for a picture at once. One that is deleted can be fetched for this much longer. */
const PICTURES_CACHED = { maxSize: 16 * 2 ** 20, ttl: 60_000, ttlAutopurge: true };

export async function downloads(app: FastifyInstance, { services, visits }: Site): Promise<void> {
  const pictures = new LRUCache<string, Buffer>({
    ...PICTURES_CACHED,
    sizeCalculation: (bytes) => bytes.length,
    fetchMethod: async (hash) => (await services.records.query((db) => pictureBytes(db, hash))) ?? undefined,
    // A crowd of requests must not cut short those that are under way.
    ignoreFetchAbort: true,
  });

  app.setErrorHandler((error, _request, reply) => {
    if (!(error instanceof Refusal)) throw error;
    return reply.code(503).send(error.message);
  });

  app.get<{ Params: { code: string; token: string }; Querystring: { by?: unknown } }>(
    '/results/:code(^[A-Z]{4,6}$)/:token(^[\\w-]{1,64}$)',
    async ({ params: { code, token }, query, socket }, reply) => {
      const view = resultViews.find((each) => each === query.by);
      const openedAt = await services.rooms.openedAt(code, token);
      if (openedAt === null) return reply.code(404).send('That link is not right, or its room has closed.');
      if ((await services.peers.landElsewhere()).includes(false)) throw new Refusal(OUT_OF_REACH);
      const pieces = await services.records.spreadsheet(code, openedAt, view);
      visits.bearWith(socket);
      return asFile(reply, `buzzline-${code}${view ? `-by-${view}` : ''}.csv`)
        .type(CSV)
        .send(Readable.from(pieces, { highWaterMark: 1 }));
    },
  );

  app.get<{ Params: { file: string } }>('/media/:file', async ({ params, socket }, reply) => {
    const hash = pictureHash(`/media/${params.file}`);
    const bytes = hash && (await pictures.fetch(hash));
    if (!bytes) return reply.code(404).send('There is no such picture.');
    visits.bearWith(socket);
    reply.type('image/webp').header('Cache-Control', 'private, max-age=31536000, immutable');
    return sendPieces(reply, [...slices(bytes)]);
  });
}

/** A name in any script is given twice: once in ASCII, for programs that read only that. */
export function asFile(reply: FastifyReply, name: string): FastifyReply {
  const plain = name.replace(/[^\w.-]/gu, '_');
  const exact = plain === name ? '' : `; filename*=UTF-8''${encodeURIComponent(name)}`;
  return reply.header('Content-Disposition', `attachment; filename="${plain}"${exact}`);
}

/** A piece is written once the last has left, so the socket's count shows whether the client is reading. */
export function sendPieces(reply: FastifyReply, pieces: Uint8Array[]): FastifyReply {
  return reply.header('Content-Length', lengthOf(pieces)).send(Readable.from(pieces));
}

export function lengthOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}
