import { DoorClosed, Tv } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadClub } from '#actors/fanclubs/calls.ts';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import type { ClubPage as Club } from '#protocol/fanclubs/routes.ts';
import { Page } from '../shell/Page.tsx';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { buttonClass } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { EmptyState } from '../ui/States.tsx';
import { ClubMedia } from './ClubMedia.tsx';
import { Membership } from './Membership.tsx';
import { Posts } from './Posts.tsx';
import { t } from './texts.ts';
import { Tiers } from './Tiers.tsx';

const CHANGES = [fanclubEvents.subscriber, fanclubEvents.logo];

export default function ClubPage(): ReactElement {
  const { username = '' } = useParams();
  const club = useResource(loadClub, username);
  useLive(CHANGES, club.reload);
  return (
    <Loaded resource={club}>
      {(page) => (
        <Page
          title={t('title', { name: page.model.displayName })}
          className="flex max-w-5xl! flex-col gap-6"
        >
          <Banner page={page} />
          {page.membership && (
            <Membership
              title={t('membership.title')}
              membership={page.membership}
              onChange={club.reload}
            />
          )}
          {page.club.enabled ? (
            <Tiers page={page} onChange={club.reload} />
          ) : (
            <EmptyState icon={DoorClosed} title={t('closed')} />
          )}
          <ClubMedia key={`media ${page.membership?.level}`} username={page.model.username} />
          <Posts key={page.membership?.level} username={page.model.username} />
        </Page>
      )}
    </Loaded>
  );
}

function Banner({ page: { model, club, fanCount } }: { page: Club }): ReactElement {
  return (
    <div className="overflow-hidden rounded-card border border-line bg-surface">
      <div className="footlights h-28 sm:h-44">
        {model.pictureUrl && (
          <img src={model.pictureUrl} alt="" className="size-full object-cover" />
        )}
      </div>
      <div className="flex flex-wrap items-end gap-x-4 gap-y-2 p-4 sm:px-6">
        <Avatar
          size="xl"
          name={model.displayName}
          src={model.avatarUrl}
          className="-mt-12 ring-4 ring-surface"
        />
        <div className="min-w-48 flex-1">
          <h1 className="font-display text-2xl font-bold wrap-anywhere">
            {t('title', { name: model.displayName })}
          </h1>
          {club.showsFans ? (
            <Link to={`/${model.username}/fans`} className="text-sm text-muted underline">
              {t('fanCount', { count: fanCount })}
            </Link>
          ) : null}
        </div>
        <Link to={`/${model.username}`} className={buttonClass({ variant: 'secondary' })}>
          <Tv className="size-4" />
          {t('room')}
        </Link>
        {club.description && (
          <p className="mt-1 w-full text-sm/6 whitespace-pre-line text-muted wrap-anywhere">
            {club.description}
          </p>
        )}
      </div>
    </div>
  );
}
