import { playRoutes } from '#protocol/stream/routes.ts';
import { call, send, textOf, type Answer } from './http.ts';
import type { Person, RealSite } from './real-site.ts';

export interface Tally {
  parts: number;
  isOver: boolean;
}

export async function playlistFor(site: RealSite, viewer: Person, model: Person): Promise<string> {
  const params = { username: model.name };
  return (await call(site, viewer, playRoutes.play, { params, body: {} })).stream.hls_url ?? '';
}

const lastIn = (text: string, pattern: RegExp): string =>
  [...text.matchAll(pattern)].at(-1)?.[1] ?? '';

/** Where the playlist's next part will lie, for asking the server to hold the answer until then. */
function nextPlaceIn(playlist: string): { sequence: number; part: number } {
  const segments = playlist.split('#EXTINF');
  return {
    sequence:
      Number(lastIn(playlist, /MEDIA-SEQUENCE:(\d+)/g)) +
      Number(lastIn(playlist, /SKIPPED-SEGMENTS=(\d+)/g)) +
      segments.length -
      1,
    part: (segments.at(-1) ?? '').split('#EXT-X-PART:').length - 1,
  };
}

/** Asks as hls.js does: a held playlist request, and then each new part. */
export async function followHls(url: string, tally: Tally): Promise<void> {
  async function get(address: URL): Promise<Answer> {
    const answer = await send(address);
    if (answer.status !== 200)
      throw new Error(`${address.href} answered ${answer.status}: ${textOf(answer)}`);
    return answer;
  }

  const [best = ''] = /^[^#\s].*$/m.exec(textOf(await get(new URL(url)))) ?? [];
  const variant = new URL(best, url);
  const address = new URL(variant);
  let newest: string | undefined;
  while (!tally.isOver) {
    const playlist = textOf(await get(address));
    const parts = [...playlist.matchAll(/#EXT-X-PART:.*?URI="([^"]+)"/g)].map(
      ([, uri = '']) => uri,
    );
    if (newest && !parts.includes(newest)) throw new Error('A viewer fell behind the playlist.');
    for (const uri of parts.slice(newest ? parts.indexOf(newest) + 1 : -1)) {
      await get(new URL(uri, variant));
      tally.parts++;
    }
    newest = parts.at(-1);
    const { sequence, part } = nextPlaceIn(playlist);
    address.searchParams.set('_HLS_msn', String(sequence));
    address.searchParams.set('_HLS_part', String(part));
    if (/CAN-SKIP-UNTIL/.test(playlist)) address.searchParams.set('_HLS_skip', 'YES');
  }
}
