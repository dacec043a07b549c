import type { ReactNode } from 'react';
import type { Position } from '#machines/testing/walker.ts';
import { capitalised, spelledOut } from '../diagram/words.ts';
import { valueAsText } from './walk.ts';

const SHORT_VALUE = 60;
const WIDE_SCREEN = '(min-width: 721px)';

const contextOf = (position: Position): Record<string, unknown> =>
  (position.snapshot.context ?? {}) as Record<string, unknown>;

/** What the chart remembers, with what the last step changed. */
export function ContextTable({ position }: { position: Position }): ReactNode {
  const before = contextOf(position.previous ?? position);
  const entries = Object.entries(contextOf(position));
  if (entries.length === 0) return null;
  return (
    <details className="panel-foot" open={matchMedia(WIDE_SCREEN).matches}>
      <summary>What it remembers</summary>
      <table className="context" aria-label="Context">
        <tbody>
          {entries.map(([name, value]) => {
            const text = valueAsText(value);
            const line = text.replace(/\s+/g, ' ');
            const isChanged = text !== valueAsText(before[name]);
            return (
              <tr key={name} className={isChanged ? 'fresh' : undefined}>
                <th scope="row">
                  {capitalised(spelledOut(name))} {isChanged && <small>changed</small>}
                </th>
                <td>
                  {line.length <= SHORT_VALUE ? (
                    <code>{line}</code>
                  ) : (
                    <details>
                      <summary>
                        <code>{line.slice(0, SHORT_VALUE / 2)}…</code>
                      </summary>
                      <pre>{text}</pre>
                    </details>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </details>
  );
}
