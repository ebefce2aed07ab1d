import type { ClassList } from '@depthcut/core/internal';
import { confusionMatrix, type LabelTally, type ProposalScores } from '@depthcut/metrics/internal';
import * as Plot from '@observablehq/plot';
import { writePlot } from '../plot';

/** Cells with less of their row than this are left white, which keeps the file small. */
const FAINTEST = 0.01;

export function drawOverlaps(pools: Record<string, ProposalScores>): void {
  const points = Object.entries(pools).flatMap(([input, { curve }]) =>
    curve.flatMap(({ top, bestOverlap, weightedBestOverlap }) => [
      { top, input, overlap: bestOverlap, curve: input },
      { top, input, overlap: weightedBestOverlap, curve: `${input}, by size` },
    ]),
  );
  const channels = { x: 'top', y: 'overlap', z: 'curve' };
  const text = ({ overlap, curve }: (typeof points)[number]): string => `${overlap.toFixed(2)} ${curve}`;
  writePlot('cpmc-overlap.svg', {
    marginRight: 160,
    marginBottom: 36,
    x: { type: 'log', label: 'Proposals kept (k)' },
    y: { domain: [0, 0.9], grid: true, label: 'Best overlap with an object' },
    marks: [
      Plot.line(points, { ...channels, stroke: 'input' }),
      Plot.text(points, Plot.selectLast({ ...channels, text, fill: 'input', textAnchor: 'start', dx: 5 })),
    ],
  });
}

export function drawConfusion(tallies: readonly LabelTally[], classes: ClassList): void {
  const names = classes.map(({ name }) => name);
  const cells = confusionMatrix(tallies, classes).flatMap((pixels, row) => {
    const total = pixels.reduce((sum, count) => sum + count);
    return names.map((predicted, column) => ({ truth: names[row], predicted, share: pixels[column] / total }));
  });
  const axis = { domain: names, tickSize: 0, padding: 0 };
  writePlot('cpmc-confusion.svg', {
    width: 1100,
    height: 1100,
    marginLeft: 130,
    marginBottom: 130,
    x: { ...axis, label: 'Predicted class', tickRotate: -90 },
    y: { ...axis, label: 'True class' },
    color: { type: 'sqrt', domain: [0, 1], scheme: 'blues' },
    marks: [
      Plot.frame(),
      Plot.cell(
        cells.filter(({ share }) => share >= FAINTEST),
        { x: 'predicted', y: 'truth', fill: 'share' },
      ),
    ],
  });
}
