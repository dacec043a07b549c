import type { ReactElement } from 'react';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { pathOf } from '#protocol/route.ts';
import type { ModalProps } from '../../shell/Modals.tsx';
import { useApp } from '../../shell/useApp.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { t } from './texts.ts';

export default function PostPayNoticeDialog({
  onClose,
}: ModalProps<'postPayNotice'>): ReactElement {
  const app = useApp();
  const footer = (
    <>
      <a
        href={pathOf(spendingRoutes.declinePostPay)}
        className={buttonClass({ variant: 'secondary' })}
      >
        {t('decline')}
      </a>
      <Button onClick={() => app.openModal({ name: 'postPayVerify' })}>
        {t('postPay.verify')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={t('postPay.noticeTitle')}
      description={t('postPay.noticeText')}
      {...{ footer, onClose }}
    />
  );
}
