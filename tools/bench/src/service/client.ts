import { Agent, request } from 'node:http';
import { startDepthcut, type Background } from '../background';
import type { Side } from '../turns';

export const CORES = 2;

/** A request's body, made once, so that the load costs the shared cores little. */
export interface Form {
  readonly type: string;
  readonly bytes: Uint8Array;
}

const agent = new Agent({ keepAlive: true });

/** Its greeting is its address. */
export function startService(flags: readonly string[] = [], cores = CORES, side?: Side): Promise<Background> {
  return startDepthcut(['serve', '--port', '0', '--workers', `${cores}`, ...flags], cores, /http:\/\/\S+(?=\n)/, side);
}

export async function encodeForm(parts: Record<string, Uint8Array>): Promise<Form> {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(parts)) form.append(name, new Blob([new Uint8Array(bytes)]));
  const encoded = new Response(form);
  return { type: encoded.headers.get('content-type') ?? '', bytes: new Uint8Array(await encoded.arrayBuffer()) };
}

/** Asks for labels and objects, reads the whole answer, and gives its status. */
export function segment(url: string, { type, bytes }: Form): Promise<number> {
  return new Promise((resolve, reject) => {
    request(`${url}/v1/segment`, { method: 'POST', agent, headers: { 'content-type': type } }, (response) =>
      response.resume().on('end', () => resolve(response.statusCode ?? 0)),
    )
      .on('error', reject)
      .end(bytes);
  });
}
