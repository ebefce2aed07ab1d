import type { ReactNode } from 'react';
import { CellFrames } from '../classes/cell-frames';
import { ClassTable } from '../classes/class-table';
import { useSession } from '../data/session';
import { Card } from '../parts/card';

export function Classes(): ReactNode {
  const { classTable } = useSession().run;
  return (
    <div className="split">
      <Card title="Classes" hint="Those that occur in the truth. Click a heading to sort, or a class for its frames">
        {classTable && <ClassTable table={classTable} />}
      </Card>
      <CellFrames />
    </div>
  );
}
