import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router-dom';
import { startSignIn } from '#actors/signin/sign-in.ts';
import { PROVIDER_NAMES, signInProvider } from '#protocol/signin/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

/** From a dialog the visitor comes back to the page behind it, and from a page to its `return`. */
export function ProviderButtons({ within }: { within: 'page' | 'dialog' }): ReactNode {
  const { oauthAvailable } = useApp().config();
  const { pathname } = useLocation();
  const [query] = useSearchParams();
  const starting = useAction(startSignIn);
  const offered = signInProvider.options.filter((provider) => oauthAvailable[provider]);
  if (offered.length === 0) return null;
  const body = { return: within === 'dialog' ? pathname : (query.get('return') ?? '/') };
  return (
    <div role="group" aria-label={t('or')} className="mt-4 flex flex-col gap-3">
      <p
        aria-hidden
        className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line"
      >
        {t('or')}
      </p>
      <div className="flex gap-2">
        {offered.map((provider) => (
          <Button
            key={provider}
            variant="secondary"
            className="flex-1"
            busy={starting.isBusy && starting.input?.params.provider === provider}
            onClick={() => starting.run({ params: { provider }, body })}
          >
            {PROVIDER_NAMES[provider]}
          </Button>
        ))}
      </div>
      {starting.errorText && <Notice tone="error">{starting.errorText}</Notice>}
    </div>
  );
}
