import { CreditCard, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { loadJoinChoices } from '#actors/billing/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass } from '../ui/Button.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { formatDollars } from './dollars.ts';
import { t } from './texts.ts';

const SHOWN = 3;

/** The ways to begin paying, beside sign-up. It is an extra, so it draws nothing until it has loaded. */
export function JoinPanel(): ReactNode {
  const { data } = useResource(loadJoinChoices);
  if (!data?.regular.length) return null;
  const way = buttonClass({ variant: 'secondary', className: 'flex-1' });
  return (
    <section
      aria-label={t('join.title')}
      className="mt-6 flex flex-col gap-3 border-t border-line pt-5"
    >
      <p className="text-sm text-muted">{t('join.text')}</p>
      <div className="grid grid-cols-3 gap-2">
        {data.regular.slice(0, SHOWN).map(({ biller_link, promo, tokens, amount }) => (
          <a
            key={tokens}
            href={promo.link ?? biller_link}
            className="flex flex-col items-center rounded-control border border-line p-3 transition hover:bg-soft"
          >
            <TokenAmount amount={tokens} className="text-lg" />
            <span className="text-sm text-muted">{formatDollars(amount)}</span>
          </a>
        ))}
      </div>
      <div className="flex flex-wrap gap-2">
        {data.cc && (
          <a href={data.cc} className={way}>
            <CreditCard className="size-4" />
            {t('join.card')}
          </a>
        )}
        {data.pp && (
          <a href={data.pp} className={way}>
            <Wallet className="size-4" />
            {t('join.wallet')}
          </a>
        )}
      </div>
    </section>
  );
}
