import { SearchX, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { formatDate } from '#views/locales/format.ts';
import { ReportButton } from '#views/moderation/ReportButton.tsx';
import { useApp } from '#views/shell/useApp.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { Button, buttonClass } from '#views/ui/Button.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { EmptyState, ErrorState, LoadingState } from '#views/ui/States.tsx';
import { BuyItem } from './BuyButtons.tsx';
import { lengthOf } from './MediaCard.tsx';
import { MediaStage } from './MediaStage.tsx';
import { t } from './texts.ts';
import type { Viewer } from './useViewer.ts';

export function MediaNotFound(): ReactElement {
  return (
    <EmptyState icon={SearchX} title={t('viewer.notFound')} text={t('viewer.notFoundText')}>
      <Link to="/media" className={buttonClass({ variant: 'secondary' })}>
        {t('viewer.browse')}
      </Link>
    </EmptyState>
  );
}

export function AgeNeeded(): ReactElement {
  const app = useApp();
  return (
    <EmptyState icon={ShieldCheck} title={t('viewer.verifyAge')} text={t('viewer.verifyAgeText')}>
      <Button onClick={() => app.openModal({ name: 'ageVerification' })}>
        {t('viewer.verifyAge')}
      </Button>
    </EmptyState>
  );
}

interface MediaViewProps {
  viewer: Viewer;
  onBought?: () => void;
  onEnded?: () => void;
}

/** An item with its seller and its price, or what stands in its way. */
export function MediaView({ viewer, onBought, onEnded }: MediaViewProps): ReactElement {
  const { media, error, refresh } = viewer;
  if (viewer.isMissing) return <MediaNotFound />;
  if (accessRefusals.age_verification_required.is(error)) return <AgeNeeded />;
  if (viewer.isFailed) return <ErrorState error={error} onRetry={refresh} />;
  if (!media) return <LoadingState />;

  const facts = [
    lengthOf(media),
    formatDate(media.created_at, { dateStyle: 'medium' }),
    media.fanclub_access_level && t(`card.fans.${media.fanclub_access_level}`),
  ];
  return (
    <div key={media.id} className="flex flex-col gap-4">
      <MediaStage {...{ media, viewer, onEnded }} />
      <div className="flex flex-wrap items-center gap-3">
        <Avatar name={media.user_display_name} src={`/api/v1/avatar/${media.username}?size=80`} />
        <div className="min-w-0 flex-1">
          <Link to={`/${media.username}/media`} className="font-semibold hover:text-accent-ink">
            {media.user_display_name}
          </Link>
          <p className="text-sm text-muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <ReportButton kind="media" id={media.id} name={media.name} />
        <BuyItem
          item={media}
          onChange={() => {
            if (media.access_type !== 'preview') return;
            refresh();
            onBought?.();
          }}
        />
      </div>
      {media.muted && <Notice tone="warning">{t('viewer.muted')}</Notice>}
      {media.description && (
        <p className="text-sm wrap-anywhere whitespace-pre-line">{media.description}</p>
      )}
      {media.tags.length > 0 && (
        <p className="flex flex-wrap gap-x-3 text-sm/6">
          {media.tags.map((tag) => (
            <Link
              key={tag}
              to={`/media/${media.type_name}?${new URLSearchParams({ tag })}`}
              className="text-accent-ink hover:underline"
            >
              #{tag}
            </Link>
          ))}
        </p>
      )}
      {media.is_watermarked && <p className="text-xs text-muted">{t('viewer.watermarked')}</p>}
    </div>
  );
}
