import { Option } from 'commander';
import {
  appended,
  configOptions,
  inputOptions,
  option,
  wholeNumber,
  type CommonOptions,
  type ConfigOptions,
  type InputOptions,
} from './options';

export interface ServeOptions extends CommonOptions, Omit<ConfigOptions, 'model'>, InputOptions {
  readonly model?: readonly string[];
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  readonly largeWorkers?: number;
  readonly maxWaiting?: number;
  /** MiB. */
  readonly maxBody?: number;
}

export function serveOptions(): Option[] {
  const [, ...frameOptions] = inputOptions();
  return [
    new Option('--port <n>', 'the port; 0 takes a free one').argParser(wholeNumber(0)).default(7430),
    new Option('--host <address>', 'the address to listen on; any but loopback needs a token').default('127.0.0.1'),
    new Option('--token <text>', 'what requests must send as a bearer token').env('DEPTHCUT_TOKEN'),
    new Option('--model <name|file>', 'a shipped model, a file, or none (repeatable; default: nyu40)').argParser(
      appended((text) => [text]),
    ),
    ...configOptions(),
    ...frameOptions,
    option.workers(),
    new Option('--large-workers <n>', 'further threads, for frames above 2048×1536 pixels (default: 1)').argParser(
      wholeNumber(0),
    ),
    new Option('--max-waiting <n>', 'requests that may wait for a thread (default: two a thread)').argParser(
      wholeNumber(0),
    ),
    new Option('--max-body <mib>', 'the largest request (default: 32)').argParser(wholeNumber(1)),
  ];
}
