import { mkdir, statfs } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { DataStore, ERRORS, Metadata, Server, Upload as TusUpload } from '@tus/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { TUS_PATH } from '#protocol/media/rules.ts';
import { CSRF_HEADER } from '#protocol/route.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isSuspended, type User } from '#server/account/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import type { MediaParts } from '../parts.ts';
import { mediaSettings, MEGABYTE } from '../settings.ts';
import { findUpload, scratchPath, type UploadLifecycle } from './lifecycle.ts';
import { refusalIn, type Processing } from './processing.ts';
import { checkSize, kindByName } from './sniff.ts';
import { keepUnfinished } from './unfinished.ts';
import type { Uses } from './uses.ts';

/** The original and its processed copy are both on disk for a while. */
const COPIES_ON_DISK = 2;

/** Keeps the last part of a path, as text that is safe to show. */
export const cleanFilename = (name: string): string =>
  (name.split(/[/\\]/).at(-1) ?? '')
    .normalize()
    .replace(/[\p{Control}\p{Format}]/gu, '')
    .replace(/^[^]*?([^]{0,150})$/u, '$1') || 'upload';

/** Resumable uploads by the tus protocol. A row holds an upload's facts, and a file its bytes. */
export function serveTus(
  { platform, http, account }: MediaParts,
  uses: Uses,
  lifecycle: UploadLifecycle,
  processing: Processing,
): void {
  const { db, clock, limiter, log } = platform;
  const config = platform.settings(mediaSettings);
  const rates = platform.settings(rateSettings);
  const { receivedBytes, write, withWhole } = keepUnfinished(platform);
  const createdIds = new WeakMap<object, string>();
  const finishing = new Map<string, Promise<unknown>>();

  /** Also for a client that asks after a crash that came just behind its last byte. */
  function finishIfWhole(id: string): Promise<unknown> {
    const finish = async (): Promise<unknown> => {
      const file = await findUpload(db.root, id);
      const isWhole = file?.status === 'receiving' && (await receivedBytes(id)) === file.size;
      return isWhole && withWhole(id, (path) => processing.receive(file, path));
    };
    const turn = finishing.get(id) ?? finish().finally(() => finishing.delete(id));
    finishing.set(id, turn);
    return turn;
  }

  class Store extends DataStore {
    override extensions = ['creation', 'creation-with-upload', 'termination'];

    override async getUpload(id: string): Promise<TusUpload> {
      const file = await findUpload(db.root, id);
      if (!file) throw uploadRefusals.upload_not_found();
      const offset = file.status === 'receiving' ? await receivedBytes(id) : file.size;
      return new TusUpload({ id, size: file.size, offset });
    }

    override async write(bytes: Readable, id: string, start: number): Promise<number> {
      if ((await findUpload(db.root, id))?.status !== 'receiving') return start;
      try {
        await write(id, start, bytes);
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal) await lifecycle.fail(id, refusal.message);
        throw error;
      }
      return receivedBytes(id);
    }

    override async remove(id: string): Promise<void> {
      await db.transaction(async (tx) => {
        if ((await findUpload(tx, id))?.is_submitted) throw uploadRefusals.upload_not_found();
        await lifecycle.advance(tx, id, { type: 'upload.withdrawn' });
      });
    }
  }

  const tus = new Server({
    path: TUS_PATH,
    datastore: new Store(),
    relativeLocation: true,
    allowedOrigins: () => false,
    namingFunction: (request) => createdIds.get(request.runtime?.node?.req ?? {}) ?? '',
    onUploadFinish: (_request, { id }) => finishIfWhole(id).then(() => ({})),
    onResponseError(_request, error) {
      const refusal = refusalIn(error);
      if (refusal) return { status_code: refusal.httpStatus, body: JSON.stringify(refusal) };
      if (!(error instanceof Error)) return undefined;
      log.warn({ err: error }, 'an upload was interrupted');
      return ERRORS.UNKNOWN_ERROR;
    },
  });

  async function uploader(request: FastifyRequest, reply: FastifyReply): Promise<User> {
    const { user } = await account.visitors.ofRequest(request, reply);
    if (!user) throw shellRefusals.login_required();
    const csrf = account.visitors.csrfTokenFor(request, reply);
    if (!secretsMatch(String(request.headers[CSRF_HEADER]), csrf))
      throw shellRefusals.csrf_failed();
    if (isSuspended(user, clock.now()))
      throw shellRefusals.suspended({ until: user.suspended_until?.toISOString() });
    await limiter.take(`upload:${user.id}`, rates.read);
    return user;
  }

  function metadataOf({ headers }: FastifyRequest): Record<string, string | null> {
    try {
      return headers['upload-metadata'] ? Metadata.parse(String(headers['upload-metadata'])) : {};
    } catch {
      throw shellRefusals.invalid_request({ reason: 'Upload-Metadata is not valid' });
    }
  }

  /** Refuses all that can be refused before the first byte. */
  async function create(user: User, request: FastifyRequest): Promise<string> {
    const length = String(request.headers['upload-length']);
    if (!/^\d{1,15}$/.test(length))
      throw shellRefusals.invalid_request({ reason: 'Upload-Length must give the size in bytes' });
    const size = Number(length);
    const metadata = metadataOf(request);
    const filename = cleanFilename(metadata.filename ?? '');
    const use = metadata.use ?? 'media';
    const { mayUpload, takesVideo } = uses.get(use) ?? {};
    if (!mayUpload?.(user)) throw uploadRefusals.uploader_not_cleared();
    const kind = kindByName(filename) ?? (takesVideo ? 'video' : 'picture');
    if (kind === 'video' && !takesVideo)
      throw uploadRefusals.file_wrong_kind({ wanted: 'picture' });
    checkSize(config, kind, size);

    await mkdir(scratchPath(platform), { recursive: true });
    const disk = await statfs(scratchPath(platform));
    if (disk.bavail * disk.bsize - size * COPIES_ON_DISK < config.reserveMb * MEGABYTE)
      throw uploadRefusals.disk_full();

    return db.transaction(async (tx) => {
      const open = await tx
        .selectFrom('uploads')
        .select('id')
        .where((row) => row.and({ user_id: user.id, is_submitted: false }))
        .where('status', 'in', ['receiving', 'processing', 'ready'])
        .execute();
      if (open.length >= config.openUploads)
        throw uploadRefusals.too_many_uploads({ limit: config.openUploads });
      return (await lifecycle.open(tx, { user_id: user.id, use, filename, size })).id;
    });
  }

  async function handOver(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    reply.hijack();
    await tus.handle(request.raw, reply.raw);
  }

  void http.register((scope, _options, done) => {
    const schema = { hide: true };
    // The body is left unread, to be streamed to disk.
    scope.addContentTypeParser('application/offset+octet-stream', (_request, _body, parsed) =>
      parsed(null),
    );
    scope.options(TUS_PATH, { schema }, handOver);
    scope.post(TUS_PATH, { schema }, async (request, reply) => {
      createdIds.set(request.raw, await create(await uploader(request, reply), request));
      await handOver(request, reply);
    });
    scope.route<{ Params: { id: string } }>({
      method: ['HEAD', 'PATCH', 'DELETE'],
      url: `${TUS_PATH}/:id(^[\\da-f]+$)`,
      schema,
      async handler(request, reply) {
        const user = await uploader(request, reply);
        const file = await findUpload(db.root, request.params.id);
        if (file?.user_id !== user.id || ['failed', 'erased'].includes(file.status))
          throw uploadRefusals.upload_not_found();
        if (request.method === 'HEAD') await finishIfWhole(file.id);
        await handOver(request, reply);
      },
    });
    done();
  });
}
