import type { Span } from '../flow.ts';
import type { Fragment, Init } from './mp4.ts';

export interface Part extends Fragment {
  /** Counts through the whole epoch, so that the next part has a name before it exists. */
  number: number;
  startedAtMs: number;
}

export interface Segment {
  sequence: number;
  /** Goes up with each new initialisation section, which is also a discontinuity. */
  period: number;
  init: Init;
  startedAtMs: number;
  seconds: number;
  parts: Part[];
}

export type PartListener = (part: Part, segment: Segment) => void;

/** Keyframes that come in a rush share a segment of this length. */
const SHARED_SEGMENT_SECONDS = 0.9;
/** The least that a segment counts for in the window, which bounds their number. */
const MIN_SEGMENT_SECONDS = 0.3;
/** A segment is cut here even without a keyframe, which bounds memory. */
const MAX_SEGMENT_SECONDS = 6;
const MAX_SEGMENT_PARTS = 100;
const MIN_TARGET_SECONDS = 2;
/** In target durations. A segment stays a little after it leaves the playlist, for slow readers. */
const WINDOW = { listed: 6, kept: 8 };

/** The last few seconds of one quality of one epoch, in memory. */
export class Rendition {
  readonly name: string;
  /** The last segment is still growing. */
  #segments: Segment[] = [];
  /** It never goes back, even when a longer target duration widens the window. */
  #firstListed = 0;
  #waiting = new Set<() => void>();
  #listeners = new Set<PartListener>();
  #isClosed = false;
  #now: () => number;
  targetSeconds = MIN_TARGET_SECONDS;
  nextPart = 0;

  constructor(name: string, now: () => number) {
    this.name = name;
    this.#now = now;
  }

  get growing(): Segment | undefined {
    return this.#segments.at(-1);
  }

  /** A player that knows nothing of parts cannot start before a whole segment exists. */
  get isPlayable(): boolean {
    return this.#segments.length > 1;
  }

  /** The segments of the playlist, oldest first. */
  get listed(): Segment[] {
    return this.#segments.filter(({ sequence }) => sequence >= this.#firstListed);
  }

  #newest(targets: number): Segment[] {
    let left = targets * this.targetSeconds;
    const oldest = this.#segments.findLastIndex(
      ({ seconds }) => (left -= Math.max(seconds, MIN_SEGMENT_SECONDS)) <= 0,
    );
    return this.#segments.slice(Math.max(0, oldest));
  }

  /** `model` is the segment of another rendition whose number and time this fragment shares. */
  add(fragment: Fragment, model?: Segment): void {
    const segment = model ? this.#segmentLike(model, fragment) : this.#segmentFor(fragment);
    if (!segment) return;
    const startedAtMs = segment.startedAtMs + segment.seconds * 1000;
    const part = { ...fragment, number: this.nextPart++, startedAtMs };
    segment.parts.push(part);
    segment.seconds += fragment.seconds;
    this.#firstListed = Math.max(this.#firstListed, this.#newest(WINDOW.listed)[0]?.sequence ?? 0);
    for (const wake of this.#waiting) wake();
    for (const listener of this.#listeners) listener(part, segment);
  }

  /** Gives a function that stops listening. */
  onPart(listener: PartListener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  #segmentLike(model: Segment, { init }: Fragment): Segment {
    const last = this.growing;
    if (last && last.sequence >= model.sequence) return last;
    return this.#open({ ...model, init, seconds: 0, parts: [] });
  }

  #open(segment: Segment): Segment {
    const longest = Math.min(Math.round(this.growing?.seconds ?? 0), 2 * MAX_SEGMENT_SECONDS);
    this.targetSeconds = Math.max(this.targetSeconds, longest);
    this.#segments = [...this.#newest(WINDOW.kept), segment];
    return segment;
  }

  #segmentFor({ init, seconds, startsWithKeyframe }: Fragment): Segment | undefined {
    const last = this.growing;
    const isSamePeriod = last?.init === init;
    if (isSamePeriod) {
      // A keyframe cuts the part before it short. Only a part that is independent, or the last of
      // its segment, may be short.
      const untilKeyframe = last.parts.at(-1)?.startsWithKeyframe ? SHARED_SEGMENT_SECONDS : 0;
      const enough = startsWithKeyframe ? untilKeyframe : MAX_SEGMENT_SECONDS;
      if (last.seconds < enough && last.parts.length < MAX_SEGMENT_PARTS) return last;
    } else if (!startsWithKeyframe) {
      return undefined;
    }

    return this.#open({
      sequence: last ? last.sequence + 1 : 0,
      period: last ? last.period + (isSamePeriod ? 0 : 1) : 0,
      init,
      startedAtMs: Math.max(
        last ? last.startedAtMs + last.seconds * 1000 : 0,
        isSamePeriod ? 0 : this.#now() - seconds * 1000,
      ),
      seconds: 0,
      parts: [],
    });
  }

  /** Without a part, whether that whole segment is finished. */
  has(sequence: number, part?: number): boolean {
    const last = this.growing;
    if (!last) return false;
    if (sequence !== last.sequence) return sequence < last.sequence;
    return part !== undefined && part < last.parts.length;
  }

  init(period: number): Buffer | undefined {
    return this.#segments.find((one) => one.period === period)?.init.bytes;
  }

  segment(sequence: number): Buffer | undefined {
    const found = this.has(sequence) && this.#segments.find((one) => one.sequence === sequence);
    return found ? Buffer.concat(found.parts.map(({ bytes }) => bytes)) : undefined;
  }

  part(number: number): Buffer | undefined {
    return this.#findPart((part) => part.number === number)?.bytes;
  }

  spanOf(kind: 'segment' | 'part', number: number): Span | undefined {
    const found =
      kind === 'part'
        ? this.#findPart((part) => part.number === number)
        : this.#segments.find((one) => one.sequence === number);
    return found && { fromMs: found.startedAtMs, toMs: found.startedAtMs + found.seconds * 1000 };
  }

  get newestKeyframe(): Part | undefined {
    return this.#findPart((part) => part.startsWithKeyframe);
  }

  #findPart(matches: (part: Part) => boolean): Part | undefined {
    return this.#segments.findLast(({ parts }) => parts.some(matches))?.parts.findLast(matches);
  }

  /** Waits for a new part to make `isReady` true. False if time runs out or the epoch ends. */
  until(isReady: () => boolean, timeoutMs: number): Promise<boolean> {
    if (isReady() || this.#isClosed) return Promise.resolve(isReady());
    return new Promise((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve(isReady());
      };
      const wake = (): void => void ((isReady() || this.#isClosed) && settle());
      const timer = setTimeout(settle, timeoutMs);
      this.#waiting.add(wake);
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#listeners.clear();
    for (const wake of this.#waiting) wake();
  }
}
