// A computing thread. It takes no order until its pipelines are set up and warm.
import { ConfigError, InputError, type Pipeline } from '@depthcut/core';
import { encodeText, withDistanceWarning } from '@depthcut/io';
import { applyOperation, dropFrameGarbage, restorePipeline } from '@depthcut/runner';
import { renderRoom } from '@depthcut/testing';
import { workerData } from 'piscina';
import { JSON_TYPE, mediaTypeOf, usualExportsOf } from '../exports';
import type { Answer, Order, ThreadSetup } from './order';
import { readUpload } from './read-upload';

const WARM_UP_SIZE = { width: 160, height: 120 };

const { models, camera } = workerData as ThreadSetup;
const pipelines = new Map<string, Pipeline>();

const room = renderRoom(WARM_UP_SIZE).frame;
for (const [name, { spec, refusals }] of Object.entries(models)) {
  const pipeline = await restorePipeline(spec);
  pipelines.set(name, pipeline);
  const operation = refusals.segment ? 'superpixels' : 'segment';
  // A plugin may have no use for this frame.
  await applyOperation(pipeline, room, { operation, exports: usualExportsOf(operation) }).catch(() => undefined);
}

function embed(name: string, bytes: Uint8Array): unknown {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return mediaTypeOf(name) === JSON_TYPE ? JSON.parse(file.toString()) : file.toString('base64');
}

async function fulfil(order: Order): Promise<Answer> {
  const pipeline = pipelines.get(order.model) as Pipeline;
  dropFrameGarbage();
  const { frame, report } = await readUpload(order.upload, camera);
  const { files, summary, ...made } = await applyOperation(pipeline, frame, order);
  const { depth, ...read } = withDistanceWarning(report, { color: 'color', depth: 'depth' }, pipeline.model);
  const warnings = [...read.warnings, ...made.warnings];
  if (order.answer === 'file') return { body: files[order.exports[0]], warnings };
  const document = {
    width: frame.width,
    height: frame.height,
    depthUnit: depth?.unit,
    medianDistance: depth?.median,
    warnings,
    summary,
    ...Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, embed(name, bytes)])),
  };
  return { body: encodeText(JSON.stringify(document)), warnings };
}

/** With no order, it only shows that the thread is ready. */
export default async function handle(order?: Order): Promise<Answer | undefined> {
  try {
    return order && (await fulfil(order));
  } catch (error) {
    if (error instanceof InputError || error instanceof ConfigError) return { complaint: error.message };
    throw error;
  }
}
