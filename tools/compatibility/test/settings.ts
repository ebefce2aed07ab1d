// Asks the command how it understands the configs, cameras, class lists and options of the release's pages.
import { encodeIds } from '@depthcut/io';
import { type Project, readFixture } from './project';

/** The settings that the pages give in tables and prose, by the config that they change. */
const SETTINGS = {
  default: ['superpixels.count=400', 'boundaries=gb', 'scene.ground=floor', 'regressor.hidden=64'],
  'rgbd-graph': ['superpixels.weight=euclidean'],
  'cpmc-o2p': [
    'descriptors.spin.radii=[0.2]',
    'pooler.pooling=max',
    'pooler.ground=true',
    'descriptors.spin.reducer.size=48',
    'descriptors.spin.pooledReducer=pca',
    'regressor.proposals=0',
    'regressor.balance=0',
    'resolver.share=1',
  ],
  'cpmc-o2p-full': ['train.copies=1', 'pooler=average', 'resolver=vote'],
};

/** For each block that is a file's content, a call that reads it. */
export const READERS = {
  'docs/config.md 1': 'config --config example.yaml',
  'docs/plugins.md 2': 'config --config example.yaml',
  'packages/onnx/README.md 1': 'config --config example.yaml',
  'docs/data.md 1': 'inspect wall/color/a.ppm wall/depth/a.png --camera example.json',
  'docs/data.md 2': 'inspect wall/color/a.ppm wall/depth/a.png --camera example.yaml',
  'docs/data.md 3': 'inspect wall',
};

const SIZE = { width: 640, height: 480 };

const ask = async (project: Project, line: string) => JSON.parse(await project.shell(`depthcut ${line} --json`));

export async function readExample(project: Project, name: string) {
  const { language, text } = readFixture('examples.json')[name];
  const repeating = (ids) =>
    encodeIds(
      Uint16Array.from({ length: 640 * 480 }, (_, at) => ids[at % ids.length]),
      SIZE,
    );
  project.write(language === 'csv' ? 'wall/classes.csv' : `example.${language}`, text);
  project.write('wall/color/a.ppm', `P6 640 480 255\n${'abc'.repeat(640 * 480)}`);
  project.write('wall/depth/a.png', await repeating([2000]));
  project.write('wall/labels/a.png', await repeating([0, 1, 2, 7, 8, 255]));
  // Plugins are printed as addresses on this machine, and warnings are prose.
  return { ...(await ask(project, READERS[name])), plugins: undefined, warnings: undefined };
}

export async function resolveSettings(project: Project) {
  const resolved = {};
  for (const [config, settings] of Object.entries(SETTINGS)) {
    const lines = settings.map((setting) => `--set '${setting}'`);
    resolved[config] = await ask(project, `config --config ${config} ${lines.join(' ')}`);
  }
  return resolved;
}

/** Each stage's options, with their defaults. */
export async function listStages(project: Project) {
  const stages = await ask(project, 'stages --config backbone.yaml');
  const defaultsOf = ({ properties = {} }) =>
    Object.fromEntries(Object.entries(properties).map(([name, option]) => [name, option.default]));
  return Object.fromEntries(stages.map(({ kind, id, options }) => [`${kind} ${id}`, defaultsOf(options)]));
}

/** As `COMMAND --OPTION`. */
export async function listOptions(project: Project) {
  const commands = (await project.shell('depthcut --help')).split('Commands:')[1].match(/(?<=^ {2})(?!help)\w+/gm);
  const options = [];
  for (const command of commands) {
    const help = await project.shell(`depthcut ${command} --help`);
    options.push(...help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm).map((option) => `${command} ${option}`));
  }
  return options;
}
