import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { MessageCircleOff, Swords, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { bindVersusChat, lastMuting, type Ringside } from '#actors/versus/bindings.ts';
import { unmuted } from '#machines/versus/versus-chat.machine.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { SharedEntry } from '#protocol/versus/records.ts';
import { PersonButton } from '../moderation/room/People.tsx';
import { useStickToBottom } from '../room/useStickToBottom.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { useRingside } from './hooks.ts';
import { t } from './texts.ts';
import { listOf } from './words.ts';

function Row({ entry, onMute }: { entry: SharedEntry; onMute: () => void }): ReactElement {
  const { key, room, username, message, tokens, is_model } = entry;
  const isOwn = room === 'own';
  return (
    <div
      className={clsx(
        'group mx-2 my-0.5 flex shrink-0 items-start gap-1 overflow-hidden rounded-r-control text-sm/5',
        // Left or right as well as a colour, for those who cannot tell the two apart.
        isOwn ? 'border-l-4 border-accent pl-2' : 'ml-8 border-l-4 border-info pl-2',
        tokens > 0 && (isOwn ? 'bg-accent-soft' : 'bg-info-soft'),
      )}
    >
      {tokens > 0 ? (
        <p className="py-1.5 pr-2 font-semibold wrap-anywhere">
          {t(`chat.tip.${room}`, { name: username || t('chat.someone'), count: tokens })}
        </p>
      ) : (
        <>
          <p className="min-w-0 flex-1 py-1 wrap-anywhere">
            <span className="sr-only">{t(`chat.${room}`)} </span>
            <PersonButton
              username={username}
              line={{ id: key.replace('message-', ''), text: message }}
            >
              <span className={clsx('font-semibold', is_model ? 'text-danger' : 'text-muted')}>
                {username}
              </span>
            </PersonButton>{' '}
            <bdi>{message}</bdi>
          </p>
          <IconButton
            size="sm"
            icon={MessageCircleOff}
            label={t('chat.mute', { name: username })}
            onClick={onMute}
            className="size-7! text-muted group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-0"
          />
        </>
      )}
    </div>
  );
}

function Chat({ ringside }: { ringside: Ringside }): ReactElement {
  const actor = useBoundActor((app) => bindVersusChat(app, ringside), lastMuting.read());
  const snapshot = useSelector(actor, (current) => current);
  const { muting, error, bannedUsernameList, silencedUsernameList } = snapshot.context;
  const entries = unmuted(snapshot.context);
  const { scroller, onScroll } = useStickToBottom(entries.at(-1)?.key);
  const toggle = (username?: string): void => actor.send({ type: 'mute.toggle', username });
  const barred = [
    ['banned', bannedUsernameList],
    ['silenced', silencedUsernameList],
  ] as const;

  function whileEmpty(): ReactNode {
    if (snapshot.hasTag('busy')) return <LoadingState />;
    if (snapshot.hasTag('failed'))
      return <ErrorState error={error} onRetry={() => actor.send({ type: 'chat.reload' })} />;
    return <EmptyState icon={Swords} title={t('chat.empty')} text={t('chat.emptyText')} />;
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col bg-surface">
      <div className="flex max-h-32 shrink-0 flex-wrap items-center gap-1.5 overflow-y-auto border-b border-line px-3 py-1.5 text-xs text-muted">
        <p className="min-w-28 flex-1">{t('chat.about')}</p>
        <Button size="sm" variant="secondary" className="text-xs!" onClick={() => toggle()}>
          {t(muting.isMuted ? 'chat.unmuteRoom' : 'chat.muteRoom')}
        </Button>
        {muting.mutedUsernameList.map((name) => (
          <Button
            key={name}
            size="sm"
            variant="ghost"
            icon={X}
            className="h-6! text-xs!"
            onClick={() => toggle(name)}
          >
            {t('chat.unmute', { name })}
          </Button>
        ))}
        {barred.map(
          ([state, names]) =>
            names.length > 0 && (
              <p key={state} className="w-full truncate">
                {t(`chat.${state}`, { names: listOf(names) })}
              </p>
            ),
        )}
      </div>
      <div className="relative min-h-0 flex-1">
        <div
          ref={scroller}
          onScroll={onScroll}
          tabIndex={0}
          role="log"
          aria-label={t('chat.log')}
          className="absolute inset-0 flex flex-col overflow-y-auto overscroll-contain py-2 -outline-offset-2 [scrollbar-width:thin]"
        >
          {entries.length === 0 ? whileEmpty() : <div className="mt-auto" />}
          {entries.map((entry) => (
            <Row key={entry.key} entry={entry} onMute={() => toggle(entry.username)} />
          ))}
        </div>
      </div>
    </div>
  );
}

export default function SharedChat({ room }: { room: RoomRecord }): ReactNode {
  const ringside = useRingside(room);
  return ringside && <Chat key={ringside.battleId} ringside={ringside} />;
}
