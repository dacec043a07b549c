import type { ReactElement } from 'react';
import { currentGender } from '#actors/browse/visitor.ts';
import type { PageLink } from '#protocol/browse/routes.ts';
import { LANGUAGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { t as versusText } from '../../versus/texts.ts';
import { ChipRow } from '../Chips.tsx';
import { t as more } from '../more-texts.ts';
import { pathFor } from '../place.ts';
import { t } from '../texts.ts';
import { useLinks } from './links.ts';

/** Every way into the catalogue, for the gender that the visitor last chose. */
export default function ExploreDialog({ onClose }: { onClose: () => void }): ReactElement {
  const links = useLinks();
  const below = (label: string, path: string): PageLink => ({
    label,
    path: pathFor(currentGender(), path),
  });
  const groups: [string, PageLink[]][] = [
    [
      more('explore.rooms'),
      [
        ...links('forYou', 'followed'),
        { label: more('explore.history'), path: '/view-history' },
        below(t('nav.new'), '/new'),
        below(t('nav.topRated'), '/top-rated'),
        ...links('tags', 'filter', 'models', 'swipe'),
      ],
    ],
    [
      more('explore.more'),
      links('media', 'freeVideos', 'games', 'speedDate', 'tikichat', 'ai', 'becomeModel'),
    ],
    [
      more('explore.shows'),
      [
        below(t('nav.private'), '/private-shows'),
        below(more('explore.cam2cam'), '/private-shows/cam2cam'),
        below(more('explore.exclusive'), '/private-shows/exclusive-available-now'),
        below(more('explore.spy'), '/private-shows/spy-cam-shows'),
        below(more('explore.ticket'), '/private-shows/ticket-cam-shows'),
        below(more('explore.toys'), '/control-her'),
        below(more('explore.versus'), '/versus'),
        { label: versusText('tournament.title'), path: '/versus-tournament' },
        { label: more('explore.voyeur'), path: '/voyeur-cams' },
      ],
    ],
    [
      more('explore.boards'),
      [
        below(more('explore.leaders'), '/leaders'),
        below(more('explore.stars'), '/sodastars'),
        ...links('top', 'mostLiked'),
      ],
    ],
    [
      more('filter.group.region'),
      REGIONS.map((region) => below(more(`region.${region}`), `/region/${region}`)),
    ],
    [
      more('filter.group.lang'),
      LANGUAGES.map((language) => below(more(`language.${language}`), `/language/${language}`)),
    ],
  ];
  return (
    <Dialog title={t('nav.explore')} size="lg" onClose={onClose}>
      <div
        className="flex flex-col gap-5"
        onClick={({ target }) => (target as Element).closest('a') && onClose()}
      >
        {groups.map(([title, group]) => (
          <section key={title}>
            <h3 className="mb-2 text-xs font-semibold tracking-wide text-muted uppercase">
              {title}
            </h3>
            <ChipRow wraps label={title} links={group} />
          </section>
        ))}
      </div>
    </Dialog>
  );
}
