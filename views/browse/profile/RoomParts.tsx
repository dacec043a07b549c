import { useEffect, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { noteGuestVisit } from '#actors/browse/visitor.ts';
import { NETWORKS } from '#protocol/browse/profile-routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { useIsLoggedIn } from '../../shell/useIdentity.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { FollowButton } from '../FollowButton.tsx';
import { LikeButton } from '../LikeButton.tsx';
import { useLinks } from '../nav/links.ts';
import { useSeo } from '../useSeo.ts';
import { SocialLink } from './SocialLink.tsx';
import { t } from './texts.ts';

export function FollowAndLike({ room }: { room: RoomRecord }): ReactElement {
  const { username } = room.user;
  return (
    <>
      <FollowButton size="sm" username={username} isEnabled={room.userSetting.followEnabled} />
      {!room.denial && (
        <LikeButton
          size="sm"
          username={username}
          isLikedToday={room.authUser?.isLikedToday ?? false}
        />
      )}
    </>
  );
}

export function StreamIcons({ room }: { room: RoomRecord }): ReactElement {
  return (
    <>
      {NETWORKS.map((network) => {
        const link = room.socialMedia?.[network];
        return (
          link?.streamIcon && <SocialLink key={network} network={network} url={link.url} isIcon />
        );
      })}
    </>
  );
}

/** Rooms and the feed have no footer, and the law wants these on every page with content. */
export function LegalLinks(): ReactElement {
  return (
    <>
      {useLinks()('takedown', 'records').map(({ path, label }) => (
        <Link key={path} to={path} className="text-xs text-muted underline">
          {label}
        </Link>
      ))}
    </>
  );
}

export function ProfileAndLegalLinks({ room }: { room: RoomRecord }): ReactElement {
  return (
    <p className="flex flex-wrap items-baseline gap-x-4 gap-y-1 text-sm">
      <Link to={`/${room.user.username}/bio`} className="link mr-auto">
        {t('full')}
      </Link>
      <LegalLinks />
    </p>
  );
}

/** The server keeps a member's history. A guest's stays in the browser. */
export function NoteVisit({ room: { user, seo } }: { room: RoomRecord }): null {
  const isGuest = !useIsLoggedIn();
  const keeps = useSettings().values.view_history_enabled === '1';
  useSeo(seo?.description, `/${user.username}`);
  useEffect(() => {
    if (isGuest && keeps) noteGuestVisit(user.id);
  }, [isGuest, keeps, user.id]);
  return null;
}
