import { once, sum } from '@depthcut/core/internal';
import {
  runFrames,
  type Evaluation,
  type Recorder,
  type ScoreJob,
  type ScoreResult,
  type Workplace,
} from '@depthcut/engine/internal';
import { selectQuantile } from '@depthcut/geometry/internal';
import type { FrameReference } from '@depthcut/io/internal';
import { choosePictures } from './choose-pictures';
import { ConfusionSums } from './confusion';
import type { Findings, ReportJob } from './findings';
import { REPORT_VERSION, type Picture, type Report, type Table } from './format';
import { addOverlaps, overlapChart, type OverlapSums } from './overlap-curve';
import { describeSubject, listSettings } from './settings';
import { REPORT_TASKS } from './tasks';
import type { ReportTask } from './tasks/task';

export interface ReportOptions {
  /** What the page calls the run, and its frames. */
  readonly name: string;
  readonly dataset: string;
  /** The most frames to picture. */
  readonly pictures: number;
  /** A report that this one will be compared with. */
  readonly baseline?: Report;
}

const SLOW_QUANTILE = 0.9;
/** Of a frame's scores: more would only fill the page. */
const DIGITS = 6;

/**
 * Builds a report as frames are scored, and keeps only a few numbers of each. Which frames deserve a picture is known
 * at the end, so those are run again, unless there is room for all.
 */
export class ReportRecorder implements Recorder {
  readonly job: ReportJob;
  private readonly task: ReportTask;
  private readonly rowOf = new Map<FrameReference, number>();
  private readonly frames: Table;
  private readonly confusion = new ConfusionSums();
  private readonly classSums = new Map<number, number[]>();
  private readonly timings = new Map<string, number[]>();
  private readonly pictures = new Map<number, Picture>();
  private overlaps?: OverlapSums;

  constructor(
    job: ScoreJob,
    frameCount: number,
    private readonly options: ReportOptions,
    private readonly top?: number,
  ) {
    this.job = { ...job, kind: 'report', pictures: frameCount <= options.pictures, top };
    this.task = REPORT_TASKS[job.benchmark];
    this.frames = { columns: [...this.task.frameColumns], rows: [] };
  }

  add(frame: FrameReference, result: ScoreResult): void {
    const { values, confusion = [], classSums = [], overlaps, timings } = result.findings as Findings;
    const row = this.frames.rows.length;
    this.rowOf.set(frame, row);
    this.frames.rows.push({ name: frame.name, values: values.map((value) => Number(value.toFixed(DIGITS))) });
    this.confusion.add(row, confusion);
    for (const [classId, ...amounts] of classSums) {
      const before = this.classSums.get(classId) ?? [];
      const sums = amounts.map((amount, column) => amount + (before.at(column) ?? 0));
      this.classSums.set(classId, sums);
    }
    if (overlaps) this.overlaps = this.overlaps ? addOverlaps(this.overlaps, overlaps) : overlaps;
    if (timings) this.addTimings(timings);
    this.addPicture(frame, result);
  }

  async finish(place: Workplace, { scores, failed }: Evaluation): Promise<Report> {
    const { job, task, options, top } = this;
    if (!job.pictures && options.pictures > 0) {
      const references = [...this.rowOf.keys()];
      const rows = choosePictures(options.pictures, this.frames, this.confusion.cells(), options.baseline);
      await runFrames(place, {
        step: 'pictures',
        job: { ...job, pictures: true },
        frames: rows.map((row) => references[row]),
        take: (frame, result) => this.addPicture(frame, result),
      });
    }
    const { classes } = job.table;
    return {
      version: REPORT_VERSION,
      name: options.name,
      created: new Date().toISOString(),
      task: job.benchmark,
      subject: describeSubject(job),
      dataset: options.dataset,
      settings: listSettings(job, top),
      headline: task.headline.map((figure) => ({
        ...figure,
        value: (scores as object as Record<string, number>)[figure.key],
      })),
      classes: classes.map(({ id, name, color }) => ({ id, name, color })),
      classTable: task.classTable?.(scores, this.classSums, classes),
      confusion: task.confusionUnit && { unit: task.confusionUnit, cells: this.confusion.cells() },
      charts: [task.chart?.(scores), this.overlaps && overlapChart(this.overlaps)].filter((chart) => !!chart),
      frames: this.frames,
      pictures: [...this.pictures],
      stages: [...this.timings].map(([name, times]) => {
        const values = Float32Array.from(times);
        return { name, median: selectQuantile(values, 0.5), slow: selectQuantile(values, SLOW_QUANTILE) };
      }),
      failed: [...failed],
    };
  }

  private addTimings(timings: Record<string, number>): void {
    const total = sum(Object.values(timings));
    for (const [name, time] of Object.entries({ total, ...timings })) once(this.timings, name, () => []).push(time);
  }

  private addPicture(frame: FrameReference, result: ScoreResult): void {
    const findings = result.findings as Findings;
    const row = this.rowOf.get(frame);
    if (row === undefined || !findings.picture) return;
    this.pictures.set(row, findings.picture);
    this.confusion.markPictured(row, findings.confusion ?? []);
  }
}
