import type { OperationName } from '@depthcut/engine/internal';
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { executionOptions, workerOptions } from './execution-options';
import { configOptions, count, inputOptions, objectOptions, option } from './options';
import { serveOptions } from './serve-options';

/** A command's code is imported only when it runs. It is handed the arguments, and the options as one object. */
type Action = (args: string[], options: never) => Promise<void>;

const INPUT_HELP = 'COLOR DEPTH, one organised point cloud, or a dataset folder';

const MODELS_HELP = `
Shipped models, with mean IoU on NYU's 40 classes and the time of a frame on one core:
  nyu40-realtime  38   0.07 s
  nyu40           42   0.14 s   the default of segment; nyu13 is the same with 13 classes
  nyu40-medium    58   0.6 s    downloads 88 MB once; takes colour alone; the default of train
  nyu40-large     62   1.3 s    downloads 346 MB once; takes colour alone`;

/** The others are the operations on frames. */
const ACTIONS: Partial<Record<string, () => Promise<Action>>> = {
  train: async () => (await import('../commands/train')).train,
  evaluate: async () => (await import('../commands/evaluate')).evaluate,
  import: async () => (await import('../commands/import')).importData,
  export: async () => (await import('../commands/export')).exportData,
  inspect: async () => (await import('../commands/inspect')).inspect,
  serve: async () => (await import('../commands/serve')).serve,
  worker: async () => (await import('../commands/worker')).worker,
  fetch: async () => (await import('../commands/fetch')).fetchAssets,
  stages: async () => (await import('../commands/stages')).stages,
  config: async () => (await import('../commands/config')).config,
  studio: async () => (await import('../commands/studio')).studio,
  demo: async () => (await import('../commands/demo')).demo,
};

async function actionOf(name: string): Promise<Action> {
  return ACTIONS[name]?.() ?? (await import('../commands/frames')).frameCommand(name as OperationName);
}

function addCommand(program: Command, usage: string, description: string, options: Option[]): Command {
  const command = program.command(usage).description(description);
  for (const each of [...options, option.json()]) command.addOption(each);
  return command.action(async () => (await actionOf(command.name()))(command.args, command.optsWithGlobals<never>()));
}

function addFrameCommand(program: Command, operation: OperationName, description: string, own: Option[]): void {
  const shared = [option.out(), option.overwrite(), ...inputOptions(), ...configOptions(), ...executionOptions()];
  addCommand(program, operation, description, [...own, ...shared])
    .argument('<input>', ['superpixels', 'segment'].includes(operation) ? `COLOR alone, ${INPUT_HELP}` : INPUT_HELP)
    .argument('[depth]', 'the depth map of that colour image');
}

function addFrameCommands(program: Command): void {
  addFrameCommand(program, 'segment', 'give every pixel a class, and find the objects', [
    option.model('nyu40'),
    option.export('labels,overlay,objects,instances,confidence,coco,ply,npy,hha', 'labels,overlay,objects'),
    ...objectOptions(),
  ]);
  addFrameCommand(program, 'superpixels', 'cut frames into superpixels', [
    option.model('none'),
    option.export('superpixels,overlay,npy', 'superpixels,overlay'),
  ]);
  addFrameCommand(program, 'boundaries', 'draw the boundaries between objects', [option.model('nyu40')]);
  addFrameCommand(program, 'propose', 'list likely object masks, best first', [
    option.model('nyu40'),
    option.top('write the best k of a frame (default: ranker.top)'),
  ]);
}

function addDatasetCommands(program: Command): void {
  const shared = (): Option[] => [option.classes(), ...inputOptions(), ...configOptions(), ...executionOptions()];
  const training = [
    new Option('--out <model>', 'the model file to write').makeOptionMandatory(),
    new Option('--overwrite', 'also replace a file that is not a model'),
    new Option(
      '--from <name|file|none>',
      'the model to start from (default: nyu40-medium, or nyu40 for a config that names its descriptors)',
    ),
    new Option(
      '--no-keep-classes',
      "learn only from the labels, even if the class list holds all of that model's classes",
    ),
    new Option('--hold-out', 'first score a trial model on every fifth frame (default: for up to 200 frames)'),
    new Option('--no-hold-out', 'skip that trial'),
    count('--sample-memory <mib>', 'keep this much of the samples in memory, and the rest on disk', 0).default(1024),
  ];
  addCommand(program, 'train <dataset>', 'train a model on a dataset folder', [...training, ...shared()]);

  const scoring = [
    new Option('--task <task>', 'what to score')
      .choices(['labels', 'objects', 'proposals', 'superpixels', 'boundaries'])
      .default('labels'),
    option.model('nyu40, or none for superpixels'),
    new Option('--predictions <dir>', 'score the files in this output folder instead').conflicts([
      'model',
      'config',
      'set',
    ]),
    option.top('score the best k proposals of a frame (default: ranker.top)'),
    new Option('--crop', 'score only the 560×425 window of older NYU papers'),
    new Option('--report <dir>', 'also write DIR/index.html, a page to explore the results in'),
    new Option('--compare <report>', 'an earlier report, to show this run against'),
    count('--pictures <n>', 'the most frames to picture in the report (default: 100)', 0),
    option.overwrite(),
  ];
  addCommand(program, 'evaluate <dataset>', "score results against a dataset's labels", [...scoring, ...shared()]);
}

function addDataCommands(program: Command): void {
  const [split, ...frameOptions] = inputOptions();
  const importing = [
    new Option('--out <dir>', 'the dataset folder to make, or to add to').default('depthcut-data'),
    new Option('--color <glob>', "the colour images, in quotes: 'rgb/*.png'"),
    new Option('--depth <glob>', 'the depth maps, paired by their names or timestamps'),
    ...frameOptions,
    new Option('--raw-depth', "take NYU's depth with its holes, not filled in"),
    new Option('--classes <file>', "the class list for annotations (default: the dataset's own, or a new one)"),
    new Option('--unlabelled <what>', 'what becomes of pixels that no annotation covers')
      .choices(['background', 'ignore'])
      .default('background'),
    new Option('--overwrite', 'also replace files that are there and differ'),
  ];
  addCommand(program, 'import', 'make a dataset folder from captures, NYU files or annotations', importing).argument(
    '[sources...]',
    "a capture folder, NYU's .mat files, COCO or labelme files, or a folder of those",
  );

  const exporting = [
    new Option('--out <dir|file.json>', 'where coco.json goes').default('depthcut-out'),
    option.overwrite(),
    split,
    option.classes(),
    new Option('--polygons', 'write outlines in place of RLE'),
    new Option('--stuff', 'also write the classes that yield no objects, such as wall and floor'),
  ];
  addCommand(program, 'export <dataset>', "write a dataset's labels as COCO", exporting);

  addCommand(program, 'inspect', 'describe a frame, a dataset or a model, and list what is wrong with it', [
    ...inputOptions(),
    option.classes(),
    option.workers(),
  ])
    .argument('<input>', `${INPUT_HELP}; or a model`)
    .argument('[depth]', 'the depth map of that colour image');
}

export function createProgram(): Command {
  const program = new Command('depthcut')
    .description('Superpixels, object masks and a class for every pixel, from colour and depth.')
    .version(version)
    .option('--debug', 'show stack traces')
    // An unknown option is quoted whole, and a queue's address may hold a password.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(rediss?:\/\/).*@/s, '$1')) })
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  addFrameCommands(program);
  addDatasetCommands(program);
  addDataCommands(program);
  addCommand(program, 'serve', 'answer HTTP requests, with the models kept warm', serveOptions());
  addCommand(program, 'worker', 'compute frames for the commands that are given the same --queue', workerOptions());
  addCommand(
    program,
    'fetch <models...>',
    'download what shipped models or model files need, for a machine that will be offline',
    configOptions(),
  );
  addCommand(
    program,
    'stages [kind-or-id]',
    'list the stages, or show the options of some',
    configOptions().slice(0, 1),
  );
  addCommand(program, 'config', 'print the resolved config', [
    option.model('none'),
    ...configOptions(),
    new Option('--schema', 'print the JSON Schema of configs instead'),
  ]);
  addCommand(program, 'studio [dataset]', 'segment, label and train in a browser', [
    count('--port <n>', 'the port on this machine; 0 takes a free one', 0).default(7420),
    option.model('nyu40'),
    ...configOptions(),
  ]);
  addCommand(program, 'demo', 'render a furnished room and label it', [
    option.model('nyu40'),
    option.out(),
    option.overwrite(),
  ]);
  const choosers = program.commands.filter((command) => ['segment', 'train', 'fetch'].includes(command.name()));
  for (const command of [program, ...choosers]) command.addHelpText('after', MODELS_HELP);
  return program;
}
