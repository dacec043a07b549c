import { useState, type ReactElement, type ReactNode } from 'react';
import { connectProvider, disconnectProvider, loadConnections } from '#actors/signin/sign-in.ts';
import { PROVIDER_NAMES, signInProvider, type SignInProvider } from '#protocol/signin/routes.ts';
import { OwnerDialog } from '../account/OwnerDialog.tsx';
import { formatDate } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

function ConnectDialog({
  provider,
  onClose,
}: {
  provider: SignInProvider;
  onClose: () => void;
}): ReactElement {
  const connecting = useAction(connectProvider);
  const names = { provider: PROVIDER_NAMES[provider] };
  return (
    <OwnerDialog
      title={t('connections.connect', names)}
      description={t('connections.connectText', names)}
      confirmLabel={t('connections.go', names)}
      action={connecting}
      onConfirm={(body) => connecting.run({ params: { provider }, body })}
      onClose={onClose}
    />
  );
}

/** Draws nothing on a site that offers no provider. */
export function Connections(): ReactNode {
  const { oauthAvailable } = useApp().config();
  const found = useResource(loadConnections, {});
  const removing = useAction(disconnectProvider, found.reload);
  const [chosen, choose] = useState<SignInProvider>();
  const sinceOf = (provider: SignInProvider): string | undefined =>
    found.data?.connections.find((one) => one.provider === provider)?.created_at;
  const shown = signInProvider.options.filter((one) => oauthAvailable[one] || sinceOf(one));
  if (shown.length === 0) return null;

  function rowOf(provider: SignInProvider): ReactElement {
    const since = sinceOf(provider);
    const name = PROVIDER_NAMES[provider];
    return (
      <li
        key={provider}
        className="flex flex-wrap items-center justify-between gap-3 py-3 first:pt-0 last:pb-0"
      >
        <div className="text-sm">
          <p className="font-medium">{name}</p>
          <p className="text-muted">
            {since
              ? t('connections.since', { date: formatDate(since, { dateStyle: 'medium' }) })
              : t('connections.none')}
          </p>
        </div>
        <Button
          size="sm"
          variant="secondary"
          busy={removing.isBusy && removing.input?.params.provider === provider}
          onClick={() => (since ? removing.run({ params: { provider } }) : choose(provider))}
        >
          {t(since ? 'connections.remove' : 'connections.connect', { provider: name })}
        </Button>
      </li>
    );
  }

  return (
    <Section title={t('connections.title')} description={t('connections.lead')}>
      <Loaded resource={found}>
        {() => <ul className="divide-y divide-line">{shown.map(rowOf)}</ul>}
      </Loaded>
      {removing.errorText && <Notice tone="error">{removing.errorText}</Notice>}
      {chosen && <ConnectDialog provider={chosen} onClose={() => choose(undefined)} />}
    </Section>
  );
}
