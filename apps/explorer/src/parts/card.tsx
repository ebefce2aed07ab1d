import type { ReactNode } from 'react';

interface CardProps {
  readonly title: ReactNode;
  readonly hint?: ReactNode;
  readonly tools?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Card({ title, hint, tools, className = '', children }: CardProps): ReactNode {
  return (
    <section className={`card ${className}`}>
      <header>
        <div>
          <h2>{title}</h2>
          {hint && <p>{hint}</p>}
        </div>
        {tools && <div className="tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}
