import { EllipsisVertical, Eye, EyeOff, ListPlus, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadLibraryTab, setHidden } from '#actors/media/library.ts';
import type { MediaItem, Playlist } from '#protocol/media/records.ts';
import type { LibraryTab } from '#protocol/media/rules.ts';
import { useAction } from '#views/shell/useAction.ts';
import { useResource } from '#views/shell/useResource.ts';
import { IconButton } from '#views/ui/Button.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Menu, MenuItem } from '#views/ui/Menu.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { Pager } from '#views/ui/Pager.tsx';
import { NoMedia } from '../MediaFrame.tsx';
import { MediaGrid } from '../MediaGrid.tsx';
import { SearchBox } from '../SearchBox.tsx';
import { t } from '../texts.ts';
import { useQuery } from '../useQuery.ts';
import type { PlaylistEditing } from './Playlists.tsx';

interface PurchasesProps {
  tab: Exclude<LibraryTab, 'playlists'>;
  playlists: Playlist[];
  editing: PlaylistEditing;
}

export function Purchases({ tab, playlists, editing }: PurchasesProps): ReactElement {
  const query = useQuery();
  const filters = query.text('q');
  const found = useResource(loadLibraryTab, {
    params: { tab, page: query.page },
    query: { filters },
  });
  const hiding = useAction(setHidden, () => {
    found.reload();
    editing.onChange();
  });
  const isHidden = tab === 'hidden';

  const optionsOf = ({ id, name }: MediaItem): ReactElement => (
    <Menu
      trigger={
        <IconButton size="sm" icon={EllipsisVertical} label={t('library.options', { name })} />
      }
    >
      {playlists.map((list) => (
        <MenuItem
          key={list.id}
          icon={ListPlus}
          disabled={list.media_ids.includes(id)}
          onSelect={() => editing.save({ ...list, media_ids: [...list.media_ids, id] })}
        >
          {t('library.addTo', list)}
        </MenuItem>
      ))}
      <MenuItem icon={Plus} onSelect={() => editing.name({ name: '', media_ids: [id] })}>
        {t('library.addToNew')}
      </MenuItem>
      {tab !== 'fanclub' && (
        <MenuItem
          icon={isHidden ? Eye : EyeOff}
          onSelect={() => hiding.run({ id, isHidden: !isHidden })}
        >
          {t(isHidden ? 'library.restore' : 'library.hide')}
        </MenuItem>
      )}
    </Menu>
  );

  return (
    <>
      <div className="flex">
        <SearchBox label={t('library.search')} />
      </div>
      {hiding.errorText && <Notice tone="error">{hiding.errorText}</Notice>}
      <Loaded resource={found}>
        {({ items, total, per_page }) => (
          <>
            {items.length === 0 ? (
              <NoMedia text={t(filters ? 'library.noMatch' : `library.empty.${tab}`)} />
            ) : (
              <MediaGrid items={items} size="small" actionOf={optionsOf} />
            )}
            <Pager
              page={query.page}
              total={total}
              perPage={per_page}
              onChange={(page) => query.set('page', page)}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
