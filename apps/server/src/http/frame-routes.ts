import type { DepthOptions } from '@depthcut/io/internal';
import type { OperationName } from '@depthcut/engine/internal';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { exportsOf, JSON_TYPE, mediaTypeOf, OPERATION_NAMES } from '../exports';
import type { Limits } from '../limits';
import type { Answer, ThreadSetup, Upload } from '../work/order';
import type { Threads } from '../work/threads';
import type { Admission } from './admission';
import type { Connections } from './connections';
import { busyError, HttpError } from './errors';
import { FORM_TYPE, readForm } from './form';
import { documentSchema, fileSchema, FORM, querySchema, REFUSALS, type Query } from './schemas';
import { sendAnswer } from './send-answer';

export interface Backend {
  readonly models: ThreadSetup['models'];
  readonly threads: Threads;
  readonly admission: Admission;
  readonly connections: Connections;
  readonly limits: Limits;
  /** For requests that give none. */
  readonly depth: DepthOptions;
}

/** A header holds only ASCII. */
function asciiJson(value: unknown): string {
  const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

function refusalOf(answer: Exclude<Answer, { pieces: unknown }>, { largeWorkers }: Limits): HttpError {
  if ('complaint' in answer) return new HttpError(400, answer.complaint);
  return largeWorkers > 0 ? busyError() : new HttpError(413, answer.tooLarge);
}

/** With `file`, the answer is that export's file. Without, it is a JSON document. */
function addRoute(app: FastifyInstance, backend: Backend, operation: OperationName, file?: string): void {
  const { models, threads, admission, connections, limits, depth } = backend;
  const answer = file ? 'file' : 'json';
  const type = file ? mediaTypeOf(file) : JSON_TYPE;
  const schema = file ? fileSchema(file) : documentSchema(operation);

  app.route<{ Body: Upload; Querystring: Query }>({
    method: 'POST',
    url: `/v1/${operation}${file ? `/${file}` : ''}`,
    schema: {
      operationId: file ? `${operation}_${file}` : operation,
      summary: file ? `The ${file} file that "depthcut ${operation}" writes` : `What "depthcut ${operation}" finds`,
      tags: [operation],
      consumes: [FORM_TYPE],
      body: FORM,
      querystring: querySchema(operation, Object.keys(models), answer),
      response: { 200: schema, ...REFUSALS },
    },
    onRequest: (request, reply, done) => done(admission.admit(request, connections.endOf(reply.raw))),
    async handler(request, reply) {
      const { query } = request;
      const { model, top, minScore, only, depthUnit, depthEncoding } = query;
      const refusal = models[model].refusals[operation];
      if (refusal) throw new HttpError(400, refusal);
      const exports = file ? [file] : [...new Set(query.export)];
      const usual = { depthUnit: depth.depthUnit, depthEncoding: depth.depthEncoding };
      const upload = { ...request.body, depthUnit, depthEncoding, usual };
      const order = { operation, exports, top, minScore, only, model, upload, answer } as const;

      await admission.handle(request, (place) =>
        threads.run(order, place.gone, async (result) => {
          if (!('pieces' in result)) throw refusalOf(result, limits);
          const headers = {
            'content-type': type === JSON_TYPE ? `${type}; charset=utf-8` : type,
            ...(result.warnings.length > 0 && { 'depthcut-warnings': asciiJson(result.warnings) }),
            ...(admission.isClosing && { connection: 'close' }),
          };
          await sendAnswer(reply.hijack().raw, place, headers, result.pieces);
        }),
      );
      // Also where the caller has gone, and nothing was sent.
      reply.hijack();
    },
  });
}

export function addFrameRoutes(app: FastifyInstance, backend: Backend): void {
  app.addContentTypeParser(FORM_TYPE, async (request: FastifyRequest) => {
    const place = backend.admission.placeOf(request);
    return place && readForm(request, place, backend.limits.maxBodyBytes);
  });
  for (const operation of OPERATION_NAMES) {
    for (const file of [undefined, ...exportsOf(operation)]) addRoute(app, backend, operation, file);
  }
}
