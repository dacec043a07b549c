import { shellRefusals } from '#protocol/shell/refusals.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import type { Holders } from '../cluster/holders.ts';
import type { MediaRouter } from '../cluster/media-router.ts';
import type { Flow } from '../flow.ts';
import type { Grants } from '../grants.ts';
import { shortSide, type Ladder } from './ladder.ts';
import { mediaPlaylist, multivariantPlaylist } from './playlists.ts';
import type { Rendition } from './rendition.ts';

const FIRST_SEGMENT_WAIT_MS = 15_000;
const FILE_NAME = /^(?:(init)(\d{1,9})\.mp4|(segment|part)(\d{1,9})\.m4s)$/;

/** The standard asks for an answer within three target durations. */
const patienceMs = ({ targetSeconds }: Rendition): number => 3 * targetSeconds * 1000;

export function serveHls(
  router: MediaRouter,
  parts: { holders: Holders; grants: Grants; flow: Flow; ladder: Ladder | undefined },
): void {
  const { holders, grants, flow, ladder } = parts;

  async function open(
    { token, rendition: name }: { token: string; rendition?: string },
    ip: string,
  ) {
    const { claim, epoch } = await grants.check(token, ip);
    if (!ladder) throw streamRefusals.hls_off();
    const rendition = name === undefined ? epoch.source : ladder.watch(epoch, name);
    if (!rendition) throw shellRefusals.not_found();

    /** Access is asked again afterwards, as it may have ended while the request was held. */
    async function hold(isReady: () => boolean, timeoutMs: number): Promise<void> {
      if (isReady()) return;
      const hasCome = await rendition?.until(isReady, timeoutMs);
      await grants.check(token, ip);
      if (!hasCome) throw streamRefusals.stream_not_ready();
    }

    await hold(() => rendition.isPlayable, FIRST_SEGMENT_WAIT_MS);
    return { claim, epoch, ladder, rendition, hold };
  }

  router.handle(playRoutes.playlist, holders.ofPath, async ({ params, query, ip }) => {
    const { epoch, ladder } = await open(params, ip);
    const variants = ladder.variantsOf(epoch);
    if (query.quality === undefined) return multivariantPlaylist(variants);
    const fitting = variants.filter((variant) => shortSide(variant) <= Number(query.quality));
    return multivariantPlaylist(fitting.length > 0 ? fitting.slice(0, 1) : variants.slice(-1));
  });

  router.handle(playRoutes.renditionPlaylist, holders.ofPath, async ({ params, query, ip }) => {
    const { epoch, rendition, hold } = await open(params, ip);
    const part = query._HLS_part === undefined ? undefined : Number(query._HLS_part);
    if (query._HLS_msn !== undefined) {
      const sequence = Number(query._HLS_msn);
      if (sequence > (epoch.source.growing?.sequence ?? 0) + 2) {
        throw shellRefusals.invalid_request({ reason: '_HLS_msn: is too far ahead' });
      }
      await hold(() => rendition.has(sequence, part), patienceMs(rendition));
    } else if (part !== undefined) {
      throw shellRefusals.invalid_request({ reason: '_HLS_part: needs _HLS_msn' });
    }
    return mediaPlaylist(rendition);
  });

  router.handle(playRoutes.renditionFile, holders.ofPath, async ({ params, ip, onSent }) => {
    const { claim, epoch, rendition, hold } = await open(params, ip);
    const [, kind, digits] = FILE_NAME.exec(params.file)?.filter(Boolean) ?? [];
    const number = Number(digits);
    if (kind === 'part' && number === rendition.nextPart) {
      await hold(() => rendition.nextPart > number, patienceMs(rendition));
    }
    const bytes = kind && rendition[kind as 'init' | 'segment' | 'part'](number);
    if (!bytes) throw shellRefusals.not_found();
    const span = (kind === 'segment' || kind === 'part') && rendition.spanOf(kind, number);
    if (span && flow.concerns(claim, epoch)) onSent(() => flow.sent(claim, epoch, span));
    return bytes;
  });
}
