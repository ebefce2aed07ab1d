import type { ImportOptions, ImportSummary } from './import-job';

export type { ImportOptions, ImportSummary };

/** Makes a dataset folder, or adds to one. A frame that cannot be read is reported, and does not stop the others. */
export async function importDataset(options: ImportOptions): Promise<ImportSummary> {
  // Loaded on demand, so that other commands and worker threads start sooner.
  const { runImport } = await import('./import-dataset');
  return runImport(options);
}
