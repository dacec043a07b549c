import type { ReactNode } from 'react';
import { loadMediaOf } from '#actors/media/listings.ts';
import { MediaGrid } from '../media/MediaGrid.tsx';
import { useResource } from '../shell/useResource.ts';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

/** The media that a level opens. A club without any has no such section. */
export function ClubMedia({ username }: { username: string }): ReactNode {
  const { data, reload } = useResource(loadMediaOf, { params: { username } });
  const items = data?.mediaList.filter(({ fanclub_access_level }) => fanclub_access_level) ?? [];
  if (items.length === 0) return null;
  return (
    <Section title={t('media')}>
      <MediaGrid items={items} size="small" onBought={reload} />
    </Section>
  );
}
