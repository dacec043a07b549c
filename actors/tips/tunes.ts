import type { TipSound } from '#protocol/tips/sounds.ts';

export interface Tune {
  wave: OscillatorType;
  /** Semitones above the C over middle C, one for each beat. */
  notes: number[];
  beatSeconds: number;
  /** How long each note rings. */
  ringSeconds: number;
  /** Semitones that each note slides by as it rings. */
  slide?: number;
}

/** The levels are one chime that grows with the tip. Each special amount has its own character. */
export const TUNES: Record<TipSound, Tune> = {
  'level-1': { wave: 'sine', notes: [19], beatSeconds: 0.1, ringSeconds: 0.35 },
  'level-2': { wave: 'sine', notes: [19, 24], beatSeconds: 0.09, ringSeconds: 0.5 },
  'level-3': { wave: 'triangle', notes: [12, 16, 19, 24], beatSeconds: 0.08, ringSeconds: 0.6 },
  'level-4': {
    wave: 'triangle',
    notes: [7, 12, 16, 19, 24, 28],
    beatSeconds: 0.08,
    ringSeconds: 0.9,
  },
  'level-5': {
    wave: 'triangle',
    notes: [0, 4, 7, 12, 7, 12, 16, 19, 24, 28, 31],
    beatSeconds: 0.08,
    ringSeconds: 1.2,
  },
  'special-9': { wave: 'sine', notes: [7, 14], beatSeconds: 0.1, ringSeconds: 0.12, slide: 12 },
  'special-69': { wave: 'sine', notes: [12, 12], beatSeconds: 0.3, ringSeconds: 0.4, slide: 14 },
  'special-169': {
    wave: 'triangle',
    notes: [3, 6, 7, 10, 15],
    beatSeconds: 0.14,
    ringSeconds: 0.4,
    slide: 1,
  },
  'special-321': { wave: 'square', notes: [0, 0, 0, 12], beatSeconds: 0.35, ringSeconds: 0.3 },
  'special-420': {
    wave: 'sine',
    notes: [2, -3, -7, -10],
    beatSeconds: 0.24,
    ringSeconds: 0.9,
    slide: -1,
  },
  'special-666': { wave: 'sawtooth', notes: [-18, -12, -24], beatSeconds: 0.26, ringSeconds: 0.9 },
  'special-777': {
    wave: 'square',
    notes: [12, 19, 12, 19, 12, 19, 24, 24],
    beatSeconds: 0.07,
    ringSeconds: 0.2,
  },
  'special-1000': {
    wave: 'sawtooth',
    notes: [-5, -5, -5, 0, 4, 7, 4, 7, 12],
    beatSeconds: 0.12,
    ringSeconds: 0.6,
  },
};

const C5_HZ = 523.25;
const hertzOf = (semitones: number): number => C5_HZ * 2 ** (semitones / 12);

/** The bright waves sound far louder at the same height. */
const PEAKS: Partial<Record<OscillatorType, number>> = { square: 0.1, sawtooth: 0.12 };

/** Starts a tune now. `volume` is from 0 to 1. */
export function playTune(audio: BaseAudioContext, tune: Tune, volume: number): void {
  const peak = (PEAKS[tune.wave] ?? 0.35) * volume ** 2;
  tune.notes.forEach((note, beat) => {
    const start = audio.currentTime + beat * tune.beatSeconds;
    const end = start + tune.ringSeconds;
    const tone = new OscillatorNode(audio, { type: tune.wave });
    tone.frequency.setValueAtTime(hertzOf(note), start);
    tone.frequency.exponentialRampToValueAtTime(hertzOf(note + (tune.slide ?? 0)), end);
    // Without the short rise, each note would begin with a click.
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(peak, start + 0.008);
    envelope.gain.exponentialRampToValueAtTime(peak / 500, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}
