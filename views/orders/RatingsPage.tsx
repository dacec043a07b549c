import { Star } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link, Route, Routes, useParams } from 'react-router-dom';
import { loadOpenRequest, loadRater, loadRaters, RATINGS_SEED } from '#actors/orders/orders.ts';
import { MediaFrame } from '#views/media/MediaFrame.tsx';
import { useQuery } from '#views/media/useQuery.ts';
import { ErrorPage } from '#views/shell/ErrorPage.tsx';
import { useHasRatings } from './useHasRatings.ts';
import { useIsLoggedIn } from '#views/shell/useIdentity.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource, type Resource } from '#views/shell/useResource.ts';
import { Avatar } from '#views/ui/Avatar.tsx';
import { buttonClass } from '#views/ui/Button.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { EmptyState, ErrorState, LoadingState } from '#views/ui/States.tsx';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { CancelButton } from './BoughtScreen.tsx';
import { ModelOffers } from './ModelOffers.tsx';
import { OrderCard } from './OrderCard.tsx';
import { ORDER_CHANGES } from './OrderList.tsx';
import { t } from './texts.ts';

function Found<Data>({
  resource,
  children,
}: {
  resource: Resource<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (resource.isFailed)
    return (
      <ErrorState title={t('ratings.failed')} error={resource.error} onRetry={resource.reload} />
    );
  return resource.data === undefined ? <LoadingState /> : children(resource.data);
}

function Raters(): ReactElement {
  const query = useQuery();
  const raters = useResource(loadRaters, { query: { page: query.page, seed: RATINGS_SEED } });
  return (
    <Found resource={raters}>
      {({ models, total, per_page }) => (
        <>
          {models.length === 0 && <EmptyState icon={Star} title={t('ratings.nobody')} />}
          <ul className="grid grid-cols-2 gap-x-2.5 gap-y-4 sm:grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] sm:gap-4">
            {models.map((model) => (
              <li key={model.id} className="min-w-0">
                <Link
                  to={`/dickometrics/model/${model.username}`}
                  className="group flex flex-col gap-2 rounded-card text-sm"
                >
                  <Picture
                    src={model.pictureUrl}
                    alt=""
                    seed={model.username}
                    fallback={<Avatar name={model.displayName} src={model.avatarUrl} size="lg" />}
                    className="rounded-card shadow-card ring-accent transition group-hover:ring-2"
                  />
                  <span className="flex justify-between gap-2 px-0.5">
                    <span className="truncate font-semibold group-hover:text-accent-ink">
                      {model.displayName}
                    </span>
                    <TokenAmount amount={model.dickratingMedia.priceInToken} />
                  </span>
                </Link>
              </li>
            ))}
          </ul>
          <Pager
            page={query.page}
            total={total}
            perPage={per_page}
            onChange={(page) => query.set('page', page)}
          />
        </>
      )}
    </Found>
  );
}

function OneRater(): ReactElement {
  const { username = '' } = useParams();
  return (
    <Found resource={useResource(loadRater, { params: { username } })}>
      {({ model }) => (
        <div className="grid max-w-4xl gap-5 sm:grid-cols-2">
          <Picture src={model.pictureUrl} alt="" seed={model.username} className="rounded-card" />
          <div className="flex flex-col gap-3">
            <Link
              to={`/${model.username}`}
              className="font-display text-xl font-bold hover:text-accent-ink"
            >
              {model.displayName}
            </Link>
            <p className="text-sm whitespace-pre-line text-muted wrap-anywhere">{model.bio}</p>
            {model.ratings_given > 0 && (
              <p className="text-sm">{t('ratings.given', { count: model.ratings_given })}</p>
            )}
            <ModelOffers model={model} only="rating" />
          </div>
        </div>
      )}
    </Found>
  );
}

function OpenRequest(): ReactElement {
  const isLoggedIn = useIsLoggedIn();
  const request = useResource(loadOpenRequest, {});
  useLive(ORDER_CHANGES, request.reload);
  return (
    <Found resource={request}>
      {({ data: order, camsoda_login_link }) =>
        order ? (
          <div className="max-w-3xl">
            <OrderCard order={order} side="buyer">
              <CancelButton order={order} onChange={request.reload} />
            </OrderCard>
          </div>
        ) : (
          <EmptyState icon={Star} title={t(isLoggedIn ? 'ratings.noRequest' : 'ratings.logInText')}>
            {isLoggedIn ? (
              <Link to="/account/orders" className={buttonClass({ variant: 'secondary' })}>
                {t('ratings.earlier')}
              </Link>
            ) : (
              <a href={camsoda_login_link} className={buttonClass()}>
                {t('ratings.logIn')}
              </a>
            )}
          </EmptyState>
        )
      }
    </Found>
  );
}

export default function RatingsPage(): ReactElement {
  if (!useHasRatings()) return <ErrorPage />;
  return (
    <MediaFrame
      title={t('ratings.title')}
      controls={
        <Link to="/dickometrics/request" className={buttonClass({ variant: 'secondary' })}>
          {t('ratings.mine')}
        </Link>
      }
    >
      <p className="max-w-prose text-sm text-muted">{t('ratings.text')}</p>
      <Routes>
        <Route index element={<Raters />} />
        <Route path="request" element={<OpenRequest />} />
        <Route path="model/:username" element={<OneRater />} />
        <Route path="*" element={<ErrorPage />} />
      </Routes>
    </MediaFrame>
  );
}
