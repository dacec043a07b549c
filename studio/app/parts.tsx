import { Check, Coins, Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import type { GraphTransition } from '../diagram/graph.ts';
import { icon } from '../diagram/shapes.ts';

export function Title({ children }: { children: string }): ReactNode {
  return (
    <>
      <title>{`${children} · Footlight statecharts`}</title>
      <h1>{children}</h1>
    </>
  );
}

export function NotFound({ what }: { what: string }): ReactNode {
  return (
    <div className="document">
      <Title>Not found</Title>
      <p>
        There is no such {what}. It may have been renamed since the link was made.{' '}
        <Link to="/">See all charts</Link>.
      </p>
    </div>
  );
}

/** A titled list, left out when it is empty. */
export function Section({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul className="items">{children}</ul>
    </section>
  );
}

export function MoneyTag(): ReactNode {
  return (
    <span className="tag money">
      <Coins /> Moves money
    </span>
  );
}

/** The sign that the diagram uses for this kind of transition. */
export function CauseIcon({ cause }: Pick<GraphTransition, 'cause'>): ReactNode {
  const __html = icon(cause, { x: 0, y: 0 });
  return (
    <svg
      className="diagram cause"
      viewBox="-1 -1 14 14"
      aria-hidden
      dangerouslySetInnerHTML={{ __html }}
    />
  );
}

export function CopyLink({ children }: { children: string }): ReactNode {
  const location = useLocation();
  const [last, setLast] = useState<{ at: typeof location; isCopied: boolean }>();
  const isCopied = last?.at === location ? last.isCopied : undefined;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(window.location.href);
      setLast({ at: location, isCopied: true });
    } catch {
      setLast({ at: location, isCopied: false });
    }
  };
  return (
    <button onClick={() => void copy()} aria-live="polite">
      {isCopied ? <Check /> : <Link2 />}
      {isCopied === undefined ? children : isCopied ? 'Copied' : 'Copy it from the address bar'}
    </button>
  );
}
