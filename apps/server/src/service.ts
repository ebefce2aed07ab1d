import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { ConfigError, InputError, messageOf } from '@depthcut/core';
import { resolveCamera } from '@depthcut/io/node';
import { isLoopback } from './http/access';
import { Admission } from './http/admission';
import { createApp } from './http/app';
import type { ServiceSettings } from './settings';
import { prepareModel } from './work/models';
import type { ServedModel } from './work/order';
import { Threads } from './work/threads';

export interface Service {
  readonly url: string;
  /** Takes no more requests, and answers those that it has let in. */
  close(): Promise<void>;
}

const MAX_BODY_BYTES = 32 * 2 ** 20;
const WAITING_PER_THREAD = 2;

/** Resolves once every model is warm on every thread, and the port is open. */
export async function startService(settings: ServiceSettings): Promise<Service> {
  const { host = '127.0.0.1', port = 0, token, workers = availableParallelism(), camera = [] } = settings;
  const { maxWaiting = WAITING_PER_THREAD * workers, maxBodyBytes = MAX_BODY_BYTES } = settings;
  if (!token && !isLoopback(host)) {
    throw new ConfigError(`Other machines can reach ${host}, so the service needs a token. Set DEPTHCUT_TOKEN.`);
  }
  const models: Record<string, ServedModel> = {};
  for (const [name, source] of Object.entries(settings.pipelines)) models[name] = await prepareModel(source);

  const threads = new Threads(workers, { models, camera: await resolveCamera({ color: '', camera }) });
  try {
    const admission = new Admission(threads, { maxWaiting, maxBodyBytes });
    const backend = { models, threads, admission, depth: settings };
    const [app] = await Promise.all([createApp(backend, { ...settings, maxBodyBytes }), threads.ready()]);
    await app.listen({ host, port }).catch((error: unknown) => {
      throw new InputError(`The service cannot listen on ${host}, port ${port} (${messageOf(error)}).`);
    });
    return {
      url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
      async close() {
        await app.close();
        await threads.close();
      },
    };
  } catch (error) {
    await threads.close();
    throw error;
  }
}
