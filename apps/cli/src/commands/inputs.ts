import { statSync } from 'node:fs';
import { ConfigError } from '@depthcut/core';
import { frameName } from '@depthcut/io/internal';
import { openDataset, type FrameReference } from '@depthcut/io/internal/node';
import type { InputOptions } from '../program/options';

/** The frames of a dataset folder, or the one frame in one or two files. */
export async function framesOf(args: readonly string[], options: InputOptions): Promise<readonly FrameReference[]> {
  const [input, depth] = [args[0], args.at(1)];
  const { split, camera, depthUnit, depthEncoding } = options;
  const isFolder = statSync(input, { throwIfNoEntry: false })?.isDirectory();
  if (depth === undefined && (isFolder ?? split !== undefined)) return (await openDataset(input, options)).frames;
  if (split !== undefined) throw new ConfigError('--split chooses frames of a dataset folder, but files were given.');
  return [{ name: frameName(input), color: input, depth, camera, depthUnit, depthEncoding }];
}
