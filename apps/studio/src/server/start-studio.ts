import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { basename, dirname } from 'node:path';
import { ConfigError, DepthcutError, describeNode, encodeModel, parseSetting } from '@depthcut/core/internal';
import { loadConfig, loadPipeline, SHIPPED_MODELS } from '@depthcut/presets';
import fastifyStatic from '@fastify/static';
import fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import type { Session } from '../session';
import { bundlePlugin } from './bundle-plugin';
import { shareDataset } from './dataset-routes';
import { guard, LOOPBACK } from './guard';

export interface StudioOptions {
  /** The dataset folder to label in. Without one, the page keeps its frames in the browser. */
  readonly dataset?: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** A shipped model's name or a file; `null` for none. */
  readonly model?: string | null;
  readonly config?: string;
  readonly set?: readonly string[];
}

export interface Studio {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves the page on this machine's loopback address. All the work is done in the page. */
export async function startStudio(options: StudioOptions): Promise<Studio> {
  const server = fastify({ forceCloseConnections: true });
  server.addHook('onRequest', guard);
  server.setErrorHandler((error: FastifyError, _, reply) =>
    reply.code(error instanceof DepthcutError ? 422 : (error.statusCode ?? 500)).send(error.message),
  );

  const session: Session = {
    ...(await sharePipeline(server, options)),
    folder: options.dataset === undefined ? undefined : await shareDataset(server, options.dataset),
  };
  server.get('/session.json', () => session);
  const page = createRequire(import.meta.url).resolve('@depthcut/studio/index.html');
  await server.register(fastifyStatic, { root: dirname(page) });

  await server.listen({ host: LOOPBACK, port: options.port }).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.message})`;
    throw new ConfigError(`Port ${options.port} ${cause}. Choose another with --port.`);
  });
  const { port } = server.server.address() as AddressInfo;
  return { url: `http://${LOOPBACK}:${port}/`, close: () => server.close() };
}

/** Loads the pipeline as any command would, so that a wrong config stops here, and adds routes for its parts. */
async function sharePipeline(server: FastifyInstance, options: StudioOptions): Promise<Session> {
  const { model, graph } = await loadPipeline(options);
  const network = [...graph.nodes.values()].find(({ stage }) => stage.services?.includes('inference'));
  if (network) {
    throw new ConfigError(
      `The studio works in the page, where ${describeNode(network)} cannot run. Open it with a model that has no backbone: ` +
        'nyu40, or one trained with --from nyu40. Labels made there serve any model.',
    );
  }
  const loaded = await loadConfig(options.config ?? {});
  const layers = [...loaded.layers, ...(options.set ?? []).map(parseSetting)];

  const plugins = loaded.plugins.map((source, index) => ({ source, address: `plugins/${index}.js` }));
  for (const { source, address } of plugins) {
    const bundle = await bundlePlugin(source);
    server.get(`/${address}`, (_, reply) => reply.type('text/javascript').send(bundle));
  }

  if (model?.name === undefined) return { layers, plugins, model: null };
  if (Object.hasOwn(SHIPPED_MODELS, model.name)) return { layers, plugins, model: { name: model.name } };
  server.get('/model', () => encodeModel(model));
  return { layers, plugins, model: { name: basename(model.name), address: 'model' } };
}
