import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Actor, SnapshotFrom } from 'xstate';
import { bindPlayback, lastPreference } from '#actors/stream/playback.ts';
import { bindSound, lastSound } from '#actors/stream/sound.ts';
import { createStage } from '#actors/stream/stage.ts';
import { denialOf, type playbackMachine } from '#machines/stream/playback.machine.ts';
import type { soundMachine } from '#machines/stream/sound.machine.ts';
import type { Denial } from '#protocol/access/refusals.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';

export interface PlayerSource {
  /** Whose room to play. The player gets and renews its own play token. */
  username: string;
  /** The room's `stream_name`. A new one is followed without a remount. */
  streamName: string | null;
  /** Called when the server refuses this viewer. The player also says so itself. */
  onDenied?: (denial: Denial) => void;
  /** Called whenever the picture starts to move. */
  onPicture?: () => void;
  /** Never plays sound, as a model's own monitor must not. */
  isSilent?: boolean;
  /** For a second picture, which the viewer may then unmute. */
  startsMuted?: boolean;
}

export interface PlayerControl {
  /** Holds the video elements. */
  screen: HTMLElement;
  playback: SnapshotFrom<typeof playbackMachine>;
  send: Actor<typeof playbackMachine>['send'];
  /** Null when there is nothing to hear. */
  sound: SnapshotFrom<typeof soundMachine> | null;
  sendSound: Actor<typeof soundMachine>['send'];
}

export function usePlayer({
  username,
  streamName,
  onDenied,
  onPicture,
  isSilent,
  startsMuted,
}: PlayerSource): PlayerControl {
  const [stage] = useState(createStage);
  const [inputs] = useState(() => ({
    playback: { username, preference: lastPreference.read() },
    sound: isSilent || startsMuted ? { volume: 1, isOn: false } : lastSound.read(),
  }));
  const soundActor = useBoundActor(() => bindSound(stage), inputs.sound);
  const actor = useBoundActor((app) => bindPlayback(app, stage), inputs.playback);
  const playback = useSelector(actor, (snapshot) => snapshot);
  const sound = useSelector(soundActor, (snapshot) => snapshot);

  useEffect(() => actor.send({ type: 'facts.changed' }), [actor, streamName]);

  const denial = denialOf(playback.context.error);
  const tellDenial = useEffectEvent((reason: Denial) => onDenied?.(reason));
  useEffect(() => {
    if (denial) tellDenial(denial);
  }, [denial]);

  const isPlaying = playback.hasTag('playing');
  useEffect(() => {
    if (isPlaying) onPicture?.();
  }, [isPlaying, onPicture]);

  return {
    screen: stage.element,
    playback,
    send: (event) => actor.send(event),
    sound: !isSilent && playback.context.grant?.stream.has_audio ? sound : null,
    sendSound: (event) => soundActor.send(event),
  };
}
