import type { ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { loadTags } from '#actors/browse/catalogue.ts';
import { guestHistory } from '#actors/browse/visitor.ts';
import type { SwipeLibrary } from '#protocol/browse/swipe.ts';
import { isTipAmount, MAX_TIP_TOKENS } from '#protocol/tips/rules.ts';
import { useIsLoggedIn } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { ChipRow } from '../Chips.tsx';
import { Shelf } from '../lists/Shelf.tsx';
import { SearchBox } from '../nav/SearchBox.tsx';
import { t as home } from '../texts.ts';
import { Feed } from './Feed.tsx';
import { t } from './texts.ts';
import { Sheet, Tiles } from './Tiles.tsx';
import { useLibrary } from './useLibrary.ts';

/** The feed of a list. `?room=` starts it at one room. */
export function ListFeed({ path }: { path?: string }): ReactElement {
  const { tag = '' } = useParams();
  const [search] = useSearchParams();
  return (
    <Feed
      path={path ?? `/everyone/tag/${encodeURIComponent(tag)}`}
      startAt={Number(search.get('room'))}
    />
  );
}

export function Cams(): ReactElement {
  return (
    <Sheet title={t('cams')}>
      <Tiles
        isLiveOnly
        path="/for-you"
        feedPath="/swipe/feed"
        without={useLibrary().library.hides}
      />
    </Sheet>
  );
}

export function Discover(): ReactElement {
  const tags = useResource(loadTags, { gender: 'index', page: '1', sort: 'live' });
  const { hides } = useLibrary().library;
  return (
    <Sheet title={t('discover')}>
      <SearchBox />
      <Loaded resource={tags}>
        {({ tag_list }) => (
          <ChipRow
            wraps
            label={t('tags')}
            links={[
              { label: t('following'), path: '/swipe/following' },
              ...tag_list
                .filter((tag) => tag.live_count > 0)
                .map(({ slug }) => ({ label: `#${slug}`, path: `/swipe/tag/${slug}` })),
            ]}
          />
        )}
      </Loaded>
      <Shelf title={home('nav.new')}>
        <Tiles path="/everyone/new" feedPath="/swipe/feed" without={hides} />
      </Shelf>
    </Sheet>
  );
}

export function Marked({ list }: { list: 'likes' | 'hides' }): ReactElement {
  const { library, change } = useLibrary();
  return (
    <Sheet title={t(list)}>
      <Tiles
        ids={library[list]}
        onRemove={(id) => change({ type: list === 'likes' ? 'like' : 'hide', id, isOn: false })}
      />
    </Sheet>
  );
}

export function History(): ReactElement {
  return (
    <Sheet title={t('history')}>
      <Tiles ids={useIsLoggedIn() ? undefined : guestHistory()} />
    </Sheet>
  );
}

export function Profile(): ReactElement {
  const { library, change } = useLibrary();
  const isGuest = !useIsLoggedIn();
  const sections = [
    'following',
    'likes',
    'history',
    'hides',
    ...(isGuest ? (['login', 'signup'] as const) : []),
  ] as const;
  const prefer = (preferences: Partial<SwipeLibrary>): void =>
    change({ type: 'prefer', preferences });
  return (
    <Sheet title={t('profile')}>
      <ChipRow
        wraps
        label={t('profile')}
        links={sections.map((name) => ({ label: t(name), path: `/swipe/${name}` }))}
      />
      <Section title={t('preferences')} description={isGuest && t('guest')}>
        <TextField
          type="number"
          inputMode="numeric"
          label={t('tipTokens')}
          min={1}
          max={MAX_TIP_TOKENS}
          defaultValue={library.tipTokens}
          onChange={({ target }) =>
            isTipAmount(target.valueAsNumber) && prefer({ tipTokens: target.valueAsNumber })
          }
        />
        <SelectField
          label={t('quality')}
          value={library.quality}
          onChange={({ target }) => prefer({ quality: target.value === 'sd' ? 'sd' : 'hd' })}
        >
          <option value="hd">{t('qualities.hd')}</option>
          <option value="sd">{t('qualities.sd')}</option>
        </SelectField>
      </Section>
    </Sheet>
  );
}
