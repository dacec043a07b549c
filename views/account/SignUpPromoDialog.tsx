import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import { useApp } from '../shell/useApp.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Picture } from '../ui/Picture.tsx';
import { Perks } from './Perks.tsx';
import { SignUpForm } from './SignUpForm.tsx';
import { t } from './texts.ts';

export default function SignUpPromoDialog({ onClose }: ModalProps<'signUpPromo'>): ReactElement {
  const picture = useApp().config().promo_offer_img;
  return (
    <Dialog size="lg" title={t('promo.title')} onClose={onClose}>
      <div className="grid gap-6 sm:grid-cols-[2fr_3fr]">
        <div
          data-theme="dark"
          className="footlights flex flex-col gap-5 rounded-card bg-canvas p-5 text-ink"
        >
          {picture && (
            <Picture
              src={picture}
              alt={t('promo.picture')}
              ratio="16:9"
              className="rounded-control"
            />
          )}
          <p className="font-display text-2xl leading-tight font-bold">{t('perks.title')}</p>
          <Perks />
        </div>
        <div>
          <SignUpForm within="dialog" />
        </div>
      </div>
    </Dialog>
  );
}
