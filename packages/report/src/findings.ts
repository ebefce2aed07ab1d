// What a report takes from one frame. This runs on the workers, beside the scoring.
import { InputError, type Frame, type Host } from '@depthcut/core';
import { BENCHMARKS, openScoreJob, type Scored, type ScoreJob, type Work } from '@depthcut/engine/internal';
import { sameSize } from '@depthcut/geometry/internal';
import type { Picture } from './format';
import { sumOverlaps } from './overlap-curve';
import { encodePicture } from './picture';
import { REPORT_TASKS } from './tasks';
import type { FrameDescription } from './tasks/task';

/** Scores frames, and gathers what a report shows of each. */
export interface ReportJob extends ScoreJob {
  readonly kind: 'report';
  readonly pictures: boolean;
  readonly top?: number;
}

export interface Findings extends FrameDescription {
  /** Milliseconds by stage. */
  readonly timings?: Readonly<Record<string, number>>;
  readonly picture?: Picture;
}

export function openReportJob(job: ReportJob, host: Host): Promise<Work<ScoreJob>> {
  const { benchmark, pictures, top } = job;
  const task = REPORT_TASKS[benchmark];
  return openScoreJob(job, host, async (scored): Promise<Findings> => {
    const { found, tally, context, run } = scored;
    // The times are copied before anything more is asked of the run.
    const findings = { ...task.describeFrame(tally, { ...context, top }), timings: run && { ...run.timings } };
    // Where labels were made from proposals, those are scored too: they limit how good the labels can be.
    const { proposals } = BENCHMARKS;
    if (run && 'ranker' in run.timings)
      findings.overlaps ??= sumOverlaps(proposals.tally(await proposals.find(run, context), context));
    if (!pictures) return findings;
    const photo = scored.frame ?? (await readPhoto(scored, host));
    return {
      ...findings,
      picture: await encodePicture(task.sketch(found, tally, { ...context, top }), context, photo),
    };
  });
}

/** The scores of saved results do not depend on the colour image, so an unusable one only costs the backdrop. */
async function readPhoto({ reference: { name, color }, size }: Scored, host: Host): Promise<Frame | undefined> {
  try {
    const { frame } = await (await host.get('frames')).readFrame({ name, color });
    return sameSize(frame, size) ? frame : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
