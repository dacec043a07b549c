import { LoaderPinwheel, Ticket, Vault } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useMatch } from 'react-router-dom';
import { loadSpins } from '#actors/promotions/calls.ts';
import { promotionEvents } from '#protocol/promotions/routes.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

/** The ways to promo codes, the wheel and the vault, and any free tokens that are waiting. */
export function FreeTokens(): ReactNode {
  const app = useApp();
  const { free_tokens_on_hold, vault_wheel, ageVerification } = useIdentity().user;
  const { freeTokensProduct, wheelProduct } = app.config().arePromoProductsEnabled;
  const wheel = useResource(loadSpins);
  useLobbyEvent(promotionEvents.spins, wheel.reload);
  const isInVault = useMatch('/vault') !== null;
  const spins = wheel.data?.spins ?? 0;
  if (!freeTokensProduct && !wheelProduct && free_tokens_on_hold === 0) return null;

  const verify = ageVerification.required && (
    <Button size="sm" onClick={() => app.openModal({ name: 'ageVerification' })}>
      {t('verify')}
    </Button>
  );
  return (
    <Section title={t('title')}>
      {free_tokens_on_hold > 0 && (
        <Notice action={verify}>{t('waiting', { count: free_tokens_on_hold })}</Notice>
      )}
      <div className="flex flex-wrap gap-2">
        {freeTokensProduct && (
          <Button
            variant="secondary"
            icon={Ticket}
            onClick={() => app.openModal({ name: 'promoCode' })}
          >
            {t('code.title')}
          </Button>
        )}
        {wheelProduct && (
          <Button
            variant="secondary"
            icon={LoaderPinwheel}
            onClick={() => app.openModal({ name: 'wheel', wheel: 'promo' })}
          >
            {t('wheel.promo')}
            {spins > 0 && <Badge tone="accent">{t('wheel.count', { count: spins })}</Badge>}
          </Button>
        )}
        {wheelProduct && !isInVault && (
          <Link to="/vault" className={buttonClass({ variant: 'secondary' })}>
            <Vault className="size-4" />
            {t('vault.title')}
            {vault_wheel.spins > 0 && (
              <Badge tone="accent">{t('wheel.count', { count: vault_wheel.spins })}</Badge>
            )}
          </Link>
        )}
      </div>
    </Section>
  );
}
