import { useState, type ReactElement } from 'react';
import { loadPlaylists, savePlaylist, type PlaylistDraft } from '#actors/media/library.ts';
import { LIBRARY_TABS, MEDIA_NAME_LENGTH } from '#protocol/media/rules.ts';
import { useAction } from '#views/shell/useAction.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Badge } from '#views/ui/Badge.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { TabPanel, Tabs } from '#views/ui/Tabs.tsx';
import { t } from '../texts.ts';
import { useQuery } from '../useQuery.ts';
import { Playlists, type PlaylistEditing } from './Playlists.tsx';
import { Purchases } from './Purchases.tsx';

export default function LibraryScreen(): ReactElement {
  const query = useQuery();
  const tab = query.choice('tab', LIBRARY_TABS);
  const overview = useResource(loadPlaylists, {});
  const [naming, setNaming] = useState<PlaylistDraft>();
  const saving = useAction(savePlaylist, () => {
    setNaming(undefined);
    overview.reload();
  });
  const editing: PlaylistEditing = { save: saving.run, name: setNaming, onChange: overview.reload };
  const tabs = LIBRARY_TABS.map((value) => ({
    value,
    label: (
      <>
        {t(`library.tabs.${value}`)}
        {!!overview.data?.counts[value] && <Badge>{overview.data.counts[value]}</Badge>}
      </>
    ),
  }));

  return (
    <Tabs
      label={t('library.title')}
      tabs={tabs}
      value={tab}
      onChange={(value) => query.set('tab', value)}
    >
      <TabPanel value={tab} className="gap-4 pt-4">
        {!naming && saving.errorText && <Notice tone="error">{saving.errorText}</Notice>}
        {tab === 'playlists' ? (
          <Loaded resource={overview}>
            {({ items, media }) => <Playlists playlists={items} media={media} editing={editing} />}
          </Loaded>
        ) : (
          <Purchases tab={tab} playlists={overview.data?.items ?? []} editing={editing} />
        )}
      </TabPanel>
      {naming && (
        <ConfirmDialog
          size="sm"
          title={naming.id ? t('library.rename', naming) : t('library.newPlaylist')}
          confirmLabel={t('library.save')}
          busy={saving.isBusy}
          error={saving.errorText}
          onConfirm={({ name = '' }) => saving.run({ ...naming, name })}
          onClose={() => setNaming(undefined)}
        >
          <TextField
            name="name"
            label={t('library.name')}
            defaultValue={naming.name}
            maxLength={MEDIA_NAME_LENGTH}
            required
            autoFocus
          />
        </ConfirmDialog>
      )}
    </Tabs>
  );
}
