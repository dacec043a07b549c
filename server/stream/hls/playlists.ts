import type { Part, Rendition, Segment } from './rendition.ts';
import type { Variant } from './transcoder.ts';

/** Addresses are relative and the token is in the path, so every viewer gets the same text. */

const PART_TARGET_SECONDS = 0.334;
export const PART_HOLD_BACK_SECONDS = 1.01;
/** Parts are listed for this many target durations. */
const PARTS_WINDOW = 3;

const lines = (...all: string[]): string => `${all.join('\n')}\n`;

export function multivariantPlaylist(variants: Variant[]): string {
  return lines(
    '#EXTM3U',
    '#EXT-X-VERSION:6',
    ...variants.flatMap(({ name, width, height, codecs, bitsPerSecond }) => [
      `#EXT-X-STREAM-INF:BANDWIDTH=${bitsPerSecond},RESOLUTION=${width}x${height},CODECS="${codecs}"`,
      `${name}/live.m3u8`,
    ]),
  );
}

export type ListedSegment = Pick<Segment, 'sequence' | 'period' | 'startedAtMs' | 'seconds'>;

function openingLines(
  { period, startedAtMs }: ListedSegment,
  before: ListedSegment | undefined,
): string[] {
  const isNewPeriod = before?.period !== period;
  return [
    ...(isNewPeriod && before ? ['#EXT-X-DISCONTINUITY'] : []),
    ...(isNewPeriod ? [`#EXT-X-MAP:URI="init${period}.mp4"`] : []),
    `#EXT-X-PROGRAM-DATE-TIME:${new Date(startedAtMs).toISOString()}`,
  ];
}

const closingLines = ({ seconds, sequence }: ListedSegment): string[] => [
  `#EXTINF:${seconds.toFixed(3)},`,
  `segment${sequence}.m4s`,
];

const sequenceLines = ([first]: ListedSegment[]): string[] => [
  `#EXT-X-MEDIA-SEQUENCE:${first?.sequence ?? 0}`,
  `#EXT-X-DISCONTINUITY-SEQUENCE:${first?.period ?? 0}`,
];

/** Whole segments only. A player starts `behindSeconds` from the end, or as far back as it can. */
export function rewindPlaylist(
  segments: ListedSegment[],
  { targetSeconds, behindSeconds }: { targetSeconds: number; behindSeconds: number },
): string {
  // The oldest segment is about to go.
  const reach = segments.slice(1).reduce((sum, { seconds }) => sum + seconds, 0);
  const offset = Math.max(Math.min(behindSeconds, reach), 1);
  return lines(
    '#EXTM3U',
    '#EXT-X-VERSION:6',
    `#EXT-X-TARGETDURATION:${targetSeconds}`,
    ...(behindSeconds > 0 ? [`#EXT-X-START:TIME-OFFSET=-${offset.toFixed(3)}`] : []),
    ...sequenceLines(segments),
    ...segments.flatMap((one, index) => [
      ...openingLines(one, segments[index - 1]),
      ...closingLines(one),
    ]),
  );
}

/**
 * The standard holds a part to between 85% and 100% of the target, though one that is independent
 * or ends its segment may be shorter. A webcam's uneven frames can miss that by a little, so the
 * stated length is kept in range. The media's own times and each segment's length stay exact.
 */
function partLine({ number, seconds, startsWithKeyframe }: Part, isLast: boolean): string {
  const shortest = isLast || startsWithKeyframe ? 0.001 : 0.86 * PART_TARGET_SECONDS;
  const stated = Math.min(Math.max(seconds, shortest), PART_TARGET_SECONDS).toFixed(3);
  const independent = startsWithKeyframe ? ',INDEPENDENT=YES' : '';
  return `#EXT-X-PART:DURATION=${stated},URI="part${number}.m4s"${independent}`;
}

function write({ listed, growing, targetSeconds, nextPart }: Rendition): string {
  let secondsToEnd = listed.reduce((sum, { seconds }) => sum + seconds, 0);

  function segmentLines(segment: Segment, index: number): string[] {
    const { parts, seconds } = segment;
    const isFinished = segment !== growing;
    secondsToEnd -= seconds;
    return [
      ...openingLines(segment, listed[index - 1]),
      ...(secondsToEnd < PARTS_WINDOW * targetSeconds
        ? parts.map((part) => partLine(part, isFinished && part === parts.at(-1)))
        : []),
      ...(isFinished ? closingLines(segment) : []),
    ];
  }

  return lines(
    '#EXTM3U',
    '#EXT-X-VERSION:6',
    `#EXT-X-TARGETDURATION:${targetSeconds}`,
    `#EXT-X-SERVER-CONTROL:CAN-BLOCK-RELOAD=YES,PART-HOLD-BACK=${PART_HOLD_BACK_SECONDS}`,
    `#EXT-X-PART-INF:PART-TARGET=${PART_TARGET_SECONDS}`,
    ...sequenceLines(listed),
    ...listed.flatMap(segmentLines),
    `#EXT-X-PRELOAD-HINT:TYPE=PART,URI="part${nextPart}.m4s"`,
  );
}

const written = new WeakMap<Rendition, { nextPart: number; text: string }>();

/** Written once for each new part, however many viewers are waiting for it. */
export function mediaPlaylist(rendition: Rendition): string {
  const known = written.get(rendition);
  if (known?.nextPart === rendition.nextPart) return known.text;
  const text = write(rendition);
  written.set(rendition, { nextPart: rendition.nextPart, text });
  return text;
}
