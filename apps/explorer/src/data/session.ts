import type { Cell } from '@depthcut/report/internal';
import { createContext, use } from 'react';
import type { Frame, Run } from './run';

/** A frame shown large, and those that the arrow keys lead to. */
export interface Enlarged {
  readonly frames: readonly Frame[];
  readonly position: number;
  readonly focus?: Cell;
}

export interface Session {
  readonly run: Run;
  readonly baseline?: Run;
  /** The selected part of the confusion matrix. */
  readonly cell?: Cell;
  selectCell(cell: Cell | undefined): void;
  enlarge(enlarged: Enlarged | undefined): void;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return use(SessionContext) as Session;
}
