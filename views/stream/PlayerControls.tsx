import clsx from 'clsx';
import { Maximize, Minimize, Volume1, Volume2, VolumeOff, VolumeX } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatNumber } from '../locales/format.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Slider } from '../ui/Slider.tsx';
import { PlayerMenu, RewindControls } from './PlayerMenu.tsx';
import { t } from './texts.ts';
import type { FullScreen } from './useFullScreen.ts';
import type { PlayerControl } from './usePlayer.ts';

interface PlayerControlsProps extends PlayerControl {
  fullScreen: FullScreen;
  isShown: boolean;
}

export function PlayerControls({
  fullScreen,
  isShown,
  ...player
}: PlayerControlsProps): ReactElement {
  const fading = clsx(
    'pointer-events-auto flex items-center gap-1.5 transition-opacity duration-300',
    !isShown && 'opacity-0 has-focus-visible:opacity-100 has-aria-expanded:opacity-100',
  );
  return (
    <div className="pointer-events-none absolute inset-x-0 bottom-0 flex items-center p-2 @lg:p-3">
      {/* The offer of sound stays in view until it is taken. */}
      <div className={clsx(fading, player.sound?.hasTag('offering') && 'opacity-100!')}>
        <SoundControls {...player} />
      </div>
      <div
        className={clsx(
          fading,
          'ml-auto',
          player.playback.context.tuning.behindSeconds && 'opacity-100!',
        )}
      >
        <RewindControls {...player} />
        <PlayerMenu {...player} />
        <IconButton
          variant="overlay"
          icon={fullScreen.isOn ? Minimize : Maximize}
          label={t(fullScreen.isOn ? 'exitFullScreen' : 'enterFullScreen')}
          onClick={fullScreen.toggle}
        />
      </div>
    </div>
  );
}

function SoundControls({ sound, sendSound, playback }: PlayerControl): ReactNode {
  if (!sound) {
    return (
      playback.context.grant?.stream.has_audio === false && (
        <span
          role="img"
          aria-label={t('noSound')}
          title={t('noSound')}
          className="grid size-10 place-items-center rounded-control bg-black/60 text-muted"
        >
          <VolumeOff className="size-5" />
        </span>
      )
    );
  }

  const isOffering = sound.hasTag('offering');
  const volume = sound.hasTag('audible') ? sound.context.volume : 0;
  const label = t(isOffering ? 'soundOffer' : volume > 0 ? 'mute' : 'unmute');
  const Icon = volume === 0 ? VolumeX : volume < 0.5 ? Volume1 : Volume2;
  return (
    <>
      {/* One button for all three states, so that it keeps the keyboard's focus. */}
      <Button
        variant={isOffering ? 'primary' : 'overlay'}
        aria-label={label}
        title={label}
        className={isOffering ? '@max-xs:w-10 @max-xs:px-0!' : 'w-10 px-0!'}
        onClick={() => sendSound({ type: 'sound.toggle' })}
      >
        <Icon className="size-5" />
        {isOffering && <span className="@max-xs:hidden">{label}</span>}
      </Button>
      {!isOffering && (
        // Phones set the volume with their own buttons, and iOS ignores ours.
        <div className="flex h-10 items-center rounded-control bg-black/60 px-3 @max-sm:hidden pointer-coarse:hidden">
          <Slider
            label={t('volume')}
            value={Math.round(volume * 100)}
            valueText={formatNumber(volume, { style: 'percent' })}
            step={5}
            onChange={(percent) => sendSound({ type: 'sound.setVolume', volume: percent / 100 })}
            className="w-24"
          />
        </div>
      )}
    </>
  );
}
