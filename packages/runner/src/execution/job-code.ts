import { hashOf, type Job } from '@depthcut/engine/internal';
import type { JobCode } from '@depthcut/queue/internal';
import { thisBuild } from '../cache/build';
import { loadedSource } from '../cache/plugin-source';

/** The code that a job needs, as this process has it. */
export function codeOf({ pipeline }: Pick<Job, 'pipeline'>): JobCode {
  const plugins = (pipeline?.plugins ?? []) as readonly string[];
  const sources = plugins.map(loadedSource);
  return {
    plugins,
    source: hashOf(thisBuild().code, ...sources.map(({ code }) => code)),
    data: hashOf(...sources.map(({ data }) => data)),
  };
}
