// Everything that is tried on the release and on today's build alike.
import { OUTCOMES, PROGRAMS, runExample, runProgram } from './code';
import { linesOf, runLines } from './commands';
import { type Project, readFixture } from './project';
import { listOptions, listStages, READERS, readExample, resolveSettings } from './settings';

/** Gives what a user would notice. `needs` lends what npm cannot install. */
type Trial = (project: Project, needs: { redis(): Promise<string>; shared(path: string): string }) => Promise<unknown>;

const NYU_FILES = {
  'nyu_depth_v2_labeled.mat': 'two-frames-v73.mat',
  'splits.mat': 'splits.mat',
  'classMapping40.mat': 'classMapping40.mat',
  'class13Mapping.mat': 'class13Mapping.mat',
};

function tryLines(text: string): Trial {
  return async (project, { redis, shared }) => {
    for (const [name, sample] of text.includes('.mat') ? Object.entries(NYU_FILES) : [])
      project.link(shared(`samples/nyu-mat/${sample}`), name);
    if (text.includes('labelme-folder')) project.remove('my-data/labels/r4.png', 'my-data/instances/r4.png');
    // Cuts at pixel level take minutes on a view of the usual size.
    const lines = linesOf(text).map((line) =>
      line.includes('size: 1}') ? `${line} --set scene.focalLength=25` : line,
    );
    return runLines(project, lines, text.includes('redis:') ? await redis() : '');
  };
}

export function listTrials() {
  const trials: Record<string, Trial> = { settings: resolveSettings, stages: listStages, options: listOptions };
  for (const [name, { language, text }] of Object.entries(readFixture('examples.json'))) {
    if (name in OUTCOMES) trials[name] = (project) => runExample(project, text, OUTCOMES[name]);
    if (name in READERS) trials[name] = (project) => readExample(project, name);
    if (language === 'sh' && linesOf(text).length > 0) trials[name] = tryLines(text);
  }
  for (const name of PROGRAMS) {
    trials[name] = async (project, { redis }) => {
      if (name === 'queue.js') project.env.REDIS_URL = await redis();
      return runProgram(project, name);
    };
  }
  return trials;
}
