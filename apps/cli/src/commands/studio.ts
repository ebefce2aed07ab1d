import { startStudio } from '@depthcut/studio';
import type { CommonOptions, ConfigOptions } from '../program/options';
import { printJson } from '../terminal/format';

interface StudioOptions extends CommonOptions, ConfigOptions {
  readonly port: number;
}

/** The server keeps the process alive until it is interrupted. */
export async function studio(args: string[], options: StudioOptions): Promise<void> {
  const dataset = args.at(0);
  const { config, set, port, model } = options;
  const { url } = await startStudio({ dataset, port, config, set, model: model === 'none' ? null : model });
  if (options.json) return printJson({ url, dataset });
  console.log(`The studio is at ${url}`);
  console.log(`Labels are saved ${dataset === undefined ? 'in the browser' : `to ${dataset}`}. Stop it with Ctrl+C.`);
}
