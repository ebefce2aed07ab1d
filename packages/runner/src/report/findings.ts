// What a report takes from one frame. This runs on the workers, beside the scoring.
import { InputError, type Frame, type FrameRun } from '@depthcut/core';
import { sameSize } from '@depthcut/geometry';
import { readFrame, type FrameReference } from '@depthcut/io/node';
import { BENCHMARKS, type BenchmarkName, type RunContext, type TallyContext } from '../jobs/benchmarks';
import type { SavedFrame } from '../jobs/predictions';
import type { Picture } from './format';
import { sumOverlaps } from './overlap-curve';
import { encodePicture } from './picture';
import { REPORT_TASKS } from './tasks';
import type { FrameDescription } from './tasks/task';

export interface FindingsRequest {
  readonly pictures: boolean;
  readonly top?: number;
}

export interface Findings extends FrameDescription {
  /** Milliseconds by stage. */
  readonly timings?: Readonly<Record<string, number>>;
  readonly picture?: Picture;
}

export interface Examiner {
  ofRun(frame: Frame, run: FrameRun, tally: unknown, context: RunContext): Promise<Findings>;
  ofSaved(frame: FrameReference, saved: SavedFrame, tally: unknown, context: TallyContext): Promise<Findings>;
}

export function openExaminer(benchmark: BenchmarkName, { pictures, top }: FindingsRequest): Examiner {
  const task = REPORT_TASKS[benchmark];
  return {
    async ofRun(frame, run, tally, context) {
      // The times are copied before anything more is asked of the run.
      const findings = { ...task.describeFrame(tally, { ...context, top }), timings: { ...run.timings } };
      // Where labels were made from proposals, those are scored too: they limit how good the labels can be.
      if ('ranker' in run.timings) findings.overlaps ??= sumOverlaps(await BENCHMARKS.proposals.tallyRun(run, context));
      if (!pictures) return findings;
      const sketches = task.sketch(await task.fromRun(run, context), tally, { ...context, top });
      return { ...findings, picture: await encodePicture(sketches, context, frame) };
    },
    async ofSaved(frame, saved, tally, context) {
      const findings = task.describeFrame(tally, { ...context, top });
      if (!pictures) return findings;
      const sketches = task.sketch(await task.fromSaved(saved, context), tally, { ...context, top });
      return { ...findings, picture: await encodePicture(sketches, context, await readPhoto(frame, saved)) };
    },
  };
}

/** The scores of saved results do not depend on the colour image, so an unusable one only costs the backdrop. */
async function readPhoto({ color }: FrameReference, saved: SavedFrame): Promise<Frame | undefined> {
  try {
    const photo = await readFrame({ color });
    return sameSize(photo, saved) ? photo : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
