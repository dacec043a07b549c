import type { Part, Rendition, Segment } from './rendition.ts';

/** Addresses are relative and the token is in the path, so every viewer gets the same text. */

const PART_TARGET_SECONDS = 0.334;
const PART_HOLD_BACK_SECONDS = 1.01;
/** Parts are listed for this many target durations. */
const PARTS_WINDOW = 3;

const lines = (...all: string[]): string => `${all.join('\n')}\n`;

export function multivariantPlaylist(renditions: Rendition[]): string {
  const variants = renditions.flatMap(({ name, listed, growing }) => {
    if (!growing) return [];
    const rates = listed.slice(0, -1).map(({ parts, seconds }) => {
      const bits = parts.reduce((sum, { bytes }) => sum + 8 * bytes.length, 0);
      return Math.ceil(bits / Math.max(seconds, PART_TARGET_SECONDS));
    });
    const { width, height, codecs } = growing.init;
    return [
      `#EXT-X-STREAM-INF:BANDWIDTH=${Math.max(1, ...rates)},RESOLUTION=${width}x${height},CODECS="${codecs}"`,
      `${name}/live.m3u8`,
    ];
  });
  return lines('#EXTM3U', '#EXT-X-VERSION:6', ...variants);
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
    const { sequence, period, parts, seconds } = segment;
    const isNewPeriod = listed[index - 1]?.period !== period;
    const isFinished = segment !== growing;
    secondsToEnd -= seconds;
    return [
      ...(isNewPeriod && index > 0 ? ['#EXT-X-DISCONTINUITY'] : []),
      ...(isNewPeriod ? [`#EXT-X-MAP:URI="init${period}.mp4"`] : []),
      `#EXT-X-PROGRAM-DATE-TIME:${new Date(segment.startedAtMs).toISOString()}`,
      ...(secondsToEnd < PARTS_WINDOW * targetSeconds
        ? parts.map((part) => partLine(part, isFinished && part === parts.at(-1)))
        : []),
      ...(isFinished ? [`#EXTINF:${seconds.toFixed(3)},`, `segment${sequence}.m4s`] : []),
    ];
  }

  return lines(
    '#EXTM3U',
    '#EXT-X-VERSION:6',
    `#EXT-X-TARGETDURATION:${targetSeconds}`,
    `#EXT-X-SERVER-CONTROL:CAN-BLOCK-RELOAD=YES,PART-HOLD-BACK=${PART_HOLD_BACK_SECONDS}`,
    `#EXT-X-PART-INF:PART-TARGET=${PART_TARGET_SECONDS}`,
    `#EXT-X-MEDIA-SEQUENCE:${listed[0]?.sequence ?? 0}`,
    `#EXT-X-DISCONTINUITY-SEQUENCE:${listed[0]?.period ?? 0}`,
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
