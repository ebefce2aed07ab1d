import type { AddressInfo } from 'node:net';
import { ConfigError, InputError, messageOf } from '@depthcut/core/internal';
import { resolveCamera } from '@depthcut/io/internal/node';
import { isLoopback } from './http/access';
import { Admission } from './http/admission';
import { createApp } from './http/app';
import { Connections } from './http/connections';
import { limitsOf } from './limits';
import type { ServiceSettings } from './settings';
import { prepareModel } from './work/models';
import type { ServedModel } from './work/order';
import { Threads } from './work/threads';

export interface Service {
  readonly url: string;
  /** Takes no more requests, and answers those that it has let in, for at most `patienceMs`. */
  close(): Promise<void>;
}

/** Resolves once every model is warm on every thread, and the port is open. */
export async function startService(settings: ServiceSettings): Promise<Service> {
  const { host = '127.0.0.1', port = 0, token, camera = [] } = settings;
  if (!token && !isLoopback(host)) {
    throw new ConfigError(`Other machines can reach ${host}, so the service needs a token. Set DEPTHCUT_TOKEN.`);
  }
  const models: Record<string, ServedModel> = {};
  for (const [name, source] of Object.entries(settings.pipelines)) models[name] = await prepareModel(source, settings);
  const limits = limitsOf(
    settings,
    Object.values(models).reduce((sum, { memory }) => sum + memory, 0),
  );

  const threads = new Threads({ models, camera: await resolveCamera({ color: '', camera }) }, limits);
  try {
    const admission = new Admission(threads, limits);
    const connections = new Connections(admission, limits);
    const backend = { models, threads, admission, connections, limits, depth: settings };
    const [app] = await Promise.all([createApp(backend, settings), threads.ready()]);
    // For that name, fastify would start a second server, whose connections nothing counts.
    await app.listen({ host: host === 'localhost' ? '127.0.0.1' : host, port }).catch((error: unknown) => {
      throw new InputError(`The service cannot listen on ${host}, port ${port} (${messageOf(error)}).`);
    });
    return {
      url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
      async close() {
        admission.isClosing = true;
        await connections.closeDown(app.close());
        await threads.close();
      },
    };
  } catch (error) {
    await threads.close();
    throw error;
  }
}
