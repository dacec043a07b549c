import type { ReactElement } from 'react';
import { Dialog } from '../ui/Dialog.tsx';
import { t } from '../ui/texts.ts';
import type { ReportTarget } from './ReportButton.tsx';

export default function ReportDialog({
  name,
  onClose,
}: ReportTarget & { onClose: () => void }): ReactElement {
  return <Dialog title={t('reportNamed', { name })} onClose={onClose} />;
}
