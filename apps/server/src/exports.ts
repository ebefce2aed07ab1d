import { extname } from 'node:path';
import { outputPath, type OutputKind } from '@depthcut/io/internal';
import { OPERATIONS, type OperationName } from '@depthcut/engine/internal';

export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

export const JSON_TYPE = 'application/json';
const MEDIA_TYPES: Partial<Record<string, string>> = { '.png': 'image/png', '.jpg': 'image/jpeg', '.json': JSON_TYPE };

export function exportsOf(operation: OperationName): string[] {
  return Object.keys(OPERATIONS[operation].exporters);
}

/** The command's, but for the picture, which a program has no use for. */
export function usualExportsOf(operation: OperationName): string[] {
  return OPERATIONS[operation].defaultExports.filter((name) => name !== 'overlay');
}

export function mediaTypeOf(name: string): string {
  return MEDIA_TYPES[extname(outputPath(name as OutputKind, 'frame'))] ?? 'application/octet-stream';
}
