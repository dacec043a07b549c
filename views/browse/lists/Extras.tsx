import type { ReactElement } from 'react';
import type { ListingPage } from '#protocol/browse/routes.ts';
import { MediaGrid } from '../../media/MediaGrid.tsx';
import { t } from '../more-texts.ts';
import { RoomGrid } from '../RoomGrid.tsx';
import { Shelf } from './Shelf.tsx';

/** What follows a list: its media, other rooms to try, and the operator's own words. */
export default function Extras({ about }: { about: ListingPage }): ReactElement {
  const { mediaList, alternativeUserList, topModelList, totalCount, seo } = about;
  return (
    <>
      {mediaList.length > 0 && (
        <Shelf title={t('media')}>
          <MediaGrid items={mediaList} />
        </Shelf>
      )}
      {alternativeUserList.length > 0 && (
        <Shelf title={t('liveInstead')}>
          <RoomGrid rooms={alternativeUserList} size="row" />
        </Shelf>
      )}
      {totalCount === 0 && topModelList.length > 0 && (
        <Shelf title={t('mostFollowed')}>
          <RoomGrid rooms={topModelList} size="row" />
        </Shelf>
      )}
      {seo.footerHtml && (
        <div
          className="mt-6 flex max-w-prose flex-col gap-2 text-sm text-muted [&_:is(h2,h3)]:font-semibold [&_:is(h2,h3)]:text-ink [&_a]:underline [&_li]:ml-5 [&_li]:list-disc"
          // The server has reduced it to a few harmless tags.
          dangerouslySetInnerHTML={{ __html: seo.footerHtml }}
        />
      )}
    </>
  );
}
