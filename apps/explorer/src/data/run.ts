import type { Cell, Picture, Report, Table } from '@depthcut/report/internal';

export type Value = number | null;

export interface Frame {
  readonly name: string;
  readonly values: readonly Value[];
  readonly picture?: Picture;
}

/** A report, with what it takes to look things up. Runs are matched by the names of their frames and classes. */
export interface Run extends Omit<Report, 'frames' | 'pictures'> {
  readonly frameColumns: Table['columns'];
  readonly frames: readonly Frame[];
  readonly cells: readonly Cell[];
  frameNamed(name: string): Frame | undefined;
  className(id: number): string;
  classColor(id: number): string | undefined;
  /** All pixels or objects of a true class. */
  totalOf(trueId: number): number;
  /** The part of one class that was taken for another; null if the first never occurs. */
  shareOf(trueName: string, predictedName: string): Value;
}

export function openRun({ frames: table, pictures, ...report }: Report): Run {
  const pictureOf = new Map(pictures);
  const frames = table.rows.map((frame, row) => ({ ...frame, picture: pictureOf.get(row) }));
  const framesByName = new Map(frames.map((frame) => [frame.name, frame]));
  const classes = new Map(report.classes.map((info) => [info.id, info]));
  const className = (id: number): string => classes.get(id)?.name ?? 'no class';

  const cells = report.confusion?.cells ?? [];
  const totals = new Map<number, number>();
  for (const { trueId, amount } of cells) totals.set(trueId, (totals.get(trueId) ?? 0) + amount);
  const totalOf = (trueId: number): number => totals.get(trueId) ?? 0;
  const shares = new Map([...totals.keys()].map((id) => [className(id), new Map<string, number>()]));
  for (const { trueId, predictedId, amount } of cells) {
    shares.get(className(trueId))?.set(className(predictedId), amount / totalOf(trueId));
  }

  return {
    ...report,
    frameColumns: table.columns,
    frames,
    cells,
    frameNamed: (name) => framesByName.get(name),
    className,
    classColor: (id) => classes.get(id)?.color,
    totalOf,
    shareOf(trueName, predictedName) {
      const row = shares.get(trueName);
      return row ? (row.get(predictedName) ?? 0) : null;
    },
  };
}

export function isMistake({ trueId, predictedId }: Cell): boolean {
  return trueId !== predictedId;
}

/** A class's largest mistake, or else what it got right. */
export function leadingCell({ cells }: Run, classId: number): Cell | undefined {
  const own = cells.filter(({ trueId }) => trueId === classId);
  return own.find(isMistake) ?? own.at(0);
}

/** Why a comparison of the two may mislead. */
export function caveats(run: Run, baseline: Run): string[] {
  const shared = run.frames.filter(({ name }) => baseline.frameNamed(name)).length;
  const classNames = ({ classes }: Run): string => JSON.stringify(classes.map(({ name }) => name).sort());
  const crop = ({ settings }: Run): string | undefined => new Map(settings).get('crop');
  return [
    shared < Math.max(run.frames.length, baseline.frames.length) &&
      `The runs scored different frames: ${run.frames.length} and ${baseline.frames.length}, with ${shared} in common.`,
    classNames(run) !== classNames(baseline) && 'The runs have different class lists.',
    crop(run) !== crop(baseline) && 'Only one of the runs was cropped.',
  ].filter((caveat) => caveat !== false);
}
