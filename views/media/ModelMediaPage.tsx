import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadMediaOf } from '#actors/media/listings.ts';
import { ModelOffers } from '#views/orders/ModelOffers.tsx';
import { ErrorPage } from '#views/shell/ErrorPage.tsx';
import { useResource } from '#views/shell/useResource.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { buttonClass } from '#views/ui/Button.tsx';
import { BuyAll } from './BuyButtons.tsx';
import { LoadedPage, MediaFrame, NoMedia, statusOf } from './MediaFrame.tsx';
import { MediaGrid } from './MediaGrid.tsx';
import { t } from './texts.ts';

export default function ModelMediaPage(): ReactElement {
  const { username = '' } = useParams();
  const media = useResource(loadMediaOf, { params: { username } });
  if (statusOf(media.error) === 404) return <ErrorPage />;
  return (
    <LoadedPage resource={media}>
      {({ model, mediaList, buyAll }) => (
        <MediaFrame
          title={t('gallery.of', { name: model.displayName })}
          lead={<Avatar name={model.displayName} src={model.avatarUrl} size="lg" />}
          controls={
            <>
              <Link to={`/${model.username}`} className={buttonClass({ variant: 'secondary' })}>
                {t('gallery.room')}
              </Link>
              {buyAll && (
                <BuyAll key={model.id} model={model} bundle={buyAll} onChange={media.reload} />
              )}
            </>
          }
        >
          {mediaList.length === 0 ? (
            <NoMedia text={t('gallery.noneOf', { name: model.displayName })} />
          ) : (
            <MediaGrid items={mediaList} onBought={media.reload} />
          )}
          <ModelOffers model={model} />
        </MediaFrame>
      )}
    </LoadedPage>
  );
}
