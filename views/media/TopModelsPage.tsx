import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { loadRanking } from '#actors/media/listings.ts';
import { freeVideoPath } from '#protocol/media/rules.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { buttonClass } from '#views/ui/Button.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { chipClass, LoadedPage, MediaFrame, NoMedia } from './MediaFrame.tsx';
import { MediaGrid } from './MediaGrid.tsx';
import { t } from './texts.ts';
import { useQuery } from './useQuery.ts';

const PERIODS = ['month', 'all'] as const;

/** The best-selling models, or those who have free videos. */
export default function TopModelsPage(): ReactElement {
  const query = useQuery();
  const isFree = useLocation().pathname.startsWith('/porn');
  const ranking = isFree ? 'free' : query.choice('period', PERIODS);
  const ranked = useResource(loadRanking, { ranking, page: query.page });
  const periods = PERIODS.map((period) => (
    <button
      key={period}
      type="button"
      aria-pressed={period === ranking}
      className={chipClass(period === ranking)}
      onClick={() => query.set('period', period)}
    >
      {t(`gallery.periods.${period}`)}
    </button>
  ));

  return (
    <MediaFrame
      title={t(
        isFree ? 'gallery.freeModels' : ranking === 'all' ? 'gallery.allTop' : 'gallery.topOfMonth',
      )}
      controls={!isFree && periods}
    >
      <LoadedPage resource={ranked}>
        {({ models, page, per_page, count_total }) => (
          <>
            {models.length === 0 && <NoMedia />}
            <ol className="grid gap-4 xl:grid-cols-2">
              {models.map((model, index) => (
                <li
                  key={model.id}
                  className="flex min-w-0 flex-col gap-4 rounded-card border border-line bg-surface p-4"
                >
                  <div className="flex items-center gap-3">
                    {!isFree && (
                      <span className="min-w-6 text-center font-display text-2xl font-bold text-accent-ink">
                        {(page - 1) * per_page + index + 1}
                      </span>
                    )}
                    <Avatar name={model.displayName} src={model.avatarUrl} />
                    <div className="min-w-0 flex-1">
                      <h2 className="truncate font-semibold">{model.displayName}</h2>
                      <p className="text-sm text-muted">
                        {t('gallery.items', { count: model.media_count })}
                      </p>
                    </div>
                    <Link
                      to={isFree ? `/porn/model/${model.usernameSeo}` : `/${model.username}/media`}
                      className={buttonClass({ variant: 'secondary', size: 'sm' })}
                    >
                      {t('gallery.seeAll')}
                    </Link>
                  </div>
                  <MediaGrid
                    items={model.mediaList}
                    size="small"
                    linkOf={isFree ? freeVideoPath : undefined}
                  />
                </li>
              ))}
            </ol>
            {ranking !== 'month' && (
              <Pager
                page={page}
                total={count_total}
                perPage={per_page}
                onChange={(next) => query.set('page', next)}
              />
            )}
          </>
        )}
      </LoadedPage>
    </MediaFrame>
  );
}
