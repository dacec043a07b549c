import type { ReactElement } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { loadShelf, type Shelf } from '#actors/media/listings.ts';
import { freeVideoPath, MEDIA_SORTS } from '#protocol/media/rules.ts';
import { useResource } from '#views/shell/useResource.ts';
import { buttonClass } from '#views/ui/Button.tsx';
import { SelectField } from '#views/ui/Field.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { chipClass, LoadedPage, MediaFrame, NoMedia } from './MediaFrame.tsx';
import { MediaGrid } from './MediaGrid.tsx';
import { SearchBox } from './SearchBox.tsx';
import { t } from './texts.ts';
import { useQuery } from './useQuery.ts';

const SHELVES: Record<string, Shelf> = {
  '/media/pictures': 'pictures',
  '/exclusive-videos': 'exclusive',
  '/porn': 'free',
  '/porn-gifs': 'gifs',
};

/** Videos, pictures, exclusive videos, free videos, or their looping previews. */
export default function GalleryPage(): ReactElement {
  const shelf = SHELVES[useLocation().pathname.toLowerCase().replace(/\/$/, '')] ?? 'videos';
  const isFree = shelf === 'free' || shelf === 'gifs';
  const query = useQuery();
  const [sort, tag, term] = [query.choice('sort', MEDIA_SORTS), query.text('tag'), query.text('q')];
  const found = useResource(loadShelf, { shelf, page: query.page, sort, tag, term });

  const controls = (
    <>
      {isFree && <SearchBox label={t('gallery.search')} />}
      <SelectField
        label={t('gallery.sort')}
        hideLabel
        value={sort}
        onChange={({ target }) => query.set('sort', target.value)}
      >
        {MEDIA_SORTS.filter((one) => !isFree || one !== 'cheapest').map((one) => (
          <option key={one} value={one}>
            {t(`gallery.sorts.${one}`)}
          </option>
        ))}
      </SelectField>
    </>
  );

  return (
    <MediaFrame title={t(`gallery.${shelf}`)} controls={controls}>
      <LoadedPage resource={found}>
        {({ mediaList, tags, count_total, per_page }) => (
          <>
            {(tag || tags.length > 0) && (
              <div
                role="group"
                aria-label={t('gallery.tags')}
                className="-m-1 flex gap-2 overflow-x-auto p-1"
              >
                {[...new Set([undefined, ...tags, tag])].map((one) => (
                  <button
                    key={one ?? ''}
                    type="button"
                    aria-pressed={one === tag}
                    className={chipClass(one === tag)}
                    onClick={() => query.set('tag', one)}
                  >
                    {one ? `#${one}` : t('gallery.allTags')}
                  </button>
                ))}
              </div>
            )}
            {mediaList.length === 0 ? (
              <NoMedia />
            ) : (
              <MediaGrid
                items={mediaList}
                loops={shelf === 'gifs'}
                linkOf={isFree ? freeVideoPath : undefined}
              />
            )}
            <Pager
              page={query.page}
              total={count_total}
              perPage={per_page}
              onChange={(page) => query.set('page', page)}
            />
            {isFree && (
              <Link
                to="/porn/model"
                className={buttonClass({ variant: 'secondary', className: 'self-center' })}
              >
                {t('gallery.freeModels')}
              </Link>
            )}
          </>
        )}
      </LoadedPage>
    </MediaFrame>
  );
}
