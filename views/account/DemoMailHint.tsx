import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useApp } from '../shell/useApp.ts';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

export function DemoMailHint(): ReactNode {
  if (!useApp().config().demo) return null;
  return (
    <Notice>
      {t('demoMail')}{' '}
      <Link to="/tester#mail" state={{ preventScroll: true }} className="link">
        {t('demoMailLink')}
      </Link>
    </Notice>
  );
}
