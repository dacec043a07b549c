import { useSelector } from '@xstate/react';
import { ReceiptText } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { loadStatement } from '#actors/billing/statement.ts';
import type { Movement } from '#protocol/billing/routes.ts';
import { formatDate } from '../locales/format.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Card } from '../ui/Card.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { formatDollars } from './dollars.ts';
import { t } from './texts.ts';

const WORDED_TYPES = ['purchase', 'tip', 'adjustment'] as const;

const describe = ({ type, username }: Movement): string =>
  t(`movement.${WORDED_TYPES.find((worded) => worded === type) ?? 'other'}`, { username });

function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section aria-label={title}>
      <h2 className="mb-2 font-display text-lg font-semibold">{title}</h2>
      <Card>{children}</Card>
    </section>
  );
}

function Row({
  text,
  at,
  children,
}: {
  text: string;
  at: string;
  children: ReactNode;
}): ReactElement {
  return (
    <li className="flex items-center justify-between gap-3 px-4 py-3">
      <div className="min-w-0">
        <p className="truncate font-medium">{text}</p>
        <time dateTime={at} className="text-xs text-muted">
          {formatDate(at)}
        </time>
      </div>
      {children}
    </li>
  );
}

/** The member's unfinished purchases, and the latest changes to their balance. */
export function Statement(): ReactElement {
  const version = useSelector(useApp().wallet, ({ context }) => context.version);
  const { data, error, isFailed, reload } = useResource(loadStatement, version);
  if (isFailed) return <ErrorState error={error} onRetry={reload} />;
  if (!data) return <LoadingState />;

  return (
    <>
      {data.unsettled.length > 0 && (
        <Section title={t('page.unsettled')}>
          <ul className="divide-y divide-line">
            {data.unsettled.map(({ order_id, status, amount, tokens, created_at }) => (
              <Row
                key={order_id}
                text={t(status === 'review' ? 'page.review' : 'page.pending', {
                  price: formatDollars(amount),
                })}
                at={created_at}
              >
                <TokenAmount amount={tokens} className="text-muted" />
              </Row>
            ))}
          </ul>
        </Section>
      )}
      <Section title={t('page.movements')}>
        {data.movements.length === 0 ? (
          <EmptyState icon={ReceiptText} title={t('page.empty')} text={t('page.emptyText')} />
        ) : (
          <ul className="divide-y divide-line">
            {data.movements.map((movement) => (
              <Row key={movement.id} text={describe(movement)} at={movement.created_at}>
                <TokenAmount
                  signed
                  amount={movement.token_change}
                  className={movement.token_change > 0 ? 'text-success' : undefined}
                />
              </Row>
            ))}
          </ul>
        )}
      </Section>
    </>
  );
}
