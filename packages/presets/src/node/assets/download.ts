import type { FileHandle } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf, type FetchProgress } from '@depthcut/core/internal';
import { patienceSeconds } from './hub';

/** Tries in a row that may bring nothing new. */
const TRIES = 3;
const PAUSE_MS = 250;
const [PARTIAL, TIMEOUT, PAST_THE_END, TOO_MANY, SERVER_FAULT] = [206, 408, 416, 429, 500];

/** Of the connection or the server, so that another try may do better. */
class PassingFault extends Error {}

interface Transfer {
  readonly signal: AbortSignal;
  readonly progress?: FetchProgress;
}

/** Asks for all that the file lacks. A server that knows no ranges starts over. */
async function fetchRest(url: URL, file: FileHandle, { signal, progress }: Transfer): Promise<void> {
  const request = new AbortController();
  const stop = (): void => request.abort();
  const seconds = patienceSeconds();
  const stall = setTimeout(() => request.abort(new Error(`the server sent nothing for ${seconds} s`)), 1000 * seconds);
  const blame = (deed: string) => (error: Error) => {
    if (request.signal.aborted) throw new PassingFault(messageOf(request.signal.reason));
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new PassingFault(`${deed} (${cause.message || cause.code})`);
  };
  signal.addEventListener('abort', stop);
  try {
    const { size } = await file.stat();
    const headers = { 'accept-encoding': 'identity', ...(size > 0 && { range: `bytes=${size}-` }) };
    const response = await fetch(url, { headers, signal: request.signal }).catch(blame('the server cannot be reached'));
    const { status, body } = response;
    // The file is whole already, or too long. Its hash will tell.
    if (status === PAST_THE_END && size > 0) return;
    if (!response.ok || !body) {
      const Fault = status >= SERVER_FAULT || status === TIMEOUT || status === TOO_MANY ? PassingFault : Error;
      throw new Fault(`the server answered ${status}`);
    }
    let position = status === PARTIAL ? size : 0;
    const total = position + Number(response.headers.get('content-length') ?? NaN) || undefined;
    await file.truncate(position);
    for (const reader = body.getReader(); ; stall.refresh()) {
      progress?.(position, total);
      const { value } = await reader.read().catch(blame('the connection was cut'));
      if (!value) return;
      for (const end = position + value.length; position < end;)
        position += (await file.write(value.subarray(position - end), 0, end - position, position)).bytesWritten;
    }
  } finally {
    clearTimeout(stall);
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/** Completes a file, and carries on after a fault for as long as that brings more of it. */
export async function download(url: URL, file: FileHandle, transfer: Transfer): Promise<void> {
  let most = (await file.stat()).size;
  for (let fruitless = 0; ; await delay(PAUSE_MS * fruitless)) {
    try {
      transfer.signal.throwIfAborted();
      return await fetchRest(url, file, transfer);
    } catch (error) {
      const { size } = await file.stat();
      fruitless = size > most ? 0 : fruitless + 1;
      most = Math.max(most, size);
      if (!(error instanceof PassingFault) || fruitless === TRIES) throw error;
    }
  }
}
