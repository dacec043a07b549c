import { SearchX, SlidersHorizontal } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Answer, ListingQuery } from '#machines/browse/listing.machine.ts';
import { gender } from '#protocol/account/user.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { MULTI_FILTER, SORTS } from '#protocol/browse/vocabulary.ts';
import { ErrorPage } from '../../shell/ErrorPage.tsx';
import { Page } from '../../shell/Page.tsx';
import { useSettings } from '../../shell/useSettings.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Listing } from '../Listing.tsx';
import { t } from '../more-texts.ts';
import { useListing } from '../useListing.ts';
import { useSeo } from '../useSeo.ts';
import { FilterPanel, GROUPS, type Chosen } from './FilterPanel.tsx';

function queryOf(
  { gender: genders, ...groups }: Chosen,
  sort: string | null,
  hidden: string,
): ListingQuery {
  const given = Object.entries(groups).filter(([, values]) => values.length > 0);
  return {
    path: '/multi-filter',
    perPage: MULTI_FILTER.more,
    firstPages: MULTI_FILTER.first / MULTI_FILTER.more,
    genderHide:
      genders.length > 0 ? gender.options.filter((one) => !genders.includes(one)).join() : hidden,
    filters: {
      ...Object.fromEntries(given.map(([group, values]) => [group, values.join()])),
      source: 'multi-filter',
      new_sort: sort ?? undefined,
    },
  };
}

function Results({
  query,
  onAnswer,
}: {
  query: ListingQuery;
  onAnswer: (answer: Answer) => void;
}): ReactElement {
  const listing = useListing(query, MULTI_FILTER.keptMs);
  const { about, error } = listing;
  useEffect(() => about && onAnswer(about), [about, onAnswer]);
  if (browseRefusals.list_not_found.is(error)) return <ErrorPage />;
  const empty = about?.totalCount === 0 && (
    <EmptyState icon={SearchX} title={t('filter.none')} text={t('filter.noneText')} />
  );
  return <Listing listing={listing} empty={empty} />;
}

/** The filters live in the address, so any combination can be shared. */
export default function MultiFilterPage(): ReactElement {
  const [search, setSearch] = useSearchParams();
  const hidden = useSettings().values.browse_gender_hide;
  // The last counts stay while the next ones load, so that the panel holds still.
  const [answer, setAnswer] = useState<Answer>();
  const [isOpen, setOpen] = useState(false);
  useSeo(answer?.seo.metaDescription, '/multi-filter');

  const chosen = Object.fromEntries(
    GROUPS.map((group) => [group, search.get(group)?.split(',').filter(Boolean) ?? []]),
  ) as Chosen;
  const query = queryOf(chosen, search.get('new_sort'), hidden);
  const chosenCount = Object.values(chosen).flat().length;
  const found = answer ? t('filter.found', { count: answer.totalCount }) : '';

  function set(name: string, values: string[]): void {
    const next = new URLSearchParams(search);
    if (values.length > 0) next.set(name, values.join());
    else next.delete(name);
    setSearch(next, { replace: true });
  }
  const panel = <FilterPanel chosen={chosen} count={answer?.count} onChange={set} />;

  return (
    <Page title={t('filter.title')} layout="wide" className="flex items-start gap-8">
      <aside
        aria-label={t('filter.open')}
        className="sticky top-20 max-h-[calc(100dvh-6rem)] w-80 shrink-0 overflow-y-auto p-1 [scrollbar-width:thin] max-lg:hidden"
      >
        {panel}
      </aside>
      <div className="flex min-w-0 flex-1 flex-col gap-4">
        <div className="flex flex-wrap items-center gap-2">
          <div className="flex-1 max-sm:basis-full">
            <h1 className="font-display text-2xl font-extrabold sm:text-3xl">
              {t('filter.title')}
            </h1>
            <p role="status" className="h-5 text-sm text-muted">
              {found}
            </p>
          </div>
          <Button
            icon={SlidersHorizontal}
            className="h-11! lg:hidden"
            onClick={() => setOpen(true)}
          >
            {t('filter.open')} {chosenCount > 0 && `(${chosenCount})`}
          </Button>
          {chosenCount > 0 && (
            <Button variant="ghost" className="max-sm:order-last" onClick={() => setSearch({})}>
              {t('filter.clear')}
            </Button>
          )}
          <SelectField
            hideLabel
            label={t('filter.sort')}
            value={search.get('new_sort') ?? 'popular'}
            onChange={({ target }) => set('new_sort', [target.value])}
          >
            {SORTS.map((sort) => (
              <option key={sort} value={sort}>
                {t(`filter.sorts.${sort}`)}
              </option>
            ))}
          </SelectField>
        </div>
        {chosen.gender.every((one) => gender.safeParse(one).success) ? (
          <Results key={JSON.stringify(query)} query={query} onAnswer={setAnswer} />
        ) : (
          <ErrorPage />
        )}
      </div>
      {isOpen && (
        <Dialog title={t('filter.open')} onClose={() => setOpen(false)}>
          {panel}
          <Button size="lg" className="sticky bottom-0 mt-4 w-full" onClick={() => setOpen(false)}>
            {found}
          </Button>
        </Dialog>
      )}
    </Page>
  );
}
