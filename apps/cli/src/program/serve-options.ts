import { Option } from 'commander';
import {
  configOptions,
  count,
  inputOptions,
  option,
  repeatable,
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
    count('--port <n>', 'the port; 0 takes a free one', 0).default(7430),
    new Option('--host <address>', 'the address to listen on; any but loopback needs a token').default('127.0.0.1'),
    new Option('--token <text>', 'what requests must send as a bearer token').env('DEPTHCUT_TOKEN'),
    repeatable('--model <name|file>', 'a shipped model, a file, or none (repeatable; default: nyu40)'),
    ...configOptions(),
    ...frameOptions,
    option.workers(),
    count('--large-workers <n>', 'further threads, for frames above 2048×1536 pixels (default: 1)', 0),
    count('--max-waiting <n>', 'requests that may wait for a thread (default: two a thread)', 0),
    count('--max-body <mib>', 'the largest request (default: 32)', 1),
  ];
}
