import { CheckCheck } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { decideOnFiles } from '#actors/media/review.ts';
import type { ReviewedFile } from '#protocol/media/upload-routes.ts';
import { useAction } from '#views/shell/useAction.ts';
import { Button } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { EmptyState } from '#views/ui/States.tsx';
import { t } from '../texts.ts';
import { ReviewCard, type Decision } from './ReviewCard.tsx';

export function Queue({
  files,
  onChange,
}: {
  files: ReviewedFile[];
  onChange: () => void;
}): ReactElement {
  const [asking, setAsking] = useState<{ ids: string[]; decision: Decision }>();
  const deciding = useAction(decideOnFiles, () => {
    setAsking(undefined);
    onChange();
  });
  if (files.length === 0) return <EmptyState icon={CheckCheck} title={t('review.empty')} />;

  const needsReason = asking?.decision === 'reject' || asking?.decision === 'remove';
  // A video has to be watched, so only pictures can be approved together.
  const pictures = files.filter(({ status, kind }) => status === 'inReview' && kind === 'picture');
  function decide(id: string, decision: Decision): void {
    deciding.reset();
    if (decision === 'approve') deciding.run({ body: { ids: [id], decision } });
    else setAsking({ ids: [id], decision });
  }

  return (
    <>
      {!asking && deciding.errorText && <Notice tone="error">{deciding.errorText}</Notice>}
      <ul className="grid gap-4 sm:grid-cols-[repeat(auto-fill,minmax(18rem,1fr))]">
        {files.map((file) => (
          <ReviewCard
            key={file.id}
            file={file}
            onDecide={(decision) => decide(file.id, decision)}
          />
        ))}
      </ul>
      {pictures.length > 1 && (
        <Button
          variant="secondary"
          icon={CheckCheck}
          className="self-start"
          onClick={() => setAsking({ ids: pictures.map(({ id }) => id), decision: 'approve' })}
        >
          {t('review.approveAll', { count: pictures.length })}
        </Button>
      )}
      {asking && (
        <ConfirmDialog
          title={t(`review.decisions.${asking.decision}`)}
          description={t(`review.effects.${asking.decision}`)}
          confirmLabel={t(`review.decisions.${asking.decision}`)}
          danger={asking.decision === 'remove'}
          busy={deciding.isBusy}
          error={deciding.errorText}
          onConfirm={({ reason }) => deciding.run({ body: { ...asking, reason } })}
          onClose={() => setAsking(undefined)}
        >
          {needsReason && (
            <TextField
              name="reason"
              label={t('review.reason')}
              hint={t('review.reasonHint')}
              maxLength={500}
              required
              autoFocus
            />
          )}
        </ConfirmDialog>
      )}
    </>
  );
}
