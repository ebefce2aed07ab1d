import swagger from '@fastify/swagger';
import { fastify, type FastifyInstance } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { version } from '../../package.json';
import type { ServiceSettings } from '../settings';
import { guardAccess } from './access';
import { answerErrors, HttpError } from './errors';
import { addFrameRoutes, type Backend } from './frame-routes';
import { addMetrics, addStatusRoutes } from './status-routes';

const MAX_HEADERS = 100;
/** Node looks for requests that are overdue this often in the time that they have. */
const CHECKS_PER_TIMEOUT = 6;

/** Only the routes for frames hold a body, and only one answer at a time is made for a connection. */
function holdLittle(app: FastifyInstance): void {
  app.addHook('onRequest', ({ is404, method, url, raw }, _, done) => {
    if (method !== 'POST') raw.resume();
    if (!is404) return done();
    done(new HttpError(404, `There is no ${method} ${url.split('?')[0]}. /openapi.json lists what there is.`));
  });
  app.addHook('preHandler', (_, { raw }, done) => {
    // A pipelined response gets the socket when those ahead of it have been sent.
    if (raw.socket) done();
    else raw.once('socket', () => process.nextTick(done));
  });
}

export async function createApp(
  backend: Backend,
  { token, onError }: Pick<ServiceSettings, 'token' | 'onError'>,
): Promise<FastifyInstance> {
  const { connections, limits } = backend;
  const app = fastify({
    requestTimeout: limits.patienceMs,
    http: {
      requestTimeout: limits.patienceMs,
      headersTimeout: limits.patienceMs,
      connectionsCheckingInterval: Math.ceil(limits.patienceMs / CHECKS_PER_TIMEOUT),
      ServerResponse: connections.responseClass,
    },
  });
  app.server.maxHeadersCount = MAX_HEADERS;
  connections.watch(app.server);
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  app.removeAllContentTypeParsers();
  await app.register(swagger, {
    openapi: {
      info: { title: 'depthcut', version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: token ? [{ token: [] }] : [],
    },
    transform: jsonSchemaTransform,
  });
  answerErrors(app, onError);
  guardAccess(app, token);
  holdLittle(app);
  addMetrics(app, backend);
  addStatusRoutes(app, backend);
  addFrameRoutes(app, backend);
  return app;
}
