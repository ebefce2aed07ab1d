import type { Table } from '@depthcut/report/internal';
import { Fragment, useState, type ReactNode } from 'react';
import { difference, formatValue, sortBy } from '../data/format';
import { leadingCell, type Value } from '../data/run';
import { useSession } from '../data/session';
import { Delta } from '../parts/delta';
import { Swatch } from '../parts/swatch';

type Row = Table['rows'][number];

/** By name where there is no column. */
interface Order {
  readonly column?: number;
  readonly byChange?: boolean;
  readonly descending?: boolean;
}

export function ClassTable({ table: { columns, rows } }: { table: Table }): ReactNode {
  const { run, baseline, cell, selectCell } = useSession();
  const [order, setOrder] = useState<Order>({ column: 0, descending: true });
  const before = new Map(baseline?.classTable?.rows.map(({ name, values }) => [name, values]));
  const changeOf = ({ name, values }: Row, column: number): Value =>
    difference(values[column], before.get(name)?.[column]);
  const sortKey = (row: Row): Value | string => {
    if (order.column === undefined) return row.name;
    return order.byChange ? changeOf(row, order.column) : row.values[order.column];
  };

  function heading(label: string, hint: string, { column, byChange }: Order): ReactNode {
    const isCurrent = order.column === column && order.byChange === byChange;
    const descending = isCurrent ? !order.descending : column !== undefined;
    return (
      <th aria-sort={isCurrent ? (order.descending ? 'descending' : 'ascending') : undefined}>
        <button title={hint} onClick={() => setOrder({ column, byChange, descending })}>
          {label}
        </button>
      </th>
    );
  }

  return (
    <table className="classes">
      <thead>
        <tr>
          {heading('Class', 'Sort by name', {})}
          <td />
          {columns.map(({ key, label, hint, better }, column) => (
            <Fragment key={key}>
              {heading(label, hint, { column })}
              {baseline && better && heading('Δ', `${label}: the change from the baseline`, { column, byChange: true })}
            </Fragment>
          ))}
        </tr>
      </thead>
      <tbody>
        {sortBy(rows, sortKey, order.descending).map((row) => {
          const { name, classId = 0, values } = row;
          const isSelected = cell?.trueId === classId;
          return (
            <tr key={classId} aria-selected={isSelected} onClick={() => selectCell(leadingCell(run, classId))}>
              <th scope="row">
                <button title={name}>
                  <Swatch color={run.classColor(classId)} />
                  {name}
                </button>
              </th>
              <td className="bars">
                <i style={{ width: `${100 * (values[0] ?? 0)}%` }} />
                {baseline && <i className="before" style={{ width: `${100 * (before.get(name)?.[0] ?? 0)}%` }} />}
              </td>
              {columns.map((figure, column) => (
                <Fragment key={figure.key}>
                  <td>{formatValue(values[column], figure.format)}</td>
                  {baseline && figure.better && (
                    <td>
                      <Delta change={changeOf(row, column)} figure={figure} />
                    </td>
                  )}
                </Fragment>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
