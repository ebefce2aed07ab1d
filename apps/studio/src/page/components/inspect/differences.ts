import type { Config } from '@depthcut/core/internal';
import { isSame } from '../../state/pipeline';

type Tree = Readonly<Record<string, unknown>>;

const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  return isTree(value) && 'use' in value ? String(value.use) : JSON.stringify(value ?? 'none').replaceAll('"', '');
}

/** What `own` has that `other` has not, as `path: value`. Where stages differ, their options are not compared. */
function describe(own: unknown, other: unknown, path: readonly string[]): string[] {
  if (isSame(own, other)) return [];
  const holdsStages = Array.isArray(own) && own.every(isTree);
  const descends =
    isTree(own) && isTree(other) && (holdsStages || 'use' in own ? show(own) === show(other) : !Array.isArray(own));
  if (!descends) return [`${path.join('.')}: ${show(own)}`];
  return Object.keys({ ...own, ...other }).flatMap((key) =>
    describe(own[key], other[key], [...path, holdsStages ? show(own[key]) : key]),
  );
}

/** A caption for each of two configs. */
export function differences(first: Config, second: Config): string[] {
  return [describe(first, second, []), describe(second, first, [])].map(
    (lines) => lines.join(', ') || 'The same config',
  );
}
