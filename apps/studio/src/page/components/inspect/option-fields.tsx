import { useState, type ReactNode } from 'react';
import type { OptionSchema, OptionSchemas } from '../../../engine/catalogue';
import { changeConfig, isSame, withValue } from '../../state/pipeline';
import { messageOf } from '../../state/store';
import { Options, TextField } from '../common/controls';

export type Path = readonly (string | number)[];

export function setOption(path: Path, value: unknown): Promise<void> {
  return changeConfig((config) => withValue(config, path, value));
}

interface OptionFieldsProps {
  readonly schemas: OptionSchemas;
  readonly path: Path;
  readonly values: Readonly<Record<string, unknown>>;
}

export function OptionFields({ schemas, path, values }: OptionFieldsProps): ReactNode {
  return Object.entries(schemas).map(([key, schema]) => (
    <OptionField key={`${String(values.use)} ${key}`} schema={schema} path={[...path, key]} value={values[key]} />
  ));
}

function OptionField({ schema, path, value }: { schema: OptionSchema; path: Path; value: unknown }): ReactNode {
  const [problem, setProblem] = useState<string>();
  const change = (read: () => unknown): void =>
    void Promise.resolve(read())
      .then((changed) => setOption(path, changed))
      .then(
        () => setProblem(undefined),
        (error: unknown) => setProblem(messageOf(error).replace(/^config: /, '')),
      );
  const name = path.join('.');
  return (
    <div className="option">
      <label
        className="field"
        title={schema.default === undefined ? undefined : `Default: ${JSON.stringify(schema.default)}`}
      >
        <span className={isSame(value, schema.default) ? undefined : 'changed'}>{path.at(-1)}</span>
        {schema.type === 'boolean' ? (
          <input
            type="checkbox"
            aria-label={name}
            checked={value === true}
            onChange={({ target }) => change(() => target.checked)}
          />
        ) : schema.enum ? (
          <select
            aria-label={name}
            value={String(value)}
            onChange={({ target }) => change(() => schema.enum?.[target.selectedIndex])}
          >
            <Options of={schema.enum} />
          </select>
        ) : (
          <TextField
            aria-label={name}
            aria-invalid={problem !== undefined}
            value={typeof value === 'string' ? value : (JSON.stringify(value) ?? '').replaceAll(',', ', ')}
            onCommit={(text) => change(() => parseValue(text, schema))}
          />
        )}
      </label>
      {problem ? <p role="alert">{problem}</p> : <p>{schema.description}</p>}
    </div>
  );
}

/** As `--set` reads it. An empty field means the default. */
async function parseValue(text: string, schema: OptionSchema): Promise<unknown> {
  if (text.trim() === '') return schema.default;
  return schema.type === 'string' ? text : ((await import('yaml')).parse(text) as unknown);
}
