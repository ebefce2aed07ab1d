import { percent, type ClassInfo } from '@depthcut/core/internal';
import { Pencil, Trash2 } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { addClass, changeClass, classNamed, removeClass } from '../../../labelling/internal';
import { useFields } from '../../hooks/use-fields';
import { adoptClasses, setTable } from '../../state/editing';
import { get, set } from '../../state/store';
import { Button, Swatch, TextField } from '../common/controls';

const SHORTCUT_DIGITS = '1234567890';

/** Models meet a dataset's classes by name, so no two may share one. */
function checkedName(text: string, id?: number): string {
  const name = text.trim().normalize();
  const other = classNamed(get().table.classes, name);
  if (!name) throw new Error('A class needs a name.');
  if (other && other.id !== id) throw new Error(`There is already a class "${other.name}".`);
  return name;
}

function addOrChoose(text: string): void {
  const known = classNamed(get().table.classes, text.trim());
  if (known) return set({ classId: known.id, erasing: false });
  const table = addClass(get().table, { name: checkedName(text) });
  setTable(table, table.classes.at(-1)?.id);
  set({ erasing: false });
}

export function ClassPanel(): ReactNode {
  const { table, shown, classId, modelClasses } = useFields('table', 'shown', 'classId', 'modelClasses');
  const [editing, setEditing] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  useEffect(
    () => void list.current?.querySelector('[aria-pressed=true]')?.scrollIntoView({ block: 'nearest' }),
    [classId],
  );
  const shares = useMemo(() => {
    const stored = shown?.annotation?.stored ?? [];
    const pixels = new Float64Array((table.classes.at(-1)?.id ?? 0) + 1);
    for (let pixel = 0; pixel < stored.length; pixel++) pixels[table.classOfStored[stored[pixel]]]++;
    return pixels.map((count) => count / stored.length);
  }, [shown?.annotation, table]);

  return (
    <section className="grow">
      <header>
        <h2>Classes {shown?.annotation && <small>{percent(1 - shares[0], 0)} labelled</small>}</h2>
        <Button
          icon={Pencil}
          className="quiet"
          pressed={editing}
          disabled={table.classes.length === 0}
          action={() => setEditing(!editing)}
        >
          Edit
        </Button>
      </header>
      <TextField
        aria-label="New class"
        placeholder="Add or find a class"
        list="class-names"
        value=""
        onCommit={addOrChoose}
      />
      <datalist id="class-names">
        {[...new Set([...table.classes, ...modelClasses].map(({ name }) => name))].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <ul ref={list} className="classes scroll" aria-label="Classes">
        {table.classes.map((info, position) => (
          <li key={info.id}>
            {editing ? (
              <ClassEditor info={info} removable={table.classes.length > 1} />
            ) : (
              <Button pressed={info.id === classId} action={() => set({ classId: info.id, erasing: false })}>
                <Swatch color={info.color} />
                <span>{info.name}</span>
                {shares[info.id] > 0 && <small aria-hidden>{percent(shares[info.id])}</small>}
                <kbd aria-hidden>{SHORTCUT_DIGITS[position]}</kbd>
              </Button>
            )}
          </li>
        ))}
        {table.classes.length === 0 && (
          <li className="advice">
            <p>Type the name of your first class above.</p>
            {modelClasses.length > 0 && (
              <Button action={() => adoptClasses(modelClasses)}>
                Or take the model's {modelClasses.length} classes
              </Button>
            )}
          </li>
        )}
      </ul>
    </section>
  );
}

function ClassEditor({ info, removable }: { info: ClassInfo; removable: boolean }): ReactNode {
  const { id, name, color, object } = info;
  const change = (changed: Partial<ClassInfo>): void => setTable(changeClass(get().table, id, changed));
  const remove = (): void => {
    if (confirm(`Remove "${name}"? Its pixels will count as unlabelled in every frame.`))
      setTable(removeClass(get().table, id));
  };
  return (
    <>
      <input
        type="color"
        aria-label={`Colour of ${name}`}
        value={color}
        onChange={({ target }) => change({ color: target.value })}
      />
      <TextField
        aria-label={`Name of ${name}`}
        value={name}
        onCommit={(text) => change({ name: checkedName(text, id) })}
      />
      <label title="Off for wall, floor and the like, which yield no objects">
        <input type="checkbox" checked={object} onChange={({ target }) => change({ object: target.checked })} /> object
      </label>
      <Button icon={Trash2} className="quiet" title={`Remove ${name}`} disabled={!removable} action={remove} />
    </>
  );
}
