import { Gift, Vault } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadWheel } from '#actors/promotions/calls.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import { formatDate } from '../locales/format.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { FreeTokens } from './FreeTokens.tsx';
import { Odds } from './Odds.tsx';
import { t } from './texts.ts';

export default function VaultPage(): ReactElement {
  const app = useApp();
  const { spins } = useIdentity().user.vault_wheel;
  const vault = useResource(loadWheel, 'vault' as const);
  useLobbyEvent(billingEvents.tokens, vault.reload);
  const spin = (
    <Button
      icon={Gift}
      disabled={spins === 0}
      onClick={() => app.openModal({ name: 'wheel', wheel: 'vault' })}
    >
      {t('vault.spin')}
    </Button>
  );

  return (
    <Page title={t('vault.title')} className="flex flex-col gap-6">
      <h1 className="font-display text-3xl font-bold">{t('vault.title')}</h1>
      <Loaded resource={vault}>
        {({ prizes, wins, next_at }) =>
          prizes.length === 0 ? (
            <EmptyState icon={Vault} title={t('wheel.off')} />
          ) : (
            <>
              <Section
                title={t('wheel.spins', { count: spins })}
                description={
                  next_at ? t('vault.next', { date: formatDate(next_at) }) : t('wheel.text')
                }
                action={spin}
              >
                <Odds prizes={prizes} />
              </Section>
              <Section title={t('vault.wins')}>
                {wins.length === 0 && <p className="text-sm text-muted">{t('vault.noWins')}</p>}
                {wins.map(({ id, tokens, created_at }) => (
                  <p key={id} className="flex justify-between text-sm">
                    <time dateTime={created_at}>{formatDate(created_at)}</time>
                    <TokenAmount signed amount={tokens} className="text-success" />
                  </p>
                ))}
              </Section>
            </>
          )
        }
      </Loaded>
      <FreeTokens />
    </Page>
  );
}
