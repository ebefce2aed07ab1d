import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { OPERATION_NAMES } from '../exports';
import { HEALTH_PATH } from './access';
import type { Backend } from './frame-routes';
import { HEALTH, MODELS } from './schemas';

const BUCKET_SECONDS = [0.005, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 10];

/** Times the routes that are added after it. */
export function addMetrics(app: FastifyInstance, { threads, admission }: Backend): void {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, read: () => number): void => {
    const metric: Gauge = new Gauge({ name, help, registers, collect: () => metric.set(read()) });
  };
  gauge('depthcut_threads', 'Threads that compute.', () => threads.count);
  gauge('depthcut_threads_busy', 'Threads at work on a request.', () => threads.busy);
  gauge('depthcut_large_threads_busy', 'Threads at work on a large frame.', () => threads.busyWithLarge);
  gauge('depthcut_requests_waiting', 'Requests let in and not yet on a thread.', () => admission.waiting);
  const durations = new Histogram({
    name: 'depthcut_request_duration_seconds',
    help: "From a request's headers to the end of its answer.",
    labelNames: ['route', 'status'],
    buckets: BUCKET_SECONDS,
    registers,
  });

  app.addHook('onResponse', (request, reply, done) => {
    // The route, not the path, so that callers cannot add labels without end.
    const labels = { route: request.routeOptions.url ?? 'none', status: reply.statusCode };
    durations.observe(labels, reply.elapsedTime / 1000);
    done();
  });
  app.get('/metrics', { schema: { summary: "Metrics in Prometheus's text format" } }, async (_, reply) =>
    reply.type(registry.contentType).send(await registry.metrics()),
  );
}

export function addStatusRoutes(app: FastifyInstance, { models }: Backend): void {
  const health = { summary: 'Whether the service is up', security: [], response: { 200: HEALTH } };
  app.get(HEALTH_PATH, { schema: health }, () => ({ status: 'ok' }));

  const listed = Object.entries(models).map(([name, { spec, refusals }]) => ({
    name,
    operations: OPERATION_NAMES.filter((operation) => !refusals[operation]),
    classes: spec.model?.classes ?? [],
  }));
  const listing = { summary: 'The models and their classes', response: { 200: MODELS } };
  app.get('/v1/models', { schema: listing }, () => listed);
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
}
