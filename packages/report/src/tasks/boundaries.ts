import { matchBoundaries, scoreBoundaries, type BoundaryScores, type BoundaryTally } from '@depthcut/metrics/internal';
import { COLORS } from './keys';
import { figure, type ReportTask, type Sketch } from './task';

type Lines = readonly [pixels: Int32Array, name: string, color: string];

/** Later lines cover earlier ones. */
function sketchLines(pixelCount: number, ...lines: Lines[]): Sketch {
  const ids = new Uint8Array(pixelCount);
  const keys = lines.map(([pixels, name, color], index) => {
    for (const pixel of pixels) ids[pixel] = index + 1;
    return { id: index + 1, name, color };
  });
  return { style: 'lines', ids, keys };
}

export const boundariesTask: ReportTask<Float32Array, BoundaryTally, BoundaryScores> = {
  headline: [
    figure('ods', 'ODS', 'The F-measure at the best threshold for all frames', 'fraction'),
    figure('ois', 'OIS', 'The F-measure when each frame has its own best threshold', 'fraction'),
    figure('averagePrecision', 'Average precision', 'The area under the precision and recall curve', 'fraction'),
    { key: 'threshold', label: 'Threshold', hint: 'The boundary strength that gives ODS', format: 'fraction' },
  ],
  frameColumns: [figure('f', 'F-measure', "At the frame's own best threshold", 'fraction')],
  describeFrame: (tally) => ({ values: [scoreBoundaries([tally]).ois] }),

  chart: ({ curve }) => ({
    title: 'Precision against recall',
    hint: 'Of boundary pixels, with a point for each threshold',
    x: { label: 'Recall', scale: 'fraction' },
    series: [
      {
        label: 'Precision',
        points: curve.filter(({ recall }) => recall > 0).map(({ recall, precision }) => [recall, precision]),
      },
    ],
  }),

  sketch(strength, tally, { truth }) {
    // A frame with no true boundary has no best threshold.
    const threshold = scoreBoundaries([tally]).threshold || 0.5;
    const { wanted, found, missed, spurious } = matchBoundaries(strength, truth, threshold);
    return {
      truth: sketchLines(strength.length, [wanted, 'true boundary', '#ffffff']),
      prediction: sketchLines(strength.length, [found, `strength from ${threshold.toFixed(2)}`, COLORS.line]),
      error: sketchLines(
        strength.length,
        [found, 'found', COLORS.right],
        [missed, 'missed', COLORS.wrong],
        [spurious, 'false', COLORS.doubtful],
      ),
    };
  },
};
