import { basename } from 'node:path';
import { isMapping } from '@depthcut/core/internal';
import type { ScoreJob } from '@depthcut/engine/internal';
import { version } from '../package.json';
import type { Report } from './format';

type Setting = Report['settings'][number];

/** A row for each option. A stage in a list goes under its id, as it does in `--set`. */
function flatten(value: unknown, path: string): Setting[] {
  if (value === undefined) return [];
  if (Array.isArray(value) && value.length > 0 && value.every((item) => isMapping(item) && 'use' in item)) {
    return (value as { use: string }[]).flatMap((stage) => flatten(stage, `${path}.${stage.use}`));
  }
  if (!isMapping(value)) return [[path, typeof value === 'string' ? value : JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, path ? `${path}.${key}` : key));
}

export function describeSubject({ pipeline, predictions }: ScoreJob): string {
  if (!pipeline) return predictions?.folder ?? '';
  const { model, config } = pipeline;
  return model ? basename(model.name ?? 'a model') : (config.superpixels?.use ?? 'no model');
}

export function listSettings({ pipeline, predictions, table, crop }: ScoreJob, top?: number): Setting[] {
  const scoring = { version, classes: table.name, crop: crop && `${crop.width}×${crop.height}`, top };
  if (!pipeline) return flatten({ ...scoring, predictions: predictions?.folder }, '');
  const { model, config } = pipeline;
  const trained = model && { name: model.name, frames: model.training.frames, command: model.training.command };
  return flatten({ ...scoring, model: trained, ...config }, '');
}
