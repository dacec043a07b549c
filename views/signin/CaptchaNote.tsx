import type { ReactNode } from 'react';
import { useApp } from '../shell/useApp.ts';
import { t } from './texts.ts';

export function CaptchaNote(): ReactNode {
  return (
    useApp().config().recaptchaPublicKey && <p className="text-xs text-muted">{t('captcha')}</p>
  );
}
