import { ArrowDown, ArrowUp, Pencil, Play, Plus, Trash2, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { deletePlaylist, type PlaylistDraft } from '#actors/media/library.ts';
import type { MediaItem, Playlist } from '#protocol/media/records.ts';
import { useAction } from '#views/shell/useAction.ts';
import { Button, IconButton } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { Section } from '#views/ui/Section.tsx';
import { lengthOf } from '../MediaCard.tsx';
import { NoMedia } from '../MediaFrame.tsx';
import { t } from '../texts.ts';
import ViewerOverlay from '../ViewerOverlay.tsx';

export interface PlaylistEditing {
  save: (draft: PlaylistDraft) => void;
  /** Asks for a name first. */
  name: (draft: PlaylistDraft) => void;
  onChange: () => void;
}

interface PlaylistsProps {
  media: MediaItem[];
  editing: PlaylistEditing;
}

function OnePlaylist({
  playlist,
  media,
  editing,
}: PlaylistsProps & { playlist: Playlist }): ReactElement {
  const [playingFrom, setPlayingFrom] = useState<number>();
  const [isDeleting, setDeleting] = useState(false);
  const deletion = useAction(deletePlaylist, editing.onChange);
  const items = playlist.media_ids.flatMap((id) => media.find((item) => item.id === id) ?? []);

  /** Without a new place, the item is taken out. */
  function move(id: number, to?: number): void {
    const media_ids = items.map((item) => item.id).filter((other) => other !== id);
    if (to !== undefined) media_ids.splice(to, 0, id);
    editing.save({ ...playlist, media_ids });
  }

  return (
    <Section
      title={playlist.name}
      description={
        items.length > 0 ? t('gallery.items', { count: items.length }) : t('library.emptyPlaylist')
      }
      action={
        <>
          <Button icon={Play} disabled={items.length === 0} onClick={() => setPlayingFrom(0)}>
            {t('library.play')}
          </Button>
          <IconButton
            icon={Pencil}
            label={t('library.rename', playlist)}
            onClick={() => editing.name(playlist)}
          />
          <IconButton
            icon={Trash2}
            label={t('library.delete', playlist)}
            onClick={() => setDeleting(true)}
          />
        </>
      }
    >
      <ol className="flex flex-col gap-2 empty:hidden">
        {items.map((item, place) => (
          <li key={item.id} className="flex items-center gap-1">
            <button
              type="button"
              onClick={() => setPlayingFrom(place)}
              className="flex min-w-0 flex-1 cursor-pointer items-center gap-3 rounded-control text-left hover:text-accent-ink"
            >
              <Picture
                src={item.thumbnail_url}
                alt=""
                ratio="16:9"
                className="w-20 shrink-0 rounded-control"
              />
              <span className="min-w-0 *:block *:truncate">
                <span className="text-sm font-semibold">{item.name}</span>
                <span className="text-xs text-muted">
                  {item.user_display_name} · {lengthOf(item)}
                </span>
              </span>
            </button>
            <IconButton
              size="sm"
              icon={ArrowUp}
              label={t('library.earlier', item)}
              disabled={place === 0}
              onClick={() => move(item.id, place - 1)}
            />
            <IconButton
              size="sm"
              icon={ArrowDown}
              label={t('library.later', item)}
              disabled={place === items.length - 1}
              onClick={() => move(item.id, place + 1)}
            />
            <IconButton
              size="sm"
              icon={X}
              label={t('library.takeOut', item)}
              onClick={() => move(item.id)}
            />
          </li>
        ))}
      </ol>
      {playingFrom !== undefined && (
        <ViewerOverlay
          queue={items}
          startAt={playingFrom}
          onClose={() => setPlayingFrom(undefined)}
        />
      )}
      {isDeleting && (
        <ConfirmDialog
          danger
          size="sm"
          title={t('library.delete', playlist)}
          description={t('library.deleteText')}
          confirmLabel={t('library.deleteConfirm')}
          busy={deletion.isBusy}
          error={deletion.errorText}
          onConfirm={() => deletion.run({ params: { id: playlist.id } })}
          onClose={() => setDeleting(false)}
        />
      )}
    </Section>
  );
}

export function Playlists({
  playlists,
  ...shared
}: PlaylistsProps & { playlists: Playlist[] }): ReactElement {
  return (
    <>
      <Button
        variant="secondary"
        icon={Plus}
        className="self-start"
        onClick={() => shared.editing.name({ name: '', media_ids: [] })}
      >
        {t('library.newPlaylist')}
      </Button>
      {playlists.length === 0 && <NoMedia text={t('library.empty.playlists')} />}
      {playlists.map((playlist) => (
        <OnePlaylist key={playlist.id} playlist={playlist} {...shared} />
      ))}
    </>
  );
}
