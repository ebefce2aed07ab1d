import { InputError } from '@depthcut/core';
import { parsePageData, type PageData, type Report } from './format';

export const REPORT_PAGE = 'index.html';

const DATA_ELEMENT = /(<script id="report-data" type="application\/json">)([^<]*)/;

/** The explorer's page with its data inside. With every `<` escaped, no name can end the element or start another. */
export function embedReport(page: string, data: PageData): string {
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return page.replace(DATA_ELEMENT, (_, opening: string) => opening + json);
}

/** The run that a page reports on. The page is only searched as text: none of its code runs. */
export function extractReport(page: string, fileName: string): Report {
  const json = DATA_ELEMENT.exec(page)?.[2];
  if (json === undefined) {
    throw new InputError(`${fileName}: is not a report. Give the ${REPORT_PAGE} that evaluate --report wrote.`);
  }
  try {
    return parsePageData(json).report;
  } catch (cause) {
    throw new InputError(`${fileName}: is a damaged report, or one of another version. Write it again.`, { cause });
  }
}

/** Throws if the two cannot be compared at all. */
export function checkComparable(task: string, baseline: Report, fileName: string): void {
  if (baseline.task === task) return;
  throw new InputError(
    `${fileName}: scores ${baseline.task}, but this run scores ${task}, so they cannot be compared.`,
  );
}
