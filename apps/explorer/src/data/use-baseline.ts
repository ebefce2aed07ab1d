import { checkComparable, extractReport, type PageData } from '@depthcut/report/internal';
import { useEffect, useState } from 'react';
import { openRun, type Run } from './run';

export interface BaselineControl {
  readonly baseline?: Run;
  /** Why the last file was refused. */
  readonly problem?: string;
  readonly isDragging: boolean;
  load(file: File | undefined): Promise<void>;
  clear(): void;
}

/** The run to compare with: the one written into the page, or one that is picked or dropped anywhere on it. */
export function useBaseline(data: PageData): BaselineControl {
  const [baseline, setBaseline] = useState(() => data.baseline && openRun(data.baseline));
  const [problem, setProblem] = useState<string>();
  const [isDragging, setDragging] = useState(false);

  async function load(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      const page = await file.text().catch(() => '');
      const report = extractReport(page, file.name);
      checkComparable(data.report.task, report, file.name);
      setBaseline(openRun(report));
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  useEffect(() => {
    const listeners = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop'): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setDragging(type === 'dragover');
        if (type === 'drop') void load(event.dataTransfer.files[0]);
      };
      addEventListener(type, handle, listeners);
    };
    (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
    return () => listeners.abort();
  }, []);

  return { baseline, problem, isDragging, load, clear: () => setBaseline(undefined) };
}
