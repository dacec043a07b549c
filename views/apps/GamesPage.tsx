import { Dices } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadGames } from '#actors/apps/calls.ts';
import { appWithId } from '#protocol/apps/list.ts';
import { ViewersBadge } from '../browse/StatusBadges.tsx';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Picture } from '../ui/Picture.tsx';
import { EmptyState } from '../ui/States.tsx';
import { nameOf } from './look.ts';
import { t } from './texts.ts';

export default function GamesPage(): ReactElement {
  return (
    <Page title={t('games.title')} layout="wide">
      <h1 className="font-display text-2xl font-bold">{t('games.title')}</h1>
      <p className="mb-5 text-sm text-muted">{t('games.about')}</p>
      <Loaded resource={useResource(loadGames, {})}>
        {({ rooms }) =>
          rooms.length === 0 ? (
            <EmptyState icon={Dices} title={t('games.none')}>
              <Link to="/" className={buttonClass()}>
                {t('games.all')}
              </Link>
            </EmptyState>
          ) : (
            <ul className="grid grid-cols-2 gap-3 sm:grid-cols-[repeat(auto-fill,minmax(16rem,1fr))]">
              {rooms.map(({ username, displayName, thumbUrl, viewers, appId }) => {
                const app = appWithId(appId);
                return (
                  <li key={username}>
                    <Link to={`/${username}`} className="relative block rounded-card">
                      <Picture src={thumbUrl} alt="" seed={username} className="rounded-card" />
                      {app && (
                        <Badge tone="overlay" className="absolute top-2 left-2">
                          {nameOf(app)}
                        </Badge>
                      )}
                      <span className="mt-1.5 flex items-center justify-between gap-2">
                        <span className="truncate font-semibold">{displayName}</span>
                        <ViewersBadge count={viewers} />
                      </span>
                    </Link>
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
    </Page>
  );
}
