import parseRange from 'range-parser';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { uploadRoutes, type Variant } from '#protocol/media/upload-routes.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isSiteModerator, isSuspended, type Visitor } from '#server/account/index.ts';
import type { MediaParts } from '../parts.ts';
import type { Upload } from '../tables.ts';
import { describeOwn, SEEN_BY_OWNER, type Addresses } from './addresses.ts';
import { findUpload } from './lifecycle.ts';
import type { MarkedCopy } from './marked-copies.ts';
import { fileKey, type Uses } from './uses.ts';

/** A player asks for the rest of a video at once. It gets this much, so a takedown soon stops it. */
const OPEN_RANGE_BYTES = 8 * 1024 * 1024;

function typeOf(file: Upload, variant: Variant): string {
  if (variant === 'full') return file.content_type ?? 'application/octet-stream';
  return variant === 'preview' && file.kind === 'video' ? 'video/mp4' : 'image/webp';
}

/** Serves stored files. Who may have one is decided anew for every request. */
export function serveFiles(
  { platform: { db, files, clock }, account, access }: MediaParts,
  uses: Uses,
  addresses: Addresses,
  markedCopy: MarkedCopy,
): void {
  async function keyFor(
    visitor: Visitor,
    file: Upload,
    variant: Variant,
    token?: string,
  ): Promise<string> {
    const { user } = visitor;
    const key = fileKey(file.id, variant);
    const pass = addresses.readPass(visitor, file.id, token);
    if (variant === 'full' && !pass) throw uploadRefusals.address_expired();
    if (isSuspended(user, clock.now())) throw accessRefusals.suspended();
    if (user?.id === file.user_id && SEEN_BY_OWNER.includes(file.status)) return key;
    if (file.status !== 'approved') {
      if (isSiteModerator(user)) return key;
      throw shellRefusals.not_found();
    }
    if (isSiteModerator(user)) return key;
    if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
    if (file.use === 'media' && !access.scopeOf(visitor).hasMedia)
      throw accessRefusals.not_on_this_site();
    if (pass?.isLent) return key;

    const admit = uses.get(file.use)?.admit;
    if (!admit) throw shellRefusals.not_found();
    const terms = await admit(db.root, visitor, file, variant);
    if (variant !== 'full' || !terms?.isMarked || !user) return key;
    const marked = await markedCopy(file, user);
    if (!marked) throw uploadRefusals.copy_preparing({ retryAfterSeconds: 3 });
    return marked;
  }

  account.router.handle(uploadRoutes.file, async ({ params, query, visitor, request, reply }) => {
    const file = await findUpload(db.root, params.id);
    if (!file) throw shellRefusals.not_found();
    const key = await keyFor(visitor, file, params.variant, query.token);
    const size = await files.sizeOf(key);
    if (size === undefined) throw shellRefusals.not_found();

    reply.type(typeOf(file, params.variant)).headers({
      'accept-ranges': 'bytes',
      'cache-control': params.variant === 'full' ? 'private, no-store' : 'private, max-age=300',
      vary: 'cookie',
    });
    const asked = request.headers.range ?? '';
    const ranges = asked ? parseRange(size, asked) : -2;
    if (ranges === -1) return reply.code(416).header('content-range', `bytes */${size}`).send();
    const range = typeof ranges === 'number' ? undefined : ranges[0];
    if (!range) return reply.header('content-length', size).send(files.read(key));

    const { start } = range;
    const end = asked.endsWith('-') ? Math.min(range.end, start + OPEN_RANGE_BYTES - 1) : range.end;
    return reply
      .code(206)
      .header('content-range', `bytes ${start}-${end}/${size}`)
      .header('content-length', end - start + 1)
      .send(files.read(key, { start, end }));
  });

  account.router.handle(uploadRoutes.status, async ({ params, visitor }) => {
    const file = await findUpload(db.root, params.id);
    if (file?.user_id !== visitor.user.id) throw uploadRefusals.upload_not_found();
    return describeOwn(file);
  });
}
