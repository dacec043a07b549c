import type { ReactElement } from 'react';
import { reportMatch } from '#actors/match/report.ts';
import { reportReason, type ReportReason } from '#protocol/moderation/cases.ts';
import type { Match, MatchKind } from '#protocol/match/common.ts';
import { t as safetyText } from '../moderation/texts.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { SelectField } from '../ui/Field.tsx';
import { t } from './texts.ts';

export interface Reported {
  kind: MatchKind;
  match: Match;
  /** Taken when Report was pressed. */
  still: string | null;
}

export function ReportMatch({
  kind,
  match,
  still,
  onClose,
}: Reported & { onClose: () => void }): ReactElement {
  const { toast } = useApp();
  const report = useAction(reportMatch[kind], () => {
    toast({ appearance: 'success', text: t('reported') });
    onClose();
  });
  return (
    <ConfirmDialog
      danger
      title={t('reportLast', { name: match.username })}
      description={t('reportText')}
      confirmLabel={t('report')}
      busy={report.isBusy}
      error={report.errorText}
      onConfirm={({ reason }) =>
        report.run({
          body: { match: match.id, stillBase64: still, reason: reason as ReportReason },
        })
      }
      onClose={onClose}
    >
      <SelectField name="reason" label={safetyText('report.reason')} defaultValue="other">
        {reportReason.options
          .filter((reason) => reason !== 'copyright')
          .map((reason) => (
            <option key={reason} value={reason}>
              {safetyText(`complaints.${reason}`)}
            </option>
          ))}
      </SelectField>
    </ConfirmDialog>
  );
}
