import { useSelector } from '@xstate/react';
import { ReceiptText } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { loadStatement } from '#actors/billing/statement.ts';
import type { Movement } from '#protocol/billing/routes.ts';
import { MOVEMENTS_PER_PAGE } from '#protocol/billing/shop-routes.ts';
import { SPEND_TYPES } from '#protocol/ledger/sources.ts';
import { formatDate } from '../locales/format.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { formatDollars } from './dollars.ts';
import { t } from './texts.ts';

const BY_THE_MINUTE = ['private', 'spy', 'cam2cam', 'recording'];
const WORDED_TYPES = [
  ...SPEND_TYPES,
  'purchase',
  'bonus',
  'promo_code',
  'wheel',
  'refund',
  'chargeback',
  'postpay',
  'postpay_returned',
  'spend_refund',
  'adjustment',
] as const;

/** A show moves tokens with every tick, so neighbours of one kind are listed as one. */
function merged(movements: Movement[]): Movement[] {
  const rows: Movement[] = [];
  for (const movement of movements) {
    const last = rows.at(-1);
    const isSameShow = BY_THE_MINUTE.includes(movement.type) && last?.type === movement.type;
    if (isSameShow) last.token_change += movement.token_change;
    else rows.push({ ...movement });
  }
  return rows;
}

function describe({ type, username, token_change }: Movement): string {
  const text = t(`movement.${WORDED_TYPES.find((worded) => worded === type) ?? 'other'}`, {
    username,
  });
  if (token_change > 0 && SPEND_TYPES.some((spend) => spend === type))
    return t('movement.returned', { text });
  return username && type !== 'tip' ? `${text} · ${username}` : text;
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
    <li className="flex items-center justify-between gap-3 py-3 first:pt-0 last:pb-0">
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
  const [before, setBefore] = useState<number>();
  const { data, error, isFailed, reload } = useResource(loadStatement, { version, before });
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
                text={t(`page.${status === 'review' || status === 'pending' ? status : 'unsure'}`, {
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
            {merged(data.movements).map((movement) => (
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
        <div className="flex gap-2 empty:hidden">
          {before && (
            <Button variant="secondary" onClick={() => setBefore(undefined)}>
              {t('page.newer')}
            </Button>
          )}
          {data.movements.length === MOVEMENTS_PER_PAGE && (
            <Button variant="secondary" onClick={() => setBefore(data.movements.at(-1)?.id)}>
              {t('page.older')}
            </Button>
          )}
        </div>
      </Section>
    </>
  );
}
