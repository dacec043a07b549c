import { ShieldCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { loadDescriptor, loadLiveHelp } from '#actors/billing/calls.ts';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { t } from './texts.ts';

function Discreet(): ReactNode {
  const { data } = useResource(loadDescriptor);
  if (!data) return null;
  return (
    <p className="flex w-full items-center justify-center gap-1.5 font-medium">
      <ShieldCheck className="size-4 text-success" />
      {t('shop.discreet', data)}
    </p>
  );
}

/** What stands below the shop's button. */
export function SmallPrint({ offersUpgrade }: { offersUpgrade: boolean }): ReactElement {
  const app = useApp();
  const { isFlingSubdomain, arePromoProductsEnabled } = app.config();
  const help = useResource(loadLiveHelp).data;
  return (
    <div className="flex flex-wrap justify-center gap-x-5 gap-y-2 border-t border-line pt-3 text-sm empty:hidden">
      {isFlingSubdomain && <Discreet />}
      {offersUpgrade && (
        <button
          type="button"
          className="link cursor-pointer"
          onClick={() => app.openModal({ name: 'upgrade' })}
        >
          {t('membership.see')}
        </button>
      )}
      {arePromoProductsEnabled.freeTokensProduct && (
        <button
          type="button"
          className="link cursor-pointer"
          onClick={() => app.openModal({ name: 'promoCode' })}
        >
          {t('shop.haveCode')}
        </button>
      )}
      {help?.show && help.url && (
        <a href={help.url} target="_blank" rel="noreferrer" className="link">
          {t('shop.liveHelp')}
        </a>
      )}
    </div>
  );
}
