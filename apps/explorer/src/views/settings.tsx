import type { ReactNode } from 'react';
import { useSession } from '../data/session';
import { Card } from '../parts/card';

function SettingsTable({ headings, rows }: { headings: string[]; rows: string[][] }): ReactNode {
  return (
    <table className="settings">
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, position) => (
          <tr key={position}>
            {row.map((text, column) => (
              <td key={column}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Settings(): ReactNode {
  const { run, baseline } = useSession();
  const [own, theirs] = [new Map(run.settings), new Map(baseline?.settings)];
  const differences = [...new Set([...own.keys(), ...theirs.keys()])]
    .filter((path) => own.get(path) !== theirs.get(path))
    .map((path) => [path, own.get(path) ?? '–', theirs.get(path) ?? '–']);
  return (
    <>
      {run.failed.length > 0 && (
        <Card title="Frames that failed">
          <SettingsTable headings={['Frame', 'Error']} rows={run.failed.map(({ name, error }) => [name, error])} />
        </Card>
      )}
      {baseline && (
        <Card title="What differs" hint={differences.length === 0 && 'Both runs have the same settings'}>
          {differences.length > 0 && (
            <SettingsTable headings={['Setting', run.name, baseline.name]} rows={differences} />
          )}
        </Card>
      )}
      <Card
        title="Settings"
        hint={`What was scored on ${new Date(run.created).toLocaleString()}, with the config as resolved`}
      >
        <SettingsTable headings={['Setting', 'Value']} rows={run.settings} />
      </Card>
    </>
  );
}
