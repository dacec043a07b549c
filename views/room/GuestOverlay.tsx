import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasRegionalOverlay } from '#protocol/guests/rules.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { FrameMessage } from '../stream/FrameMessage.tsx';
import { Button } from '../ui/Button.tsx';
import { t } from './texts.ts';

/** Takes the video's place once a guest's free look is over. */
export function GuestOverlay({ name }: { name: string }): ReactElement {
  const { openModal } = useApp();
  const { isoCode } = useIdentity().user.geo;
  const country =
    hasRegionalOverlay(isoCode) &&
    new Intl.DisplayNames(document.documentElement.lang, { type: 'region' }).of(isoCode);
  return (
    <FrameMessage
      icon={Sparkles}
      title={t('stage.guest', { name })}
      text={country ? t('stage.guestRegionalText', { country }) : t('stage.guestText')}
    >
      <div className="flex gap-2">
        <Button onClick={() => openModal({ name: 'signUp' })}>{t('stage.signUp')}</Button>
        <Button variant="secondary" onClick={() => openModal({ name: 'login' })}>
          {t('stage.logIn')}
        </Button>
      </div>
    </FrameMessage>
  );
}
