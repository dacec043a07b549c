import { Ban, Heart, History, MoonStar, SearchX, Trophy } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { rememberGender } from '#actors/browse/visitor.ts';
import type { ListingPage } from '#protocol/browse/routes.ts';
import { searchPathOf } from '#protocol/browse/rules.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIsLoggedIn } from '../../shell/useIdentity.ts';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { ChipRow } from '../Chips.tsx';
import { t } from '../more-texts.ts';
import { pathFor, type Place } from '../place.ts';

interface EmptyProps {
  place: Place;
  about: ListingPage;
}

function Reason({ place: { path, gender, below, isSearch }, about }: EmptyProps): ReactElement {
  const app = useApp();
  const isLoggedIn = useIsLoggedIn();
  if (about.refusal)
    return <EmptyState icon={Ban} title={t('empty.refused')} text={about.refusal} />;
  if (isSearch)
    return (
      <EmptyState
        icon={SearchX}
        title={t('empty.search', { term: about.term })}
        text={t('empty.searchText')}
        className="wrap-anywhere"
      />
    );
  if (path === '/view-history')
    return <EmptyState icon={History} title={t('empty.history')} text={t('empty.historyText')} />;
  if (path === '/followed' && about.totalCount === 0) {
    return (
      <EmptyState icon={Heart} title={t('empty.followed')} text={t('empty.followedText')}>
        {!isLoggedIn && (
          <Button onClick={() => app.openModal({ name: 'login' })}>{t('empty.logIn')}</Button>
        )}
      </EmptyState>
    );
  }
  const kind =
    about.layout === 'leaderboard'
      ? 'board'
      : about.totalCount > 0 || below === ''
        ? 'nobodyLive'
        : 'none';
  return (
    <EmptyState
      icon={kind === 'board' ? Trophy : MoonStar}
      title={t(`empty.${kind}`)}
      text={t(`empty.${kind}Text`)}
    >
      {below !== undefined && gender !== 'all' && (
        <Link
          to={pathFor('all', below)}
          onClick={() => rememberGender('all')}
          className={buttonClass({ variant: 'secondary' })}
        >
          {t('empty.showEveryone')}
        </Link>
      )}
    </EmptyState>
  );
}

/** Why a list has nobody live, and for a search, what else to try. */
export default function Empty({ place, about }: EmptyProps): ReactNode {
  const hasAsked =
    !place.isSearch || about.refusal !== null || (about.term !== '' && about.isSearchEmpty);
  const searches = about.popularSearchList.map((tag) => ({
    label: `#${tag}`,
    path: searchPathOf(tag),
  }));
  return (
    <>
      {hasAsked && (
        <div className="rounded-card border bg-surface">
          <Reason place={place} about={about} />
        </div>
      )}
      {place.isSearch && <ChipRow wraps label={t('popularSearches')} links={searches} />}
    </>
  );
}
