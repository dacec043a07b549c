import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import type { Playlist } from '#protocol/media/records.ts';
import { libraryRoutes } from '#protocol/media/routes.ts';

export const loadLibraryTab = loaderOf(libraryRoutes.index);
export const loadPlaylists = loaderOf(libraryRoutes.playlists);
export const deletePlaylist = commandOf(libraryRoutes.deletePlaylist);

export const setHidden: Command<{ id: number; isHidden: boolean }> = (app, { id, isHidden }) =>
  app.api(isHidden ? libraryRoutes.hide : libraryRoutes.restore, { params: { id } });

/** Without an id it is a new playlist. */
export type PlaylistDraft = Omit<Playlist, 'id'> & { id?: number };

export const savePlaylist: Command<PlaylistDraft, Playlist> = (app, { id, ...body }) =>
  id === undefined
    ? app.api(libraryRoutes.addPlaylist, { body })
    : app.api(libraryRoutes.changePlaylist, { params: { id }, body });
