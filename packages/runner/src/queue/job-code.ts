import { thisBuild } from '../cache/build';
import { hashOf } from '../cache/hash';
import { loadedSource } from '../cache/plugin-source';
import type { Job } from '../jobs/job';
import type { JobCode } from './protocol';

export function pluginsOf(job: Job): readonly string[] {
  switch (job.kind) {
    case 'inspect':
      return [];
    case 'collect':
    case 'work':
      return job.plugins;
    case 'export':
      return job.pipeline.plugins;
    case 'score':
      return 'pipeline' in job.source ? job.source.pipeline.plugins : [];
  }
}

/** As this process has it. */
export function codeWith(plugins: readonly string[]): JobCode {
  const sources = plugins.map(loadedSource);
  return {
    plugins,
    source: hashOf(thisBuild().code, ...sources.map(({ code }) => code)),
    data: hashOf(...sources.map(({ data }) => data)),
  };
}
