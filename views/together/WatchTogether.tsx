import { Clapperboard } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { chooseVideo, loadChoices, loadSharedVideo } from '#actors/together/together.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { togetherChanged } from '#protocol/together/routes.ts';
import { describeFailure } from '../locales/failure.ts';
import { formatDuration } from '../locales/format.ts';
import { useRoomEvent } from '../room/useRoom.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { SharedPlayer } from './SharedPlayer.tsx';
import { t } from './texts.ts';

/** For the buyer and the model of a private that allows it. */
export default function WatchTogether({ room }: { room: RoomRecord }): ReactNode {
  const { session } = room.standing;
  const isInPrivate = session?.kind === 'private' && session.state === 'running';
  const isOffered = isInPrivate && room.userSetting.private.isWatchPornTogetherEnabled;
  return isOffered && <Panel key={session.id} username={room.user.username} />;
}

function Panel({ username }: { username: string }): ReactElement {
  const shared = useResource(loadSharedVideo, username);
  const [isChoosing, setChoosing] = useState(false);
  useRoomEvent(togetherChanged, shared.reload);
  const choose = (): void => setChoosing(true);

  return (
    <section
      aria-label={t('title')}
      className="shrink-0 border-y border-line bg-surface px-3 py-1.5 text-sm lg:px-5"
    >
      {shared.data ? (
        <SharedPlayer
          key={shared.data.media_id}
          username={username}
          video={shared.data}
          onChoose={choose}
          onRetry={shared.reload}
        />
      ) : (
        <div className="flex items-center gap-3">
          <Clapperboard className="size-5 shrink-0 text-accent-ink" />
          <p className="min-w-0 flex-1 truncate">
            <span className="font-semibold">{t('title')}</span>{' '}
            <span className="text-muted">
              {shared.isFailed ? describeFailure(shared.error) : t('invite')}
            </span>
          </p>
          <Button size="sm" variant="secondary" onClick={choose}>
            {t('choose')}
          </Button>
        </div>
      )}
      {isChoosing && <Chooser username={username} onClose={() => setChoosing(false)} />}
    </section>
  );
}

function Chooser({ username, onClose }: { username: string; onClose: () => void }): ReactElement {
  const choices = useResource(loadChoices, username);
  const choose = useAction(chooseVideo, onClose);
  return (
    <Dialog size="lg" title={t('choose')} description={t('description')} onClose={onClose}>
      {choose.errorText && (
        <Notice tone="error" className="mb-3">
          {choose.errorText}
        </Notice>
      )}
      <Loaded resource={choices}>
        {(videos) =>
          videos.length === 0 ? (
            <EmptyState icon={Clapperboard} title={t('empty.title')} text={t('empty.text')} />
          ) : (
            <ul className="grid grid-cols-2 gap-3 sm:grid-cols-3">
              {videos.map(({ id, name, thumbnail_url, duration, user_display_name }) => (
                <li key={id}>
                  <button
                    type="button"
                    disabled={choose.isBusy}
                    onClick={() => choose.run({ username, media_id: id })}
                    className="w-full cursor-pointer rounded-control text-left text-sm hover:text-accent-ink disabled:opacity-60"
                  >
                    <img
                      alt=""
                      loading="lazy"
                      src={thumbnail_url ?? undefined}
                      className="aspect-video w-full rounded-control bg-soft object-cover"
                    />
                    <span className="mt-1 block truncate font-medium">{name}</span>
                    <span className="block truncate text-xs text-muted">
                      {formatDuration(duration)} · {user_display_name}
                    </span>
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Dialog>
  );
}
