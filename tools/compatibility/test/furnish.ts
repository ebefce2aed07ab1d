import { join } from 'node:path';
import { GRAPHS } from '../../../packages/onnx/test/graphs';
import { Project, readFixture } from './project';
import { CONFIGS } from './stored';

const MODELS = ['my.model', 'first.model', 'second.model', 'mine.safetensors'];

/** A project with every file that the pages name. `../shared/nyu` is the rendered dataset too. */
export function furnishProject(folder: string, checkout: string) {
  const project = new Project(join(folder, 'project'), checkout);
  const examples = readFixture('examples.json');
  const write = (name, value) => project.write(name, typeof value === 'string' ? value : JSON.stringify(value));

  for (const name of ['my-data', '../shared/nyu']) project.copy('dataset', name);
  project.copy('dataset/classes.csv', '../shared/nyu/classes/nyu92.csv');
  write('../shared/nyu/splits/fit.txt', 'r1\nr2\n');
  write('../shared/nyu/splits/test.txt', 'r4\n');
  for (const name of ['color.jpg', 'a.jpg', 'my-capture/rgb/1.png']) project.copy('dataset/color/r4.jpg', name);
  for (const name of ['depth.png', 'a.png', 'my-capture/depth/1.png', 'depth/color.png'])
    project.copy('dataset/depth/r4.png', name);
  project.copy('dataset/labels/r4.png', 'other-tool-out/labels/r4.png');

  for (const name of MODELS) project.copy('models/default.model', name);
  project.copy('models/plugins.model', 'plugins.model');
  for (const name of ['nearest.js', 'fpfh.js']) project.copy(name);
  for (const name of ['my-descriptor.js', 'tools/example-plugin/fpfh.js']) project.copy('fpfh.js', name);
  for (const name of ['fpfh.yaml', 'tools/example-plugin/fpfh.yaml']) write(name, examples['docs/plugins.md 2'].text);
  write('plugins.json', CONFIGS.plugins);
  write('mine.yaml', 'superpixels: { count: 400 }');
  write('backbone.yaml', examples['packages/onnx/README.md 1'].text);
  project.write('dinov2-small.onnx', GRAPHS.convolutional);

  const corners = [10, 50, 70, 50, 70, 90, 10, 90];
  const shape = { label: 'bed', shape_type: 'rectangle', points: [corners.slice(0, 2), corners.slice(4, 6)] };
  write('labelme-folder/r4.json', { imagePath: 'r4.jpg', imageWidth: 128, imageHeight: 96, shapes: [shape] });
  write('instances.json', {
    images: [{ id: 1, file_name: 'color.jpg', width: 128, height: 96 }],
    annotations: [{ id: 1, image_id: 1, category_id: 1, segmentation: [corners] }],
    categories: [{ id: 1, name: 'bed' }],
  });
  return project;
}
