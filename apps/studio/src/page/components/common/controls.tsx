import type { LucideIcon } from 'lucide-react';
import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { attempt } from '../../state/store';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  readonly icon?: LucideIcon;
  /** Makes it a toggle. */
  readonly pressed?: boolean;
  readonly shortcut?: string;
  /** If it fails, the page says why. */
  readonly action?: () => unknown;
}

/** With no children, its `title` names it. */
export function Button({ icon: Icon, pressed, shortcut, action, title, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      aria-label={children === undefined ? title : undefined}
      title={shortcut ? `${title ?? 'Shortcut'} (${shortcut})` : title}
      onClick={action && (() => attempt(action))}
      {...rest}
    >
      {Icon && <Icon size={15} aria-hidden />}
      {children}
    </button>
  );
}

/** A button that opens its children below it. Any click closes them. */
export function Menu({ label, icon, children }: { label: string; icon: LucideIcon; children: ReactNode }): ReactNode {
  const id = useId();
  const [place, setPlace] = useState({ top: 0, right: 0 });
  const placeUnder = (button: Element): void => {
    const { bottom, right } = button.getBoundingClientRect();
    setPlace({ top: bottom + 6, right: innerWidth - right });
  };
  return (
    <>
      <Button
        icon={icon}
        popoverTarget={id}
        onFocus={({ currentTarget }) => placeUnder(currentTarget)}
        onPointerDown={({ currentTarget }) => placeUnder(currentTarget)}
      >
        {label}
      </Button>
      <div
        id={id}
        popover="auto"
        className="menu"
        style={place}
        onClick={({ currentTarget }) => currentTarget.hidePopover()}
      >
        {children}
      </div>
    </>
  );
}

export function MenuItem({ note, children, ...rest }: ButtonProps & { note?: string }): ReactNode {
  return (
    <Button {...rest}>
      <span>
        {children}
        {note && <small>{note}</small>}
      </span>
    </Button>
  );
}

interface TextFieldProps extends Omit<ComponentProps<'input'>, 'value'> {
  readonly value: string;
  readonly onCommit: (text: string) => unknown;
}

/** Hands on its text at Enter or on leaving, and then shows `value` again. */
export function TextField({ value, onCommit, ...rest }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined && draft !== value) attempt(() => onCommit(draft));
    setDraft(undefined);
  };
  return (
    <input
      spellCheck={false}
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={commit}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') setDraft(undefined);
        if (key === 'Enter') currentTarget.blur();
      }}
      {...rest}
    />
  );
}

/** For a `select`. */
export function Options({ of }: { of: readonly unknown[] }): ReactNode {
  return of.map(String).map((name) => <option key={name}>{name}</option>);
}

export function Swatch({ color }: { color: string }): ReactNode {
  return <span className="swatch" style={{ background: color }} />;
}
