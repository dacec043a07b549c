import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { isEarner } from '#protocol/billing/rules.ts';
import { FreeTokens } from '../promotions/FreeTokens.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Earnings } from '../tips/Earnings.tsx';
import { TipFeed } from '../tips/TipFeed.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { Notice } from '../ui/Notice.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { Statement } from './Statement.tsx';
import { t } from './texts.ts';
import { useBalance } from './useBalance.ts';

function Wallet({ mayBuy }: { mayBuy: boolean }): ReactElement {
  const app = useApp();
  return (
    <>
      <Card className="flex flex-wrap items-center justify-between gap-4 p-5">
        <p className="flex flex-col gap-1">
          <span className="text-sm text-muted">{t('balance')}</span>
          <TokenAmount amount={useBalance()} className="font-display text-4xl" />
        </p>
        {mayBuy && (
          <Button size="lg" icon={Plus} onClick={() => app.openModal({ name: 'purchase' })}>
            {t('buy')}
          </Button>
        )}
      </Card>
      {mayBuy && <FreeTokens />}
      <Statement />
    </>
  );
}

/** A model's earnings, or a member's balance. A model who still holds tokens sees both. */
export default function TokensScreen(): ReactElement {
  const { user } = useIdentity();
  const hasTokens = useBalance() > 0;
  const isModel = user.type === 'model';

  return (
    <>
      {user.compliance_status === 'pending' && <Notice>{t('page.applicant')}</Notice>}
      {isModel && (
        <>
          <Earnings />
          <Link
            to="/creator/earnings"
            className={buttonClass({ variant: 'secondary', className: 'self-start' })}
          >
            {t('page.earnings')}
          </Link>
          <section>
            <h2 className="mb-2 font-display text-lg font-semibold">{t('page.tips')}</h2>
            <Card>
              <TipFeed />
            </Card>
          </section>
        </>
      )}
      {(!isModel || hasTokens) && <Wallet mayBuy={!isEarner(user)} />}
    </>
  );
}
