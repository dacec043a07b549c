import { Hash } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams, useSearchParams } from 'react-router-dom';
import { loadTags } from '#actors/browse/catalogue.ts';
import { choiceOfSegment, SEGMENT_OF } from '#protocol/browse/rules.ts';
import { TAG_SORTS, TAGS_PER_PAGE } from '#protocol/browse/tag-routes.ts';
import { Page } from '../../shell/Page.tsx';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { SelectField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { ChipRow, GenderChips } from '../Chips.tsx';
import { t } from '../more-texts.ts';
import { pathFor } from '../place.ts';
import { t as home } from '../texts.ts';
import { useSeo } from '../useSeo.ts';
import { Shelf } from './Shelf.tsx';

export default function TagsPage(): ReactElement {
  const { gender: segment } = useParams();
  const [search, setSearch] = useSearchParams();
  const [page, sort] = [search.get('page') ?? '1', search.get('sort') ?? 'popular'];
  const gender = choiceOfSegment(segment) ?? 'all';
  const tags = useResource(loadTags, { gender: segment ?? 'index', page, sort });
  useSeo(t('tags.about'), segment ? `/tags/${segment}` : '/tags');

  return (
    <Page title={home('nav.tags')} layout="wide" className="flex max-w-7xl! flex-1 flex-col gap-4">
      <div className="flex flex-wrap items-center gap-3">
        <div className="flex-1">
          <h1 className="font-display text-2xl font-extrabold sm:text-3xl">{home('nav.tags')}</h1>
          <p className="text-sm text-muted">{t('tags.about')}</p>
        </div>
        <SelectField
          hideLabel
          label={t('filter.sort')}
          value={sort}
          onChange={({ target }) => setSearch({ sort: target.value })}
        >
          {TAG_SORTS.map((one) => (
            <option key={one} value={one}>
              {t(`tags.sorts.${one}`)}
            </option>
          ))}
        </SelectField>
        <GenderChips
          chosen={gender}
          pathOf={(choice) => (choice === 'all' ? '/tags' : `/tags/${SEGMENT_OF[choice]}`)}
        />
      </div>
      <Loaded resource={tags}>
        {({ tag_list, combo, tag_count }) => (
          <>
            {tag_list.length === 0 && <EmptyState icon={Hash} title={t('tags.none')} />}
            <ul className="grid grid-cols-2 gap-2.5 sm:grid-cols-[repeat(auto-fill,minmax(12rem,1fr))]">
              {tag_list.map(({ slug, count, live_count }) => (
                <li key={slug} className="min-w-0">
                  <Link
                    to={pathFor(gender, `/tag/${slug}`)}
                    className="block rounded-card border bg-surface p-4 transition hover:border-accent"
                  >
                    <span className="block truncate font-display text-lg font-bold">
                      <span className="text-accent-ink">#</span>
                      {slug}
                    </span>
                    <span className="mt-1 flex h-6 items-center justify-between text-sm text-muted">
                      {t('tags.models', { count })}
                      {live_count > 0 && (
                        <Badge tone="danger">{t('tags.live', { count: live_count })}</Badge>
                      )}
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
            <Pager
              page={Number(page)}
              total={tag_count}
              perPage={TAGS_PER_PAGE}
              onChange={(next) => setSearch({ sort, page: String(next) })}
            />
            {combo.length > 0 && (
              <Shelf title={t('tags.combos')}>
                <ChipRow
                  wraps
                  label={t('tags.combos')}
                  links={combo.map(({ slugs }) => ({
                    label: `#${slugs.join(' + #')}`,
                    path: pathFor(gender, `/tag/${slugs.join('/')}`),
                  }))}
                />
              </Shelf>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
