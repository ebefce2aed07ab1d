import type { ReactNode } from 'react';

export function Swatch({ color }: { color?: string }): ReactNode {
  return <i className="swatch" style={{ backgroundColor: color }} />;
}
