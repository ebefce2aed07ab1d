import type { DepthOptions } from '@depthcut/io';
import type { OperationName } from '@depthcut/runner';
import type { FastifyInstance } from 'fastify';
import { exportsOf, JSON_TYPE, mediaTypeOf, OPERATION_NAMES } from '../exports';
import type { ThreadSetup, Upload } from '../work/order';
import type { Threads } from '../work/threads';
import type { Admission } from './admission';
import { HttpError } from './errors';
import { FORM_TYPE } from './form';
import { documentSchema, fileSchema, FORM, querySchema, REFUSALS, type Query } from './schemas';

export interface Backend {
  readonly models: ThreadSetup['models'];
  readonly threads: Threads;
  readonly admission: Admission;
  /** For requests that give none. */
  readonly depth: DepthOptions;
}

/** A header holds only ASCII. */
function asciiJson(value: unknown): string {
  const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

/** With `file`, the answer is that export's file. Without, it is a JSON document. */
function addRoute(app: FastifyInstance, backend: Backend, operation: OperationName, file?: string): void {
  const { models, threads, admission, depth } = backend;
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
    onRequest: (request, reply, done) => done(admission.admit(request, reply)),
    async handler(request, reply) {
      const {
        model,
        top,
        minScore,
        only,
        depthUnit = depth.depthUnit,
        depthEncoding = depth.depthEncoding,
      } = request.query;
      const refusal = models[model].refusals[operation];
      if (refusal) throw new HttpError(400, refusal);
      const exports = file ? [file] : [...new Set(request.query.export)];
      const upload = { ...request.body, depthUnit, depthEncoding };

      admission.handOver(request);
      const result = await threads.run(
        { operation, exports, top, minScore, only, model, upload, answer },
        () => !request.socket.destroyed,
      );
      if (!result) return reply.hijack();
      if ('complaint' in result) throw new HttpError(400, result.complaint);
      if (result.warnings.length > 0) reply.header('depthcut-warnings', asciiJson(result.warnings));
      return reply.type(type).send(result.body);
    },
  });
}

export function addFrameRoutes(app: FastifyInstance, backend: Backend): void {
  for (const operation of OPERATION_NAMES) {
    for (const file of [undefined, ...exportsOf(operation)]) addRoute(app, backend, operation, file);
  }
}
