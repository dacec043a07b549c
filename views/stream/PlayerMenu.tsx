import { Rewind, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  mayChooseTransport,
  offeredQualities,
  offeredTransports,
} from '#machines/stream/delivery.machine.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Menu, MenuChoice, MenuSeparator } from '../ui/Menu.tsx';
import { t } from './texts.ts';
import type { PlayerControl } from './usePlayer.ts';

const REWIND_STEP_SECONDS = 30;

/** The quality and the transport, where there is a choice. */
export function PlayerMenu({ playback, send }: PlayerControl): ReactNode {
  const { grant, preference, tuning } = playback.context;
  if (!grant || tuning.behindSeconds) return null;
  const qualities = offeredQualities({ grant, preference });
  const transports = mayChooseTransport(grant) ? offeredTransports(grant) : [];
  const [hasQualities, hasTransports] = [qualities.length > 1, transports.length > 1];
  if (!hasQualities && !hasTransports) return null;
  const { quality } = tuning;
  const inUse = quality && (qualities.find((side) => side <= quality) ?? qualities.at(-1));

  return (
    <Menu
      side="top"
      trigger={<IconButton variant="overlay" icon={Settings} label={t('settings')} />}
    >
      {hasQualities && (
        <MenuChoice
          label={t('quality.label')}
          value={String(inUse ?? 0)}
          options={[0, ...qualities].map((side) => ({
            value: String(side),
            label: side ? t('quality.side', { side: String(side) }) : t('quality.auto'),
          }))}
          onChange={(side) =>
            send({ type: 'playback.tune', tuning: { quality: Number(side) || undefined } })
          }
        />
      )}
      {hasQualities && hasTransports && <MenuSeparator />}
      {hasTransports && (
        <MenuChoice
          label={t('transport.label')}
          value={preference}
          options={(['auto', ...transports] as const).map((value) => ({
            value,
            label: t(`transport.${value}`),
          }))}
          onChange={(chosen) => send({ type: 'playback.choose', preference: chosen })}
        />
      )}
    </Menu>
  );
}

export function RewindControls({ playback, send }: PlayerControl): ReactNode {
  const { grant, tuning } = playback.context;
  if (!grant?.stream.rewind_url) return null;
  const { behindSeconds = 0 } = tuning;
  const goTo = (seconds: number): void =>
    send({ type: 'playback.tune', tuning: { behindSeconds: seconds } });
  return (
    <>
      <IconButton
        variant="overlay"
        icon={Rewind}
        label={t('rewind', { seconds: REWIND_STEP_SECONDS })}
        onClick={() => goTo(behindSeconds + REWIND_STEP_SECONDS)}
      />
      {behindSeconds > 0 && <Button onClick={() => goTo(0)}>{t('backToLive')}</Button>}
    </>
  );
}
