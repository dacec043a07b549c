import { EyeOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ReviewedFile } from '#protocol/media/upload-routes.ts';
import { formatDate } from '#views/locales/format.ts';
import { Badge } from '#views/ui/Badge.tsx';
import { Button } from '#views/ui/Button.tsx';
import { t } from '../texts.ts';

export type Decision = 'approve' | 'reject' | 'remove' | 'reopen';

const DECISIONS: Partial<Record<ReviewedFile['status'], Decision[]>> = {
  inReview: ['approve', 'reject', 'remove'],
  approved: ['reject', 'remove'],
  rejected: ['remove'],
  removed: ['reopen'],
  quarantined: ['remove', 'reopen'],
};

const FILL = 'size-full object-contain';

interface ReviewCardProps {
  file: ReviewedFile;
  onDecide: (decision: Decision) => void;
}

export function ReviewCard({ file, onDecide }: ReviewCardProps): ReactElement {
  // What was quarantined or removed is loaded only when somebody asks to see it.
  const [isCovered, setCovered] = useState(
    file.status === 'quarantined' || file.status === 'removed',
  );
  return (
    <li className="flex min-w-0 flex-col overflow-hidden rounded-card border border-line bg-surface">
      <div className="relative aspect-video bg-stage *:absolute *:inset-0">
        {isCovered ? (
          <Button
            variant="overlay"
            icon={EyeOff}
            className="m-auto w-fit"
            onClick={() => setCovered(false)}
          >
            {t('review.show')}
          </Button>
        ) : file.kind === 'video' ? (
          <video
            src={file.url}
            poster={file.thumbnail_url}
            aria-label={file.filename}
            controls
            preload="none"
            className={FILL}
          />
        ) : (
          <a href={file.url} target="_blank" rel="noreferrer">
            <img src={file.url} alt={file.filename} loading="lazy" className={FILL} />
          </a>
        )}
      </div>
      <div className="flex flex-1 flex-col gap-1.5 p-3 text-sm wrap-anywhere">
        <p className="flex items-center justify-between gap-2 font-semibold">
          {file.username} <Badge>{file.use}</Badge>
        </p>
        {file.caption && (
          <p className="max-h-32 overflow-y-auto whitespace-pre-line">{file.caption}</p>
        )}
        <p className="text-xs text-muted">
          {file.performers.length > 0
            ? t('review.with', { names: file.performers.join(', ') })
            : t('review.alone')}
          <br />
          {file.filename} · {formatDate(file.created_at)}
        </p>
        {file.reason && (
          <p className="text-danger">
            {file.status === 'quarantined'
              ? t('review.matched', { list: file.reason })
              : file.reason}
          </p>
        )}
        <div className="mt-auto flex flex-wrap gap-2 pt-2 *:grow">
          {DECISIONS[file.status]?.map((decision) => (
            <Button
              key={decision}
              size="sm"
              variant={decision === 'approve' ? 'primary' : 'secondary'}
              onClick={() => onDecide(decision)}
            >
              {t(`review.decisions.${decision}`)}
            </Button>
          ))}
        </div>
      </div>
    </li>
  );
}
