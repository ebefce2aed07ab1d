import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { formatFiles, generateFiles } from '@nx/devkit';

const DESCRIPTOR_ENTRY = 'descriptors: [channels, box, geocentric, context, { use: convnet, pooler: none }, ID]';

/** The line of a config that puts a stage of each kind to work. */
const CONFIG_LINES = {
  'dense-descriptor': DESCRIPTOR_ENTRY,
  'masked-descriptor': DESCRIPTOR_ENTRY,
  'regional-descriptor': DESCRIPTOR_ENTRY,
  superpixelizer: 'superpixels: ID',
  'edge-weight': 'superpixels: { use: graph, weight: ID }',
  'boundary-detector': 'boundaries: ID',
  'proposal-generator': 'proposals: [hierarchy, cpmc, ID]',
  ranker: 'ranker: ID',
  pooler: 'pooler: ID',
  reducer: 'descriptors: { channels: { reducer: ID } }',
  regressor: 'regressor: ID',
  resolver: 'resolver: ID',
  augmenter: 'train: { augment: ID }',
};

export default async function stageGenerator(tree, { id, kind, directory }) {
  const name = `depthcut-plugin-${id}`;
  const folder = directory ?? `tools/${name}`;
  if (tree.children(folder).length > 0) throw new Error(`${folder} is not empty. Choose another id or --directory.`);

  const fields = readFileSync(new URL(`kinds/${kind}.txt`, import.meta.url), 'utf8');
  generateFiles(tree, fileURLToPath(new URL('files', import.meta.url)), folder, {
    id,
    name,
    fields,
    coreImports: [...new Set(fields.match(/createMatrix|regionMembers|regionsFromMembers|selectRegions/g))].sort(),
    configLine: CONFIG_LINES[kind].replace('ID', id),
  });
  await formatFiles(tree);
}
