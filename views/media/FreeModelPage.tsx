import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadFreeVideosOf } from '#actors/media/listings.ts';
import { freeVideoPath } from '#protocol/media/rules.ts';
import { describeFailure } from '#views/locales/failure.ts';
import { ErrorPage } from '#views/shell/ErrorPage.tsx';
import { useResource } from '#views/shell/useResource.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { buttonClass } from '#views/ui/Button.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { LoadingState } from '#views/ui/States.tsx';
import { MediaFrame, NoMedia, statusOf } from './MediaFrame.tsx';
import { MediaGrid } from './MediaGrid.tsx';
import { t } from './texts.ts';
import { useQuery } from './useQuery.ts';

export default function FreeModelPage(): ReactElement {
  const { username = '' } = useParams();
  const query = useQuery();
  const { data, error, isFailed } = useResource(loadFreeVideosOf, {
    params: { username },
    query: { p: query.page },
  });
  if (isFailed) return <ErrorPage code={statusOf(error)} message={describeFailure(error)} />;
  if (!data) return <LoadingState />;

  const { model, mediaList, page, per_page, count_total } = data;
  const name = model.displayName;
  return (
    <MediaFrame
      title={t('gallery.freeOf', { name })}
      lead={<Avatar name={name} src={model.avatarUrl} size="lg" />}
      controls={
        <Link to={`/${model.username}`} className={buttonClass({ variant: 'secondary' })}>
          {t('gallery.room')}
        </Link>
      }
    >
      {mediaList.length === 0 ? (
        <NoMedia text={t('gallery.noneOf', { name })} />
      ) : (
        <MediaGrid items={mediaList} linkOf={freeVideoPath} />
      )}
      <Pager
        page={page}
        total={count_total}
        perPage={per_page}
        onChange={(next) => query.set('page', next)}
      />
    </MediaFrame>
  );
}
