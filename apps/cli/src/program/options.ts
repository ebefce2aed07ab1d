// Options that several commands share. Nothing heavy is imported here, so that help and wrong calls are quick.
import { InvalidArgumentError, Option } from 'commander';

export interface CommonOptions {
  readonly json?: boolean;
  readonly debug?: boolean;
  readonly workers?: number;
}

export interface ConfigOptions {
  readonly config?: string;
  readonly set?: readonly string[];
  readonly model?: string;
}

export interface InputOptions {
  readonly split?: string;
  readonly classes?: string;
  readonly camera?: string;
  readonly depthUnit?: number;
  readonly depthEncoding?: 'plain' | 'sun';
}

export interface OutputOptions {
  readonly out: string;
  readonly overwrite?: boolean;
}

/** An option that takes a whole number. */
export function count(flags: string, description: string, least: number): Option {
  return new Option(flags, description).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  });
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a positive number, such as 0.001.');
}

function fraction(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.3.');
}

/** An option that may be given several times, each of which adds `items` to a list. */
export function repeatable(flags: string, description: string, items = (text: string) => [text]): Option {
  return new Option(flags, description).argParser((text, earlier: string[] = []) => [...earlier, ...items(text)]);
}

export const option = {
  json: () => new Option('--json', 'print the result as JSON'),
  workers: () => count('--workers <n>', 'worker threads (default: one a core, as far as the memory goes)', 1),
  model: (fallback: string) =>
    new Option('--model <name|file>', `a shipped model, a file, or none (default: ${fallback})`),
  classes: () => new Option('--classes <file>', "a class list to use in place of the dataset's classes.csv"),
  top: (description: string) => count('--top <k>', description, 1),
  overwrite: () =>
    new Option('--overwrite', 'also replace files that depthcut did not write, or that were changed since'),
  out: () => new Option('--out <dir>', 'the output folder').default('depthcut-out'),
  export: (known: string, fallback: string) =>
    repeatable('--export <list>', `any of ${known} (default: ${fallback})`, (text) =>
      text.split(',').map((name) => name.trim()),
    ),
};

export function objectOptions(): Option[] {
  return [
    new Option('--min-score <score>', 'leave out objects that score less; 0 keeps all (default: 0.05)').argParser(
      fraction,
    ),
    repeatable('--only <class,…>', 'list only the objects of these classes'),
  ];
}

export function configOptions(): Option[] {
  return [
    new Option('--config <name|file>', 'a named config, or a YAML or JSON file'),
    repeatable('--set <key.path=value>', 'change one value of the config (repeatable)'),
  ];
}

export function inputOptions(): Option[] {
  return [
    new Option('--split <name>', "only the frames in the dataset's splits/NAME.txt"),
    new Option('--camera <file|preset>', 'the camera (default: a camera.json beside the input)'),
    new Option(
      '--depth-unit <metres>',
      'what one stored step is worth; depth is multiplied by it (0.001 for millimetres)',
    ).argParser(positiveNumber),
    new Option('--depth-encoding <name>', "sun for SUN RGB-D's rotated bits").choices(['plain', 'sun']),
  ];
}
