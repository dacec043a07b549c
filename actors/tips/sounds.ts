import type { App } from '#actors/shell/app.ts';
import { tipSoundFor } from '#protocol/tips/sounds.ts';
import { playTune, TUNES, type Tune } from './tunes.ts';

const CHIME: Tune = { wave: 'sine', notes: [9, 4], beatSeconds: 0.12, ringSeconds: 0.25 };

/** In a shower of tips, only a larger one is heard this soon after the last. */
const QUIET_MS = 300;
/** A sound that the browser holds back for longer would no longer belong to its tip. */
const STALE_MS = 1000;

let audio: AudioContext | undefined;
let last = { tokens: 0, atMs: -Infinity };

function wakeAudio(): Promise<AudioContext> {
  const context = (audio ??= new AudioContext());
  // Safari lets sound start only within a press, so the next one is used for that.
  if (context.state !== 'running') document.addEventListener('click', resume, { once: true });
  return context.resume().then(() => context);
}

function resume(): void {
  audio?.resume().catch(() => {});
}

export function playSoon(tune: Tune, volume: number): void {
  if (typeof AudioContext === 'undefined') return;
  const atMs = performance.now();
  wakeAudio().then(
    (context) => {
      if (performance.now() - atMs < STALE_MS) playTune(context, tune, volume);
    },
    () => {},
  );
}

/** Plays a tip's sound at the visitor's `volume_tip`. A browser that forbids sound stays silent. */
export function playTipSound(app: App, tokens: number, room: { easterEggSound: boolean }): void {
  const volume = Number(app.settings.getSnapshot().context.values.volume_tip) / 100;
  const atMs = performance.now();
  if (!(volume > 0)) return;
  if (atMs - last.atMs < QUIET_MS && tokens <= last.tokens) return;
  last = { tokens, atMs };

  const sound = tipSoundFor(tokens, {
    easterEggSound: room.easterEggSound,
    isWhitelabel: app.config().site.is_whitelabel,
  });
  playSoon(TUNES[sound], volume);
}

/** The sound of a private message. */
export function playChime(): void {
  playSoon(CHIME, 0.6);
}
