import clsx from 'clsx';
import { CreditCard, Gavel, Handshake, IdCard, ImageUp, Landmark, LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { Overview } from '#actors/overview/calls.ts';
import { formatNumber } from '../locales/format.ts';
import { Badge } from '../ui/Badge.tsx';
import { t } from './texts.ts';

const QUEUES = [
  { name: 'cases', icon: Gavel, path: '/admin/cases' },
  { name: 'uploads', icon: ImageUp, path: '/admin/uploads' },
  { name: 'identities', icon: IdCard, path: '/admin/identity' },
  { name: 'tickets', icon: LifeBuoy, path: '/admin/support' },
  { name: 'payments', icon: CreditCard, path: '/admin/finance?tab=payments&filter=attention' },
  { name: 'payouts', icon: Landmark, path: '/admin/payouts' },
  { name: 'affiliates', icon: Handshake, path: '/admin/affiliates' },
] as const;

/** A link to each queue that the viewer works on, with its length. */
export function Waiting({ safety, money }: Overview): ReactElement {
  const counts = { ...safety?.waiting, ...money?.waiting };
  const overdue = safety?.overdue_cases ?? 0;
  return (
    <ul aria-label={t('waiting.title')} className="flex flex-wrap gap-3">
      {QUEUES.map(({ name, icon: Icon, path }) => {
        const count = counts[name];
        if (count === undefined) return null;
        return (
          <li key={name} className="flex min-w-0 grow basis-40 sm:basis-52">
            <Link
              to={path}
              className="flex min-w-0 flex-1 items-center gap-3 rounded-card border border-line bg-surface p-3 transition hover:border-line-strong sm:p-4"
            >
              <span
                className={clsx(
                  'grid size-10 shrink-0 place-items-center rounded-full',
                  count > 0 ? 'bg-accent-soft text-accent-ink' : 'bg-soft text-muted',
                )}
              >
                <Icon className="size-5" />
              </span>
              <span className="flex min-w-0 flex-col">
                <span className="flex flex-wrap items-center gap-x-2 font-display text-2xl font-bold tabular-nums">
                  {formatNumber(count)}
                  {name === 'cases' && overdue > 0 && (
                    <Badge tone="danger" className="font-sans">
                      {t('waiting.overdue', { count: overdue })}
                    </Badge>
                  )}
                </span>
                <span className="text-xs wrap-break-word hyphens-auto text-muted sm:text-sm">
                  {t(`waiting.${name}`)}
                </span>
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
