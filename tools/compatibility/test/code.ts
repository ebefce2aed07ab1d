// Runs the code of the release's pages.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES, type Project } from './project';

const SEGMENTED = '[isRight(labels), objects.length > 0]';
const TRAINED =
  '[model.training.frames, isRight((await (await loadPipeline({ model: bytes })).segment(frame)).labels)]';
const CUT = '[count, digest(labels)]';

/** By example: an expression, run after it, for what it has done. */
export const OUTCOMES = {
  'README.md 3': SEGMENTED,
  'docs/install.md 4': CUT,
  'docs/library.md 1': '[isRight(labels), confidence.length, instances.length, Object.keys(objects[0].box).sort()]',
  'docs/library.md 2': TRAINED,
  'apps/explorer/README.md 1': "[report.name, readFileSync('report.html', 'utf8').includes('first try')]",
  'apps/server/README.md 1': "service.url.replace(/\\d+$/, '')",
  'apps/studio/README.md 1': '[(await fetch(url)).status, await close()]',
  'packages/boundaries/README.md 1': 'digest(ridges)',
  'packages/core/README.md 1': TRAINED,
  'packages/descriptors/README.md 1': '[vectors.rows, digest(vectors.values, pixels)]',
  'packages/geometry/README.md 1': 'digest(z, measured, heights)',
  'packages/io/README.md 1': "(await import('node:fs')).readdirSync('out/labels')",
  'packages/kernels/README.md 1': '[...values, digest(vectors.values)]',
  'packages/learn/README.md 1': '[reduced.columns, digest(reduced.values)]',
  'packages/metrics/README.md 1': '[pixelAccuracy, meanIoU]',
  'packages/poolers/README.md 1': '[features.columns, digest(features.values)]',
  'packages/presets/README.md 1': SEGMENTED,
  'packages/proposals/README.md 1': '[...ends, digest(smallest)]',
  'packages/regressors/README.md 1': '[scores.columns, scores.rows - regions.count, quality.length - regions.count]',
  'packages/resolvers/README.md 1': '[isRight(labels), confidence.length, instances.length, objects.length > 0]',
  'packages/runner/README.md 1': '[model.training.from, model.training.frames, scores.pixelAccuracy > 0.7]',
  'packages/superpixels/README.md 1': CUT,
  'packages/testing/README.md 2': '[frame.width, truth.labels.length, classes[0].name, exactDepth.length, up.length]',
};

/** Examples for a test runner, with the line that each leaves out. */
export const TESTS = {
  'docs/plugins.md 4': '',
  'packages/testing/README.md 1': "import plugin from '../fpfh.js';",
  'packages/testing/README.md 3': "import { requireShared } from '@depthcut/testing/node';",
};

export const PROGRAMS = ['pipeline.js', 'runner.js', 'queue.js'];

export function runExample(project: Project, code: string, outcome: string) {
  project.copy('given.js');
  return project.node(
    `import './given.js';\n${code.replace('port: 7430', 'port: 0')}\nconsole.log(JSON.stringify(${outcome}));`,
  );
}

export const runProgram = (project: Project, name: string) =>
  runExample(project, readFileSync(join(FIXTURES, 'programs', name), 'utf8'), 'outcome');
