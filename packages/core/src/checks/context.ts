import type { ClassList } from '../data/frame';
import type { ProductName, Products } from '../stage/products';
import type { Stage, StageInputs } from '../stage/stage';

/** What the check of one stage's result on one frame has to go on. */
export interface CheckContext {
  readonly stage: Stage;
  readonly inputs: StageInputs;
  readonly classes: ClassList;
  /** A product that sets the size which the result must have. */
  get<Name extends ProductName>(product: Name): Promise<Products[Name]>;
  /** Throws if the stage's vectors had another length on an earlier frame. */
  checkSteady(columns: number): void;
  /** For a function in the result: what it throws is laid to this stage, not to the one that calls it. */
  guard<Arguments extends unknown[], Result>(work: (...args: Arguments) => Result): (...args: Arguments) => Result;
}
