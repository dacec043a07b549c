import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { loadMediaOf } from '#actors/media/listings.ts';
import { mediaPath } from '#protocol/media/rules.ts';
import { Page } from '#views/shell/Page.tsx';
import { useResource } from '#views/shell/useResource.ts';
import type { MediaItem } from '#protocol/media/records.ts';
import { MediaGrid } from './MediaGrid.tsx';
import { MediaView } from './MediaView.tsx';
import { t } from './texts.ts';
import { useViewer, type Viewer } from './useViewer.ts';

const MORE = 12;

interface ShowcaseProps {
  viewer: Viewer;
  children?: ReactNode;
}

/** One item as a page of its own, above whatever is suggested next. */
export function Showcase({ viewer, children }: ShowcaseProps): ReactElement {
  const title = viewer.media?.name ?? t('viewer.title');
  return (
    <Page title={title} layout="wide" className="flex max-w-5xl! flex-1 flex-col gap-4">
      <h1 className={viewer.media ? 'font-display text-2xl font-bold wrap-anywhere' : 'sr-only'}>
        {title}
      </h1>
      <MediaView viewer={viewer} />
      {children}
    </Page>
  );
}

interface SuggestionsProps {
  title: string;
  items: MediaItem[];
  linkOf: (item: MediaItem) => string;
}

export function Suggestions({ title, items, linkOf }: SuggestionsProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <section className="mt-4">
      <h2 className="mb-3 font-display text-lg font-bold">{title}</h2>
      <MediaGrid items={items} size="small" linkOf={linkOf} />
    </section>
  );
}

function MoreFrom({ item }: { item: MediaItem }): ReactElement {
  const { data } = useResource(loadMediaOf, { params: { username: item.username } });
  const others = data?.mediaList.filter(({ id }) => id !== item.id).slice(0, MORE) ?? [];
  return (
    <Suggestions
      title={t('viewer.more', { name: item.user_display_name })}
      items={others}
      linkOf={mediaPath}
    />
  );
}

export default function ItemPage(): ReactElement {
  const { id = '' } = useParams();
  const viewer = useViewer(/^\d{1,15}$/.test(id) ? Number(id) : 0);
  return <Showcase viewer={viewer}>{viewer.media && <MoreFrom item={viewer.media} />}</Showcase>;
}
