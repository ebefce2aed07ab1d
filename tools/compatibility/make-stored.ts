// Has the release import a dataset and train models. See README.md.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GRAPHS } from '../../packages/onnx/test/graphs';
import { FIXTURES, type Project } from './test/project';
import { CONFIGS, ROOM, SHIPPED } from './test/stored';

const RENDER = `
import { datasetFiles, encodeLabels } from '@depthcut/io';
import { encodeJpeg, writeOutputs } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';

for (const seed of [1, 2, 3, 4]) {
  const room = renderRoom({ seed, width: 128, height: 96 });
  const photo = { path: 'photos/r' + seed + '.jpg', bytes: await encodeJpeg(room.frame) };
  writeOutputs({ folder: 'rendered' }, [...(await datasetFiles('r' + seed, room)), photo]);
}
const { frame } = renderRoom(${JSON.stringify(ROOM)});
for (const model of ${JSON.stringify(SHIPPED)}) {
  const pipeline = await loadPipeline({ model });
  const bytes = await encodeLabels(await pipeline.segment(frame), pipeline.classes);
  writeOutputs({ folder: 'labels' }, [{ path: model + '.png', bytes }]);
}
console.log(true);`;

export async function makeStored(project: Project) {
  await project.node(RENDER);
  await project.shell(`set -e
    depthcut import rendered --color 'photos/*' --depth 'depth/*' --camera rendered/camera.json --out dataset
    depthcut export rendered --stuff --out rendered/truth.json
    depthcut import rendered/truth.json --out dataset`);
  project.write('dataset/splits/train.txt', 'r1\nr2\nr3\n');
  project.write('dataset/splits/val.txt', 'r4\n');
  project.write('dataset.json', await project.shell('depthcut inspect dataset --json'));

  project.write('net.onnx', GRAPHS.transformer);
  for (const plugin of ['nearest.js', 'fpfh.js']) project.copy(plugin);
  for (const [name, config] of Object.entries(CONFIGS)) {
    project.write(`${name}.json`, JSON.stringify(config));
    const [model, settings] = [`models/${name}.model`, `--config ${name}.json`];
    await project.shell(`set -e
      depthcut train dataset --split train --from none ${settings} --out ${model}
      depthcut segment dataset --split val ${settings} --model ${model} --out out/${name}
      cp out/${name}/labels/r4.png labels/${name}.png`);
  }

  rmSync(project.path('labels/.depthcut'), { recursive: true });
  for (const name of ['dataset', 'dataset.json', 'models', 'labels']) {
    rmSync(join(FIXTURES, name), { recursive: true, force: true });
    cpSync(project.path(name), join(FIXTURES, name), { recursive: true });
  }
}
