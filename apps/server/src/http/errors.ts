import { finished } from 'node:stream/promises';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';

/** How long a refusal waits for the rest of its request. */
const DRAIN_MS = 1000;
/** A message may quote the request. */
const MAX_MESSAGE_LENGTH = 2000;
const RETRY_AFTER_SECONDS = '1';

export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message);
  }
}

export function busyError(): HttpError {
  return new HttpError(503, 'The service is busy. Try again.', { 'retry-after': RETRY_AFTER_SECONDS });
}

export function sizeError(maxBytes: number): HttpError {
  return new HttpError(413, `The request is larger than the limit of ${maxBytes} bytes.`);
}

/** Reads what is left of a request and drops it. Many clients read no answer until they have sent everything. */
async function drain({ raw }: FastifyRequest): Promise<void> {
  if (!raw.complete) await finished(raw.resume(), { signal: AbortSignal.timeout(DRAIN_MS) }).catch(() => undefined);
}

function describe(error: FastifyError): string {
  if (error.code === 'FST_ERR_CTP_INVALID_MEDIA_TYPE') return 'Send the frame as multipart/form-data.';
  if (!hasZodFastifySchemaValidationErrors(error)) return error.message;
  const [{ instancePath, message }] = error.validation;
  return `${instancePath.slice(1).replaceAll('/', '.') || error.validationContext}: ${message}`;
}

/** Every error is answered as `{ "error": "…" }`. */
export function answerErrors(app: FastifyInstance, onError?: (error: Error) => void): void {
  app.setErrorHandler(async (error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (status === 500) onError?.(error);
    if (status !== 408) await drain(request);
    const headers = error instanceof HttpError ? error.headers : {};
    return reply
      .code(status)
      .headers(headers)
      .send({ error: describe(error).slice(0, MAX_MESSAGE_LENGTH) });
  });
}
