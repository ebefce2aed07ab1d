// A computing thread. It takes no order until its pipelines are set up and warm.
import { ConfigError, InputError, type Pipeline } from '@depthcut/core';
import { limitPixels, PixelLimitError, reword, withDistanceWarning, type Wording } from '@depthcut/io/internal';
import { applyOperation, restorePipeline } from '@depthcut/engine/internal';
import { defaultHost } from '@depthcut/presets';
import { dropFrameGarbage } from '@depthcut/runner/internal';
import { move, transferableSymbol, valueSymbol, workerData } from 'piscina';
import { usualExportsOf } from '../exports';
import { documentPieces } from './document';
import type { Answer, Order, Piece, ThreadSetup } from './order';
import { readUpload } from './read-upload';
import { warmUpFrame } from './warm-up';

const WORDING: Wording = {
  'depth-unit': (unit) => (unit ? `?depthUnit=${unit}` : 'the query parameter depthUnit'),
  'depth-encoding': (name) => `?depthEncoding=${name}`,
  camera: (preset) => (preset ? `camera=${preset}` : 'the part "camera"'),
  export: (name) => `?export=${name}`,
};

const { models, camera, staysWarm, maxPixels } = workerData as ThreadSetup;
const pipelines = new Map<string, Pipeline>();

if (maxPixels) limitPixels(maxPixels);

const room = staysWarm && warmUpFrame();
for (const [name, { spec, refusals }] of Object.entries(models)) {
  const pipeline = await restorePipeline(spec, defaultHost);
  pipelines.set(name, pipeline);
  if (!room) continue;
  const operation = refusals.segment ? 'superpixels' : 'segment';
  // A plugin may have no use for this frame.
  await applyOperation(pipeline, room, { operation, exports: usualExportsOf(operation) }).catch(() => undefined);
}

/** Moves the pieces to the listening thread. A Buffer's memory may be a pool's or a codec's, which cannot be moved. */
function moving(pieces: Piece[], warnings: string[]): Answer {
  const own = pieces.map(({ bytes, inBase64 }) => {
    const isOwn = !Buffer.isBuffer(bytes) && bytes.length === bytes.buffer.byteLength;
    return { bytes: isOwn ? bytes : new Uint8Array(bytes), inBase64 };
  });
  const answer = { pieces: own, warnings };
  return move({
    [transferableSymbol]: own.map(({ bytes }) => bytes.buffer),
    [valueSymbol]: answer,
  }) as unknown as Answer;
}

async function fulfil(order: Order): Promise<Answer> {
  const pipeline = pipelines.get(order.model) as Pipeline;
  dropFrameGarbage();
  const { frame, report } = await readUpload(order.upload, camera);
  const { files, summary, ...made } = await applyOperation(pipeline, frame, order);
  const { depth, ...read } = withDistanceWarning(report, { color: 'color', depth: 'depth' }, pipeline.model);
  const warnings = [...read.warnings, ...made.warnings].map((warning) => reword(warning, WORDING));
  if (order.answer === 'file') return moving([{ bytes: files[order.exports[0]] }], warnings);
  const { width, height } = frame;
  const facts = { width, height, depthUnit: depth?.unit, medianDistance: depth?.median, warnings, summary };
  return moving(documentPieces(facts, files), warnings);
}

/** With no order, it only shows that the thread is ready. */
export default async function handle(order?: Order): Promise<Answer | undefined> {
  try {
    return order && (await fulfil(order));
  } catch (error) {
    if (error instanceof PixelLimitError) return { tooLarge: error.message };
    if (error instanceof InputError || error instanceof ConfigError)
      return { complaint: reword(error.message, WORDING) };
    throw error;
  }
}
