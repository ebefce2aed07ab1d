import { readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { ConfigError } from '@depthcut/core';
import { encodeText } from '@depthcut/io/internal';
import { checkOutputs, readInputFile, removeAbandoned, writeOutputs } from '@depthcut/io/internal/node';
import type { EvaluationRequest } from '@depthcut/runner/internal';
import { checkComparable, embedReport, extractReport, REPORT_PAGE, type Report } from '@depthcut/report/internal';

const DEFAULT_PICTURES = 100;

export interface ReportFlags {
  readonly task: string;
  readonly split?: string;
  readonly report?: string;
  readonly compare?: string;
  readonly pictures?: number;
  readonly overwrite?: boolean;
}

interface ReportWriter {
  readonly options: EvaluationRequest['report'];
  /** Returns the page's path. */
  write(report: Report): string;
}

async function readBaseline(folderOrPage: string, task: string): Promise<Report> {
  const isFolder = statSync(folderOrPage, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder ? join(folderOrPage, REPORT_PAGE) : folderOrPage;
  const baseline = extractReport(new TextDecoder().decode((await readInputFile(path)).bytes), path);
  checkComparable(task, baseline, path);
  return baseline;
}

/** Finds out before any frame is scored whether the report can be written. Undefined if none is asked for. */
export async function prepareReport(dataset: string, flags: ReportFlags): Promise<ReportWriter | undefined> {
  const { task, split, report: folder, compare, pictures, overwrite } = flags;
  if (folder === undefined) {
    if (compare === undefined && pictures === undefined) return undefined;
    throw new ConfigError(`${compare === undefined ? '--pictures' : '--compare'} needs --report DIR.`);
  }
  const output = { folder, overwrite, option: '--report' };
  checkOutputs(output, [REPORT_PAGE]);
  const baseline = compare === undefined ? undefined : await readBaseline(compare, task);
  const page = readFileSync(new URL(import.meta.resolve('@depthcut/explorer/index.html')), 'utf8');

  const nameOf = (path: string): string => basename(resolve(path));
  return {
    options: {
      name: nameOf(folder),
      dataset: nameOf(dataset) + (split === undefined ? '' : ` (${split})`),
      pictures: pictures ?? DEFAULT_PICTURES,
      baseline,
    },
    write(report) {
      removeAbandoned(output);
      writeOutputs(output, [{ path: REPORT_PAGE, bytes: encodeText(embedReport(page, { report, baseline })) }]);
      return join(folder, REPORT_PAGE);
    },
  };
}
