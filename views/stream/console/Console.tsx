import { useSelector } from '@xstate/react';
import { MonitorUp, ServerOff, Webcam } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { bindBroadcast } from '#actors/stream/broadcast.ts';
import type { StreamingTech } from '#protocol/stream/video.ts';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { Card } from '../../ui/Card.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { TabPanel, Tabs } from '../../ui/Tabs.tsx';
import { AudienceBar } from './AudienceBar.tsx';
import { BroadcastDialogs } from './BroadcastDialogs.tsx';
import { BroadcastNotices } from './BroadcastNotices.tsx';
import { NameDate } from './date.ts';
import type { Desk } from './desk.ts';
import { Health } from './Health.tsx';
import { LiveStatus } from './LiveStatus.tsx';
import { Monitor } from './Monitor.tsx';
import { ObsSetup } from './ObsSetup.tsx';
import { RoomPanels, RoomSettings, Tips } from './RoomPanels.tsx';
import { CONSOLE_SLOTS, ConsoleSlot } from './slots.tsx';
import { t } from './texts.ts';
import { useMinWidth } from './useMinWidth.ts';
import { WebcamSource } from './WebcamSource.tsx';

const SOURCE_ICONS = { webrtc: Webcam, obs: MonitorUp };

/** A model's workplace: three columns on a desk, two on a tablet, and one on a phone. */
export function Console({ desk }: { desk: Desk }): ReactElement {
  const [date, nameDate] = useState<string>();
  const actor = useBoundActor((app) => bindBroadcast(app, desk.actor));
  const webcast = { actor, snapshot: useSelector(actor, (current) => current) };
  const isPhone = !useMinWidth(48);
  const isWide = useMinWidth(80);

  const { source } = desk.snapshot.context;
  const { health } = desk.settings.broadcast;
  const isAvailable = desk.settings.available[source];
  // Leaving the webcam's tab closes the camera, so there is no other tab while it is on air.
  const sources: StreamingTech[] = webcast.snapshot.hasTag('onAir')
    ? ['webrtc']
    : ['webrtc', 'obs'];
  // The set-up matters most before a broadcast, and its health during one.
  const details = (
    <>
      <ConsoleSlot parts={CONSOLE_SLOTS.cards} />
      {health && <Health health={health} isStale={desk.snapshot.context.isOutOfTouch} />}
      {source === 'obs' && isAvailable && <ObsSetup desk={desk} />}
      {!health && <Health health={null} />}
    </>
  );

  return (
    <div className="mx-auto flex min-h-0 w-full max-w-[120rem] flex-1 flex-col md:flex-row md:gap-3 md:p-3 sideways:flex-row sideways:py-0">
      <div className="flex min-w-0 flex-col gap-3 overflow-y-auto max-md:max-h-[75%] max-md:shrink-0 md:flex-1 sideways:max-h-none sideways:flex-1">
        <AudienceBar desk={desk} date={date} />
        <NameDate.Provider value={nameDate}>
          <ConsoleSlot parts={CONSOLE_SLOTS.top} />
        </NameDate.Provider>
        <Tabs
          label={t('source.label')}
          tabs={sources.map((value) => ({
            value,
            label: t(`source.${value}`),
            icon: SOURCE_ICONS[value],
          }))}
          value={source}
          onChange={(chosen) => desk.actor.send({ type: 'source.choose', source: chosen })}
          aside={<LiveStatus desk={desk} webcast={webcast} />}
          className="shrink-0 overflow-hidden border-line bg-surface md:rounded-card md:border"
        >
          <TabPanel key={source} value={source}>
            <BroadcastNotices desk={desk} webcast={webcast} />
            {!isAvailable ? (
              <EmptyState
                icon={ServerOff}
                title={t(`unavailable.${source}.title`)}
                text={t(`unavailable.${source}.text`)}
              />
            ) : source === 'webrtc' ? (
              <WebcamSource webcast={webcast} health={health} isPhone={isPhone} />
            ) : (
              <Monitor desk={desk} />
            )}
          </TabPanel>
        </Tabs>
        {!isPhone && details}
      </div>

      {isWide && (
        <div className="flex w-80 shrink-0 flex-col gap-3">
          <Card className="flex min-h-0 flex-1 flex-col overflow-hidden">
            <Tips />
          </Card>
          <RoomSettings username={desk.username} />
        </div>
      )}
      <RoomPanels
        hasTips={!isWide}
        setup={
          !isWide && (
            <>
              {isPhone && details}
              <RoomSettings username={desk.username} />
            </>
          )
        }
      />
      <BroadcastDialogs desk={desk} webcast={webcast} />
    </div>
  );
}
