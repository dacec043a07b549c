import { useState, type ReactElement, type ReactNode } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadBio, type Bio } from '#actors/browse/catalogue.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { SOCIAL_ADDRESSES, type Profile } from '#protocol/browse/profile-routes.ts';
import { isLive } from '#protocol/browse/rules.ts';
import { formatDate, formatNumber } from '../../locales/format.ts';
import { currentLanguage } from '../../locales/texts.ts';
import { ReportButton } from '../../moderation/ReportButton.tsx';
import { ErrorPage } from '../../shell/ErrorPage.tsx';
import { Page } from '../../shell/Page.tsx';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { buttonClass } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Picture } from '../../ui/Picture.tsx';
import { Section } from '../../ui/Section.tsx';
import { TokenAmount } from '../../ui/TokenAmount.tsx';
import { FollowButton } from '../FollowButton.tsx';
import { lastLive } from '../lastLive.ts';
import { LikeButton } from '../LikeButton.tsx';
import { t as more } from '../more-texts.ts';
import { StatusBadge } from '../StatusBadges.tsx';
import { useSeo } from '../useSeo.ts';
import { nextShows } from './schedule.ts';
import { SocialLink } from './SocialLink.tsx';
import { TagLinks } from './TagLinks.tsx';
import { t } from './texts.ts';

function Rows({ rows }: { rows: [name: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="-my-2 divide-y text-sm">
      {rows
        .filter(([, value]) => Boolean(value))
        .map(([name, value], index) => (
          <div key={index} className="flex justify-between gap-4 py-2">
            <dt className="shrink-0 text-muted">{name}</dt>
            <dd className="text-right font-medium">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Schedule({ profile: { schedule, timeZone } }: { profile: Profile }): ReactElement {
  const [shows] = useState(() => nextShows(schedule, timeZone, Date.now()));
  const time = (ms: number): string => formatDate(ms, { timeStyle: 'short' });
  return (
    <Section
      title={t('schedule')}
      description={t(shows.length > 0 ? 'scheduleText' : 'noSchedule')}
    >
      {shows.length > 0 && (
        <Rows
          rows={shows.map(({ startMs, endMs }) => [
            formatDate(startMs, { weekday: 'long', day: 'numeric', month: 'short' }),
            `${time(startMs)} – ${time(endMs)}`,
          ])}
        />
      )}
    </Section>
  );
}

function Heading({
  bio: { room, profile, isLikedToday },
  reload,
}: {
  bio: Bio;
  reload: () => void;
}): ReactElement {
  const { username, displayName, status, lastOnlineAt } = room;
  const isOwn = useIdentity().user.username === username;
  const quiet = buttonClass({ variant: 'secondary' });
  return (
    <div className="overflow-hidden rounded-3xl border bg-surface">
      <Picture
        eager
        src={room.offlinePictureUrl}
        alt=""
        seed={username}
        fallback={null}
        className="h-36 w-full sm:h-64"
      />
      <div className="flex flex-wrap items-end gap-x-5 gap-y-3 p-4 pt-0 sm:p-6 sm:pt-0">
        <Avatar
          name={displayName}
          src={room.avatarUrl}
          size="xl"
          className="-mt-10 ring-4 ring-surface sm:size-28"
        />
        <div className="min-w-0 flex-1 basis-48 pt-3">
          <h1 className="font-display text-2xl font-extrabold wrap-anywhere sm:text-3xl">
            {displayName}
          </h1>
          <p className="flex flex-wrap items-center gap-2 text-sm text-muted">
            @{username} <StatusBadge status={status} />
            {!isLive(status) && lastOnlineAt && lastLive(lastOnlineAt)}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          <Link to={`/${username}`} className={buttonClass()}>
            {t(isLive(status) ? 'watch' : 'visit')}
          </Link>
          <FollowButton username={username} isEnabled={profile.followEnabled} onChange={reload} />
          <LikeButton username={username} isLikedToday={isLikedToday} onLiked={reload} />
          <Link to={`/${username}/media`} className={quiet}>
            {t('media')}
          </Link>
          {isOwn ? (
            <Link to="/creator/profile" className={quiet}>
              {t('edit')}
            </Link>
          ) : (
            <ReportButton kind="profile" id={username} name={displayName} />
          )}
        </div>
      </div>
    </div>
  );
}

function Biography({ bio, reload }: { bio: Bio; reload: () => void }): ReactElement {
  const { room, profile } = bio;
  const name = room.displayName;
  useSeo(profile.bio, `/${room.username}/bio`);
  const countries = new Intl.DisplayNames(currentLanguage(), { type: 'region' });
  return (
    <Page
      title={t('about', { name })}
      className="grid max-w-6xl! items-start gap-4 md:grid-cols-5 sm:gap-6"
    >
      <div className="min-w-0 md:col-span-5">
        <Heading bio={bio} reload={reload} />
      </div>
      <div className="flex min-w-0 flex-col gap-4 sm:gap-6 md:col-span-3">
        <Section title={t('about', { name })}>
          <p className="whitespace-pre-line wrap-anywhere">{profile.bio || t('noBio', { name })}</p>
          {profile.tags.length > 0 && (
            <ul className="flex flex-wrap gap-1.5">
              <TagLinks tags={profile.tags} />
            </ul>
          )}
        </Section>
        <Schedule profile={profile} />
      </div>
      <div className="flex min-w-0 flex-col gap-4 sm:gap-6 md:col-span-2">
        <Section title={t('details')}>
          <Rows
            rows={[
              [t('followers'), formatNumber(bio.followerCount)],
              [t('likes'), formatNumber(bio.likeCount)],
              [
                t('rating'),
                room.rating !== null && formatNumber(room.rating / 100, { style: 'percent' }),
              ],
              [t('country'), profile.country && countries.of(profile.country)],
              [
                t('languages'),
                profile.languageList.map((one) => more(`language.${one}`)).join(', '),
              ],
              [t('private'), room.prices.private && <TokenAmount amount={room.prices.private} />],
            ]}
          />
        </Section>
        {profile.links.length > 0 && (
          <Section title={t('links')}>
            <div className="flex flex-wrap gap-2">
              {profile.links.map(({ network, handle }) => (
                <SocialLink
                  key={network}
                  network={network}
                  url={SOCIAL_ADDRESSES[network] + handle}
                />
              ))}
            </div>
          </Section>
        )}
      </div>
    </Page>
  );
}

export default function BioPage(): ReactElement {
  const bio = useResource(loadBio, useParams().username ?? '');
  if (accessRefusals.room_not_found.is(bio.error)) return <ErrorPage />;
  return <Loaded resource={bio}>{(data) => <Biography bio={data} reload={bio.reload} />}</Loaded>;
}
