import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { sendReport } from '#actors/moderation/reports.ts';
import { DETAILS_LENGTH, reportReason, type ReportReason } from '#protocol/moderation/cases.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { TextArea } from '../ui/TextArea.tsx';
import { Choices } from './Choices.tsx';
import type { ReportTarget } from './ReportButton.tsx';
import { t } from './texts.ts';

/** A copyright notice must be signed, so it has the takedown form. */
const REASONS = reportReason.options.filter((reason) => reason !== 'copyright');

export default function ReportDialog({
  kind,
  id,
  name,
  onClose,
}: ReportTarget & { onClose: () => void }): ReactElement {
  const report = useAction(sendReport);
  if (report.output) {
    return (
      <Dialog
        title={t('report.thanks')}
        description={t('report.thanksText', { receipt: report.output.receipt })}
        onClose={onClose}
        footer={<Button onClick={onClose}>{t('report.done')}</Button>}
      />
    );
  }
  return (
    <ConfirmDialog
      title={t('report.title', { name })}
      description={t('report.private')}
      confirmLabel={t('report.send')}
      busy={report.isBusy}
      error={report.errorText}
      onClose={onClose}
      onConfirm={({ reason, details }) =>
        report.run({ body: { kind, id: String(id), reason: reason as ReportReason, details } })
      }
    >
      <Choices
        label={t('report.reason')}
        name="reason"
        options={REASONS}
        wordsOf={(reason) => t(`complaints.${reason}`)}
      />
      <TextArea name="details" label={t('report.details')} rows={2} maxLength={DETAILS_LENGTH} />
      <p className="text-xs text-muted">
        {t('report.yours')}{' '}
        <Link
          target="_blank"
          className="link"
          to={`/legal/takedown?at=${encodeURIComponent(location.href)}`}
        >
          {t('report.takedown')}
        </Link>
      </p>
    </ConfirmDialog>
  );
}
