import { readFile } from 'node:fs/promises';
import { ConfigError, messageOf } from '@depthcut/core';
import type { InferenceSession } from 'onnxruntime-node';

export type Runtime = typeof import('onnxruntime-node');

/** Loaded on first use, and only after its telemetry is switched off. */
export async function loadRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  return import('onnxruntime-node');
}

export async function readGraph(file: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await readFile(file));
  } catch (cause) {
    throw new ConfigError(`The ONNX file ${file} cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export async function openSession(graph: Uint8Array): Promise<InferenceSession> {
  const { InferenceSession } = await loadRuntime();
  // Threads work across frames. Faults are thrown, so they need not be logged too.
  return InferenceSession.create(graph, { intraOpNumThreads: 1, logSeverityLevel: 4 });
}
