import swagger from '@fastify/swagger';
import { fastify, type FastifyInstance } from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { version } from '../../package.json';
import type { ServiceSettings } from '../settings';
import { guardAccess } from './access';
import { answerErrors } from './errors';
import { FORM_TYPE, parseForm } from './form';
import { addFrameRoutes, type Backend } from './frame-routes';
import { addMetrics, addStatusRoutes } from './status-routes';

/** A client that stalls in mid-request loses its place in the line after this long. */
const UPLOAD_TIMEOUT_MS = 30_000;
const TIMEOUT_CHECK_MS = 5000;

/** Without this, a connection that is busy as the service closes would then be kept alive, and hold it open. */
function endConnectionsOnClose(app: FastifyInstance): void {
  let closing = false;
  app.addHook('preClose', (done) => {
    closing = true;
    done();
  });
  app.addHook('onSend', (_, reply, payload, done) => {
    if (closing) reply.header('connection', 'close');
    done(null, payload);
  });
}

export async function createApp(
  backend: Backend,
  { token, maxBodyBytes, onError }: Pick<ServiceSettings, 'token' | 'maxBodyBytes' | 'onError'>,
): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: maxBodyBytes,
    requestTimeout: UPLOAD_TIMEOUT_MS,
    http: { headersTimeout: UPLOAD_TIMEOUT_MS, connectionsCheckingInterval: TIMEOUT_CHECK_MS },
  });
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(FORM_TYPE, { parseAs: 'buffer' }, parseForm);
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
  endConnectionsOnClose(app);
  addMetrics(app, backend);
  addStatusRoutes(app, backend);
  addFrameRoutes(app, backend);
  return app;
}
