import type { Vector3 } from '@depthcut/core/internal';
import type { RigidTransform } from '@depthcut/geometry/internal';
import type { Fields } from './fields';

const ROTATION_TOLERANCE = 0.01;
/** Metres between two cameras of one rig. More than this is millimetres. */
const MAX_BASELINE = 2;

/** `depthToColor`: a 4x4 or 3x4 matrix by rows, or `{ rotation, translation }`. */
export function readDepthToColor(fields: Fields): RigidTransform {
  const transform = fromMatrix(fields.numbers('depthToColor')) ?? fromParts(fields.child('depthToColor'));
  if (!transform) {
    throw fields.error(
      '"depthToColor" must be a 4x4 matrix by rows, or a "rotation" of three rows with a "translation".',
    );
  }
  const { rotation, translation } = transform;
  const product = (first: Vector3, second: Vector3): number =>
    first.reduce((sum, value, axis) => sum + value * second[axis], 0);
  const errors = rotation.flatMap((first) =>
    rotation.map((second) => product(first, second) - Number(first === second)),
  );
  if (errors.some((error) => !(Math.abs(error) < ROTATION_TOLERANCE)))
    throw fields.error('"depthToColor" does not hold a rotation.');
  const baseline = Math.hypot(...translation);
  if (baseline > MAX_BASELINE) {
    throw fields.error(
      `"depthToColor" puts the cameras ${baseline.toFixed(1)} m apart. Give its translation in metres.`,
    );
  }
  return transform;
}

function fromMatrix(matrix?: number[]): RigidTransform | undefined {
  if (!matrix || ![12, 16].includes(matrix.length) || matrix.slice(12, 15).some((value) => value !== 0))
    return undefined;
  return { rotation: rowsOf(matrix, 4), translation: [matrix[3], matrix[7], matrix[11]] };
}

function fromParts(parts?: Fields): RigidTransform | undefined {
  const [rotation, translation] = [parts?.numbers('rotation'), parts?.numbers('translation')];
  if (!parts || rotation?.length !== 9 || translation?.length !== 3) return undefined;
  const rows = rowsOf(rotation, 3);
  const isFlat = (parts.get('rotation') as unknown[]).length === 9;
  if (isFlat && rows.some((row, first) => row.some((value, second) => value !== rows[second][first]))) {
    throw parts.error('write "rotation" as three rows. A flat list is ambiguous: RealSense lists it by columns.');
  }
  return { rotation: rows, translation: [translation[0], translation[1], translation[2]] };
}

function rowsOf(matrix: number[], stride: number): RigidTransform['rotation'] {
  const row = (start: number): Vector3 => [matrix[start], matrix[start + 1], matrix[start + 2]];
  return [row(0), row(stride), row(2 * stride)];
}
