import { extname } from 'node:path';
import parseRange from 'range-parser';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import type { Part } from '#server/access/index.ts';
import { findUser, profileFileKey, type User } from '#server/account/index.ts';
import type { ShellParts } from './index.ts';

const MEDIA_TYPES: Record<string, string> = { '.webp': 'image/webp', '.mp4': 'video/mp4' };

/** An avatar goes with the name. The offline picture and video may show as much as a thumbnail. */
function partOf(model: User, key: string): Part | undefined {
  if (key === model.avatar_file) return 'page';
  return key === model.offline_picture_file || key === model.offline_video?.file
    ? 'thumbnail'
    : undefined;
}

export function serveProfileFiles({ platform: { db, files }, account, access }: ShellParts): void {
  account.router.handle(shellRoutes.profileFile, async ({ params, visitor, request, reply }) => {
    const key = profileFileKey(Number(params.userId), params.name);
    const model = await findUser(db.root, Number(params.userId));
    const part = model && partOf(model, key);
    if (!model || !part) throw shellRefusals.not_found();
    // A member has no room to be kept out of.
    const denial = model.type === 'model' && (await access.denial(db.root, visitor, model, part));
    if (denial)
      throw denial === 'room_not_found' ? shellRefusals.not_found() : accessRefusals[denial]();
    const bytes = await files.get(key);
    if (!bytes) throw shellRefusals.not_found();

    reply
      .type(MEDIA_TYPES[extname(key)] ?? 'application/octet-stream')
      .headers({ 'cache-control': 'private, max-age=3600', 'accept-ranges': 'bytes' });
    // Safari plays no video from a server that ignores ranges.
    const ranges = parseRange(bytes.length, request.headers.range ?? '');
    const range = typeof ranges === 'number' ? undefined : ranges[0];
    if (!range) return bytes;
    reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${bytes.length}`);
    return bytes.subarray(range.start, range.end + 1);
  });
}
