import { useState, type ReactElement } from 'react';
import { pathOf } from '#protocol/route.ts';
import {
  reviewRoutes,
  type Decision,
  type StoredPicture,
} from '#protocol/verification/review-routes.ts';
import { Button } from '../../ui/Button.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Notice } from '../../ui/Notice.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';

export function Evidence({ pictures }: { pictures: StoredPicture[] }): ReactElement {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      {pictures.map(({ id, kind }) => {
        const address = pathOf(reviewRoutes.picture, { params: { id } });
        return (
          <a
            key={id}
            href={address}
            target="_blank"
            rel="noreferrer"
            className="overflow-hidden rounded-control bg-stage"
          >
            <img
              src={address}
              alt={t(`pictures.${kind}`)}
              className="aspect-8/5 w-full object-contain"
            />
          </a>
        );
      })}
    </div>
  );
}

interface VerdictProps {
  /** What a reviewer ticks before approving. Without any, the only verdict is to revoke. */
  checks: ('adult' | 'face' | 'details' | 'live')[];
  isBusy: boolean;
  error: string | undefined;
  onDecide: (verdict: Decision) => void;
}

export function Verdict({ checks, isBusy, error, onDecide }: VerdictProps): ReactElement {
  const [isRejecting, setRejecting] = useState(false);
  const refuse = t(checks.length > 0 ? 'review.reject' : 'review.revoke');
  return (
    <form
      key={String(isRejecting)}
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        const { reason = '' } = valuesOf(event.currentTarget);
        onDecide(isRejecting ? { decision: 'reject', reason } : { decision: 'approve' });
      }}
    >
      {isRejecting ? (
        <TextArea
          required
          autoFocus
          name="reason"
          rows={2}
          maxLength={500}
          label={t('review.reason')}
          hint={t('review.reasonHint')}
        />
      ) : (
        checks.map((check) => <Checkbox key={check} required label={t(`review.checks.${check}`)} />)
      )}
      {error && <Notice tone="error">{error}</Notice>}
      <div className="flex flex-col-reverse gap-2 sm:flex-row sm:justify-end">
        <Button variant="secondary" onClick={() => setRejecting(!isRejecting)}>
          {isRejecting ? t('cancel') : refuse}
        </Button>
        {(isRejecting || checks.length > 0) && (
          <Button type="submit" variant={isRejecting ? 'danger' : 'primary'} busy={isBusy}>
            {isRejecting ? refuse : t('review.approve')}
          </Button>
        )}
      </div>
    </form>
  );
}
