import { ThumbsUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadMostLiked } from '#actors/browse/member.ts';
import type { LikedRoom } from '#protocol/browse/member-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { Page } from '../../shell/Page.tsx';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { Card } from '../../ui/Card.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { LikeButton } from '../LikeButton.tsx';
import { t } from '../more-texts.ts';
import { useSeo } from '../useSeo.ts';
import Ranking from './Ranking.tsx';
import { Shelf } from './Shelf.tsx';

const likes = (count: number): string => t('like.count', { count });

function PastWinners({ winners }: { winners: (LikedRoom & { week: string })[] }): ReactElement {
  return (
    <Shelf title={t('mostLiked.winners')}>
      <div className="grid gap-4 sm:grid-cols-2">
        {[...new Set(winners.map(({ week }) => week))].map((week) => (
          <Card key={week} className="flex flex-col gap-2 p-4">
            <h3 className="text-sm font-semibold text-muted">
              {t('mostLiked.week', {
                date: formatDate(week, { dateStyle: 'long', timeZone: 'UTC' }),
              })}
            </h3>
            {winners
              .filter((one) => one.week === week)
              .map((room) => (
                <Link
                  key={room.id}
                  to={`/${room.username}`}
                  className="flex items-center gap-3 text-sm hover:text-accent-ink"
                >
                  <span className="w-3 font-bold">{room.position}</span>
                  <Avatar name={room.displayName} src={room.avatarUrl} size="sm" />
                  <span className="mr-auto truncate font-medium">{room.displayName}</span>
                  <span className="text-muted">{likes(room.like_count)}</span>
                </Link>
              ))}
          </Card>
        ))}
      </div>
    </Shelf>
  );
}

export default function MostLikedPage(): ReactElement {
  const board = useResource(loadMostLiked);
  const isModel = useIdentity().user.type === 'model';
  useSeo(t('mostLiked.about'), '/most-liked');
  return (
    <Page title={t('mostLiked.title')} className="flex max-w-5xl! flex-1 flex-col gap-4">
      <div>
        <h1 className="font-display text-2xl font-extrabold sm:text-3xl">{t('mostLiked.title')}</h1>
        <p className="text-sm text-muted">{t('mostLiked.about')}</p>
      </div>
      <Loaded resource={board}>
        {({ leaderboard, past_winners, liked_today, user_position: position, user_like_count }) => (
          <>
            {isModel && (
              <Notice>
                {position
                  ? t('mostLiked.own', { position, likes: likes(user_like_count) })
                  : t('mostLiked.ownNone')}
              </Notice>
            )}
            {leaderboard.length === 0 && (
              <EmptyState
                icon={ThumbsUp}
                title={t('mostLiked.none')}
                text={t('mostLiked.noneText')}
              />
            )}
            <Ranking
              rooms={leaderboard}
              aside={(room) => (
                <>
                  <span className="text-sm whitespace-nowrap text-muted tabular-nums">
                    {likes(room.like_count)}
                  </span>
                  <LikeButton
                    size="sm"
                    username={room.username}
                    isLikedToday={liked_today.includes(room.id)}
                    onLiked={board.reload}
                  />
                </>
              )}
            />
            {past_winners.length > 0 && <PastWinners winners={past_winners} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
