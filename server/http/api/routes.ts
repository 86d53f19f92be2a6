/** The routes that need a token. Each reads its address and headers, and leaves all the rest to a worker. */
import path from 'node:path';
import type { FastifyInstance, FastifyReply, FastifyRequest, HTTPMethods } from 'fastify';
import { z } from 'zod';
import type { Author } from '../../../db/authoring/authors.ts';
import type { Conditions } from '../../../db/authoring/versions.ts';
import { Declined } from '../../../protocol/declined.ts';
import { firstFault, PackName } from '../../../protocol/questions/pack.ts';
import { authoringLimits, ImportQuery, SAVE_HEADER } from '../../../protocol/wire/authoring.ts';
import type { jobs as fileJobs } from '../../authoring/file-jobs.ts';
import type { Asker, jobs as packJobs } from '../../authoring/pack-jobs.ts';
import { type Finished, Worker } from '../../authoring/worker.ts';
import { asFile, CSV, lengthOf, sendPieces } from '../downloads.ts';
import type { Site } from '../site.ts';
import type { Shares } from './shares.ts';

interface Parts {
  site: Site;
  shares: Shares;
  identify(request: FastifyRequest): Promise<Author>;
}

interface Call {
  request: FastifyRequest;
  reply: FastifyReply;
  asker: Asker;
  /** The author's id. */
  owner: string;
  bytes: Uint8Array[];
}

const CAPS = { jobMs: 60_000, megabytes: 768 };
/** For the result of a match that has only just ended. */
const LANDING_MS = 2000;
const NO_BODY = 1024;

const Named = z.object({ name: PackName });
const OfMatch = Named.extend({ id: z.string().max(64) });
const Download = z.object({ format: z.enum(['json', 'csv'], 'must be json or csv').optional() });
const SaveHeaders = z.object({
  'if-match': z.string().optional(),
  'if-none-match': z.literal('*', 'must be *').optional(),
  [SAVE_HEADER]: z
    .string()
    .regex(/^[\w-]{1,40}\.\d{1,15}$/, 'must be TAB.N')
    .optional(),
});

export async function authorRoutes(app: FastifyInstance, { site, shares, identify }: Parts): Promise<void> {
  const { flags, services, visits } = site;
  const { log, records, peers } = services;
  const { fileBytes, pictureBytes, trialBytes } = authoringLimits;
  const scratch = path.join(flags.stateDir, 'worker-scratch');
  // Two, so that nobody's typing waits behind another's upload.
  const files = new Worker<typeof fileJobs>({ ...CAPS, jobs: 'file-jobs', log, idleMs: 30_000, humble: true, scratch });
  const packs = new Worker<typeof packJobs>({ ...CAPS, jobs: 'pack-jobs', log, idleMs: 120_000 });
  const database = { database: flags.database, stateDir: flags.stateDir };

  function route(method: HTTPMethods, url: string, bodyLimit: number, answer: (call: Call) => Promise<Finished>) {
    // Before any of the body is read.
    async function onRequest(request: FastifyRequest): Promise<void> {
      const { id } = await identify(request);
      const { 'content-length': length, 'transfer-encoding': inChunks } = request.headers;
      shares.spend('request', id);
      if (url === '/import' || url === '/media') shares.spend('upload', id);
      shares.hold(request.socket, id, inChunks ? bodyLimit : Math.min(Number(length ?? 0), bodyLimit));
      visits.bearWith(request.socket);
    }
    async function handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
      visits.stopClock(request.socket);
      // Again, since a link can be withdrawn in the course of a slow upload.
      const author = await identify(request);
      const bytes = Array.isArray(request.body) ? request.body : [];
      reply.type('application/json; charset=utf-8');
      const { body } = await answer({ request, reply, asker: { database, author }, owner: author.id, bytes });
      request.body = undefined;
      shares.hold(request.socket, author.id, lengthOf(body));
      visits.bearWith(request.socket);
      return body.length === 0 ? reply.code(204).send() : sendPieces(reply, body);
    }
    app.route({ method, url, bodyLimit, onRequest, handler });
  }

  const named = ({ request, asker }: Call) => ({ ...asker, ...checked(Named, request.params) });
  const saving = (call: Call) => ({ ...named(call), ...conditionsIn(call.request) });

  route('GET', '/me', NO_BODY, ({ owner, asker }) => packs.run(owner, 'me', asker));
  route('GET', '/packs', NO_BODY, ({ owner, asker }) => packs.run(owner, 'list', asker));
  route('GET', '/packs/:name', NO_BODY, async (call) => {
    const [asked, { format }] = [named(call), checked(Download, call.request.query)];
    const read = tagged(call, await packs.run(call.owner, 'read', { ...asked, format }));
    if (format) asFile(call.reply, `${asked.name}.${format}`);
    if (format === 'csv') call.reply.type(CSV);
    return read;
  });
  route('PUT', '/packs/:name', fileBytes, async (call) =>
    tagged(call, await packs.run(call.owner, 'save', saving(call), call.bytes)),
  );
  route('DELETE', '/packs/:name', NO_BODY, (call) => packs.run(call.owner, 'remove', saving(call)));
  route('GET', '/packs/:name/draft', NO_BODY, async (call) =>
    tagged(call, await packs.run(call.owner, 'work', named(call))),
  );
  route('PUT', '/packs/:name/draft', fileBytes, async (call) =>
    tagged(call, await packs.run(call.owner, 'saveDraft', saving(call), call.bytes)),
  );
  route('PUT', '/packs/:name/work', fileBytes, async (call) =>
    tagged(call, await packs.run(call.owner, 'saveWork', saving(call), call.bytes)),
  );
  for (const job of ['refused', 'results'] as const) {
    route('GET', `/packs/:name/${job}`, NO_BODY, async (call) => {
      await Promise.all([records.landsWithin(LANDING_MS), peers.landElsewhere()]);
      return packs.run(call.owner, job, named(call));
    });
  }
  route('GET', '/packs/:name/results/:id', NO_BODY, async ({ owner, asker, request, reply }) => {
    const result = await packs.run(owner, 'result', { ...asker, ...checked(OfMatch, request.params) });
    asFile(reply, `buzzline-${result.output.room}.csv`).type(CSV);
    return result;
  });
  route('POST', '/judge', trialBytes, ({ owner, bytes }) => packs.run(owner, 'judge', null, bytes));
  route('POST', '/preview', trialBytes, ({ owner, bytes }) => packs.run(owner, 'preview', null, bytes));
  route('POST', '/import', fileBytes, async ({ owner, asker, request, bytes }) => {
    const read = await files.run(owner, 'questions', checked(ImportQuery, request.query), bytes);
    return read.output.hasPictures ? packs.run(owner, 'addPictures', asker, read.body) : read;
  });
  route('POST', '/media', pictureBytes, async ({ owner, asker, bytes }) => {
    const { output: picture } = await files.run(owner, 'picture', null, bytes);
    return packs.run(owner, 'addPicture', { ...asker, picture });
  });
}

function tagged({ reply }: Call, finished: Finished<{ version: string }>): Finished {
  reply.header('ETag', `"${finished.output.version}"`);
  return finished;
}

function conditionsIn({ headers }: FastifyRequest): Conditions {
  const { 'if-match': match, 'if-none-match': none, [SAVE_HEADER]: by } = checked(SaveHeaders, headers);
  if (match === undefined) return { over: none && [], by };
  // A proxy that compresses makes a tag weak.
  return { over: match === '*' ? 'any' : match.split(',').map((tag) => tag.trim().replace(/^(W\/)?"|"$/g, '')), by };
}

function checked<Shape>(schema: z.ZodType<Shape>, given: unknown): Shape {
  const { data, error } = schema.safeParse(given);
  if (error) throw new Declined('malformed', `The ${firstFault(error)}.`);
  return data;
}
