import type { ReactElement } from 'react';
import { buttonClass } from '../ui/Button.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

/** In a new tab, since leaving the console ends a webcam's broadcast. */
export default function ConsoleCard(): ReactElement {
  return (
    <Section
      title={t('screen.title')}
      description={t('screen.console')}
      action={
        <a href="/creator/apps" target="_blank" className={buttonClass({ variant: 'secondary' })}>
          {t('screen.consoleLink')}
        </a>
      }
    />
  );
}
