import { KIND_NAMES, type StageConfig, type StageKind } from '@depthcut/core/internal';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StageEntry } from '../../../engine/catalogue';
import { useFields } from '../../hooks/use-fields';
import { attempt } from '../../state/store';
import { Button, Options } from '../common/controls';
import { OptionFields, setOption, type Path } from './option-fields';

interface StageFormProps {
  readonly kind: StageKind;
  readonly path: Path;
  readonly entry?: StageConfig | null;
  readonly label?: string;
  /** Whether it may be `none`. */
  readonly optional?: boolean;
  /** A descriptor inside another has no pooler or reducer of its own. */
  readonly isPart?: boolean;
  readonly onRemove?: () => unknown;
}

function useStages(kind: StageKind): StageEntry[] {
  return useFields('catalogue').catalogue?.stages.filter((stage) => stage.kind === kind) ?? [];
}

/** The choice of a stage, its options, and the same for the stages nested in it. */
export function StageForm({ kind, path, entry, label = 'use', optional, isPart, onRemove }: StageFormProps): ReactNode {
  const stages = useStages(kind);
  const stage = stages.find(({ id }) => id === entry?.use);
  const inherits = optional && kind === 'pooler' && path.length > 1;
  const nested = Object.entries(stage?.nested ?? {}).filter(([, part]) => !isPart || part.default);
  return (
    <div className="stage">
      <div className="field">
        <span>{label}</span>
        <select
          aria-label={path.join('.')}
          value={entry?.use ?? (inherits && entry === undefined ? '' : 'none')}
          onChange={({ target: { value } }) => attempt(() => setOption(path, value || undefined))}
        >
          {inherits && <option value="">the config&apos;s</option>}
          {optional && <option>none</option>}
          {entry && !stage && <option>{entry.use}</option>}
          <Options of={stages.map(({ id }) => id)} />
        </select>
        {onRemove && <Button icon={X} className="quiet" title={`Remove ${entry?.use}`} action={onRemove} />}
      </div>
      {stage && entry && (
        <>
          <p>{stage.description}</p>
          <OptionFields schemas={stage.options} path={path} values={entry} />
          {nested.map(([key, part]) => (
            <StageForm
              key={key}
              kind={part.kind}
              path={[...path, key]}
              entry={entry[key] as StageConfig | null | undefined}
              label={key}
              optional={!part.default}
              isPart
            />
          ))}
        </>
      )}
    </div>
  );
}

type StageListProps = Pick<StageFormProps, 'kind' | 'path'> & { readonly entries: readonly StageConfig[] };

export function StageList({ kind, path, entries }: StageListProps): ReactNode {
  const stages = useStages(kind);
  return (
    <>
      {entries.map((entry, index) => (
        <StageForm
          key={index}
          kind={kind}
          path={[...path, index]}
          entry={entry}
          onRemove={() => setOption(path, entries.toSpliced(index, 1))}
        />
      ))}
      <select
        className="dashed"
        aria-label={`Add to ${path.join('.')}`}
        value=""
        onChange={({ target: { value } }) => attempt(() => setOption(path, [...entries, value]))}
      >
        <option value="">Add a {KIND_NAMES[kind]}…</option>
        <Options of={stages.map(({ id }) => id)} />
      </select>
    </>
  );
}
