import { X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { set } from '../../state/store';
import { Button } from './controls';

const close = (): void => set({ dialog: undefined });

export function Dialog({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <header>
        <h2>{title}</h2>
        <Button icon={X} title="Close" className="quiet" action={close} />
      </header>
      {children}
    </dialog>
  );
}
