import clsx from 'clsx';
import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { loadPanels } from '#actors/apps/calls.ts';
import { appEvents, type AppPanels } from '#protocol/apps/events.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { isAble } from '#protocol/toys/records.ts';
import { useRoom, useRoomEvent } from '../room/useRoom.ts';
import { useResource } from '../shell/useResource.ts';
import { useTipFor } from '../tips/TipButton.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { DeviceNote } from './DeviceNote.tsx';
import { nameOf } from './look.ts';
import { lookOf } from './looks.ts';
import { t } from './texts.ts';

/** One button for each app. Its panel lies over the page, so the video plays on. */
export default function AppChips({ room }: { room: RoomRecord }): ReactNode {
  const { isStreamer } = useRoom();
  const tipFor = useTipFor();
  const loaded = useResource(loadPanels, { params: { username: room.user.username } }).data;
  const [heard, setHeard] = useState<AppPanels & { skewMs: number }>();
  useRoomEvent(appEvents.panels, (news) => setHeard({ ...news, skewMs: news.nowMs - Date.now() }));
  const [openId, setOpenId] = useState<number>();
  const panels = heard && heard.version >= (loaded?.version ?? 0) ? heard : loaded;

  const installed = [room.chat.installedAppId, ...room.chat.installedModuleIdList];
  return panels?.apps.map(({ id, settings, state }) => {
    const look = lookOf(id);
    if (!look || !installed.includes(id)) return null;
    const { app, Panel } = look;
    const isOpen = openId === id;
    const isModule = app.kind === 'module';
    const isResting = !isAble(room.lovense, app.needs);
    const summary = app.kind === 'goal' && app.rows(settings, state)[1]?.[1];
    return (
      <div
        key={id}
        className={isModule ? 'shrink-0' : 'flex min-w-0'}
        onKeyDown={({ key }) => key === 'Escape' && setOpenId(undefined)}
      >
        <Button
          size="sm"
          variant="secondary"
          aria-expanded={isOpen}
          className="max-w-full"
          onClick={() => setOpenId(isOpen ? undefined : id)}
        >
          <look.icon className="size-4 shrink-0 text-accent-ink" />
          <span className={clsx('truncate', isModule && 'max-sm:sr-only')}>{nameOf(app)}</span>
          {summary && <span className="font-normal tabular-nums">{summary}</span>}
        </Button>
        {isOpen && (
          <section
            aria-label={nameOf(app)}
            className={clsx(
              'absolute top-full left-3 z-20 my-2 flex max-h-[52dvh] w-[min(23rem,100%-1.5rem)] animate-rise flex-col gap-3 overflow-y-auto',
              'rounded-card border border-line bg-raised p-4 pt-2 shadow-overlay *:shrink-0',
              !isStreamer && 'lg:top-auto lg:bottom-full lg:left-5',
            )}
          >
            <div className="-mr-2 flex items-center justify-between">
              <h2 className="text-sm font-semibold text-muted">{nameOf(app)}</h2>
              <IconButton
                size="sm"
                icon={X}
                label={t('bar.close')}
                onClick={() => setOpenId(undefined)}
              />
            </div>
            <Panel
              {...{ settings, state }}
              skewMs={heard?.skewMs ?? 0}
              options={panels.tip_panel?.radio_options.filter(({ appId }) => appId === id) ?? []}
              onPick={isStreamer || isResting || room.chat.status !== 'online' ? undefined : tipFor}
            />
            {app.needs && <DeviceNote toy={room.lovense} needs={app.needs} />}
          </section>
        )}
      </div>
    );
  });
}
