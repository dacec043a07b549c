import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { loadFreeVideo } from '#actors/media/listings.ts';
import type { MediaItem } from '#protocol/media/records.ts';
import { freeVideoPath } from '#protocol/media/rules.ts';
import { ErrorPage } from '#views/shell/ErrorPage.tsx';
import { useIdentity } from '#views/shell/useIdentity.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Showcase, Suggestions } from './ItemPage.tsx';
import { LoadedPage, statusOf } from './MediaFrame.tsx';
import { t } from './texts.ts';
import { useViewer } from './useViewer.ts';

function Playing({ video, related }: { video: MediaItem; related: MediaItem[] }): ReactElement {
  return (
    <Showcase viewer={useViewer(video.id)}>
      <Suggestions title={t('gallery.related')} items={related} linkOf={freeVideoPath} />
    </Showcase>
  );
}

function FreeVideo({ slug }: { slug: string }): ReactElement {
  const found = useResource(loadFreeVideo, slug);
  if (statusOf(found.error) === 404) return <ErrorPage message={t('viewer.notFound')} />;
  return <LoadedPage resource={found}>{(data) => <Playing {...data} />}</LoadedPage>;
}

export default function FreeVideoPage(): ReactElement {
  // Passing the age check starts it afresh.
  const { required } = useIdentity().user.ageVerification;
  return <FreeVideo key={String(required)} slug={useParams().slug ?? ''} />;
}
