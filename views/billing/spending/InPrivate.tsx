import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { loadReUpPacks, stopReUp } from '#actors/billing/calls.ts';
import { bindCreditWatch } from '#actors/billing/credit-watch.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { useResource } from '../../shell/useResource.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { t } from './texts.ts';

function CreditWatch({ pricePerMinute }: { pricePerMinute: number }): null {
  useBoundActor(bindCreditWatch, { pricePerMinute });
  return null;
}

/** A bar rather than a dialog, which would cover a show that is being paid for. */
function ReUpSuggestion(): ReactNode {
  const app = useApp();
  const { data } = useResource(loadReUpPacks);
  const [isHidden, setHidden] = useState(false);
  const decline = useAction(stopReUp);
  if (!data?.suggestion || isHidden) return null;
  return (
    <div
      role="status"
      className="flex flex-wrap items-center gap-2 bg-accent-soft px-3 py-1.5 text-sm"
    >
      <p className="min-w-40 flex-1 font-medium">{t('reUp.suggestion')}</p>
      <Button size="sm" onClick={() => app.openModal({ name: 'autoReUp' })}>
        {t('reUp.start')}
      </Button>
      <Button size="sm" variant="ghost" busy={decline.isBusy} onClick={() => decline.run({})}>
        {t('reUp.never')}
      </Button>
      <IconButton size="sm" icon={X} label={t('reUp.later')} onClick={() => setHidden(true)} />
    </div>
  );
}

/** Acts for as long as the member is paying for a private. */
export default function InPrivate({ room }: { room: RoomRecord }): ReactNode {
  const pricePerMinute = room.privateStats?.pricePerMinuteInToken;
  const { isFlingSubdomain } = useApp().config();
  const { postpay, auto_re_ups } = useSettings().values;
  if (pricePerMinute === undefined) return null;
  if (postpay === '1') return <CreditWatch key={pricePerMinute} pricePerMinute={pricePerMinute} />;
  const hasDecided = /"(enabled|disabled_by_user)":\s*true/.test(auto_re_ups);
  return hasDecided || isFlingSubdomain ? null : <ReUpSuggestion />;
}
