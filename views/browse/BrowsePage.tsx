import { Suspense, useEffect, useState, type ReactElement } from 'react';
import { Navigate, NavigationType, useLocation, useNavigationType } from 'react-router-dom';
import { currentGender, rememberGender } from '#actors/browse/visitor.ts';
import type { ListingQuery } from '#machines/browse/listing.machine.ts';
import { VARIANT_HOMES } from '#protocol/brands/site.ts';
import { homePathOf } from '#protocol/browse/rules.ts';
import { Refusal } from '#protocol/refusal.ts';
import { Banner } from '../brands/Banner.tsx';
import { reword } from '../locales/language.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { BrowseHeading } from './BrowseHeading.tsx';
import { ChipRow } from './Chips.tsx';
import { Featured } from './Featured.tsx';
import { Listing } from './Listing.tsx';
import { SearchBox } from './nav/SearchBox.tsx';
import { placeOf, queryOf, type Place } from './place.ts';
import { GridSkeleton } from './RoomGrid.tsx';
import { t } from './texts.ts';
import { useListing } from './useListing.ts';
import { useSeo } from './useSeo.ts';

const CustomHome = lazyView(() => import('./lists/CustomHome.tsx'));
const Empty = lazyView(() => import('./lists/Empty.tsx'));
const Extras = lazyView(() => import('./lists/Extras.tsx'));
const HistoryControls = lazyView(() => import('./lists/HistoryControls.tsx'));
const Tikichat = lazyView(() => import('../match/Tikichat.tsx'));
const PersonaShelf = lazyView(() => import('../ai/PersonaShelf.tsx'));

function List({
  place,
  query,
  resumes,
}: {
  place: Place;
  query: ListingQuery;
  resumes: boolean;
}): ReactElement {
  const listing = useListing(query, resumes ? Infinity : 0);
  const { about, error } = listing;
  const { hasAi, site } = useApp().config();
  const own = place.path === '/' ? site.custom_settings : {};
  const seo = about && { ...about.seo, h1: own.h1_content || about.seo.h1 };
  useSeo(own.meta_description || seo?.metaDescription, about?.seo.canonicalPath);

  if (about?.redirect) return <Navigate replace to={about.redirect} />;
  if (error instanceof Refusal && error.httpStatus === 404) return <ErrorPage />;
  const hasPersonas = hasAi && place.path === '/ai-girlfriend';
  const hasExtras =
    about &&
    (about.topModelList.length > 0 || about.mediaList.length > 0 || about.seo.footerHtml !== '');
  return (
    <Page
      title={own.meta_title || (seo && reword(seo.metaTitle))}
      layout="wide"
      className="flex flex-col gap-4"
    >
      <BrowseHeading place={place} seo={seo} tags={about?.popularSearchList} />
      <Suspense>{place.path === '/tikichat' && <Tikichat />}</Suspense>
      {place.isSearch && (
        <SearchBox
          key={about?.term}
          initial={about?.term}
          autoFocus={place.path === '/search'}
          className="md:hidden"
        />
      )}
      {about && about.tabList.length > 0 && (
        <div className="border-t pt-4">
          <ChipRow
            label={t('views')}
            links={about.tabList.map((tab) => ({ ...tab, label: reword(tab.label) }))}
          />
        </div>
      )}
      <Banner place="browse" />
      {about?.featured && <Featured {...about.featured} />}
      <Suspense>{hasPersonas && <PersonaShelf />}</Suspense>
      <Suspense fallback={<GridSkeleton count={12} size="large" />}>
        <Listing
          listing={listing}
          empty={about && !hasPersonas && <Empty place={place} about={about} />}
        />
      </Suspense>
      <Suspense>{hasExtras && <Extras about={about} />}</Suspense>
    </Page>
  );
}

/** Every list of rooms. The server's table of addresses says what each one holds. */
export default function BrowsePage(): ReactElement {
  const { pathname, search } = useLocation();
  const parameter = new URLSearchParams(search).get('gender');
  const place = placeOf(pathname, parameter);
  const { values } = useSettings();
  const variantHome = VARIANT_HOMES[useApp().config().site.variant];
  const isLoggedIn = useIsLoggedIn();
  const isBack = useNavigationType() === NavigationType.Pop;
  const [clearings, setClearings] = useState(0);
  const { path, gender } = place;
  useEffect(() => {
    if (parameter) rememberGender(gender);
  }, [parameter, gender]);

  if (path === '/' && variantHome) return <Navigate replace to={variantHome + search} />;
  if (path === '/' && homePathOf(gender) !== '/')
    return <Navigate replace to={homePathOf(gender)} />;
  const query = queryOf(place, values.browse_gender_hide, !isLoggedIn);
  if (
    path === homePathOf(currentGender(parameter)) &&
    isLoggedIn &&
    values.home_layout === 'custom'
  )
    return <CustomHome place={place} genderHide={query.genderHide} />;
  // The size is left out, so that turning a phone does not load the list again.
  const key = [path, query.genderHide, clearings].join();
  return (
    <>
      <List key={key} place={place} query={query} resumes={isBack && clearings === 0} />
      {path === '/view-history' && (
        <HistoryControls
          onCleared={() => setClearings(clearings + 1)}
          className="mx-auto w-full max-w-md p-4"
        />
      )}
    </>
  );
}
