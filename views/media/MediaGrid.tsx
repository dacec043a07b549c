import { clsx } from 'clsx';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { MediaItem } from '#protocol/media/records.ts';
import { LazyPart } from '#views/shell/Crashes.tsx';
import { lazyView } from '#views/shell/lazy-view.ts';
import { MediaCard } from './MediaCard.tsx';

const ViewerOverlay = lazyView(() => import('./ViewerOverlay.tsx'));

const COLUMNS = {
  large: 'sm:grid-cols-[repeat(auto-fill,minmax(16rem,1fr))]',
  small: 'sm:grid-cols-[repeat(auto-fill,minmax(12rem,1fr))]',
};

interface MediaGridProps {
  items: MediaItem[];
  size?: keyof typeof COLUMNS;
  /** Makes the cards lead to pages. Without it they open over this one. */
  linkOf?: (item: MediaItem) => string;
  loops?: boolean;
  actionOf?: (item: MediaItem) => ReactNode;
  /** Something was bought, so prices in view may be out of date. */
  onBought?: () => void;
}

export function MediaGrid({
  items,
  size = 'large',
  linkOf,
  loops,
  actionOf,
  onBought,
}: MediaGridProps): ReactElement {
  const [opened, setOpened] = useState<MediaItem>();
  return (
    <>
      <ul
        className={clsx('grid grid-cols-2 gap-x-2.5 gap-y-4 sm:gap-x-4 sm:gap-y-6', COLUMNS[size])}
      >
        {items.map((item) => (
          <li key={item.id} className="min-w-0 animate-fade">
            <MediaCard
              {...{ item, loops }}
              to={linkOf?.(item)}
              onOpen={linkOf ? undefined : () => setOpened(item)}
              action={actionOf?.(item)}
            />
          </li>
        ))}
      </ul>
      {opened && (
        <LazyPart>
          <ViewerOverlay
            queue={[opened]}
            onBought={onBought}
            onClose={() => setOpened(undefined)}
          />
        </LazyPart>
      )}
    </>
  );
}
