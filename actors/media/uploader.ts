import { Semaphore } from 'async-mutex';
import { DetailedError, Upload } from 'tus-js-client';
import { fromCallback, fromPromise } from 'xstate';
import { failureOf } from '#actors/shell/api.ts';
import type { App } from '#actors/shell/app.ts';
import { uploaderMachine, type UploaderEvent } from '#machines/media/uploader.machine.ts';
import type { OwnFile } from '#protocol/media/records.ts';
import { TUS_PATH } from '#protocol/media/rules.ts';
import { uploadRoutes } from '#protocol/media/upload-routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { CSRF_HEADER } from '#protocol/route.ts';

/** Small enough for a proxy's limit on bodies, and for the server's on the time of a request. */
const CHUNK_BYTES = 8 * 1024 * 1024;
/** A browser has six connections to a host, and the page needs some. */
const turns = new Semaphore(3);

/** Undefined for whatever trying again may mend. */
function refusalIn(error: Error): Error | undefined {
  const response = error instanceof DetailedError ? error.originalResponse : null;
  const failure = response && failureOf(response.getStatus(), response.getBody());
  // A proxy that will not take a body of this size will not take it later either.
  if (failure && response.getStatus() === 413) return failure;
  if (!(failure instanceof Refusal)) return undefined;
  return ['too_many_requests', 'server_error'].includes(failure.code) ? undefined : failure;
}

export function bindUploader(app: App, file: File, use: string): typeof uploaderMachine {
  /** Kept here too, for a browser whose storage is off. */
  let uploadUrl: string | null = null;

  function transfer(report: (event: UploaderEvent) => void): () => void {
    let isStopped = false;
    let endTurn = (): void => {};
    const upload = new Upload(file, {
      ...{ endpoint: TUS_PATH, uploadUrl, chunkSize: CHUNK_BYTES },
      metadata: { filename: file.name, use },
      headers: { [CSRF_HEADER]: app.config().csrf },
      retryDelays: null,
      removeFingerprintOnSuccess: true,
      fingerprint: () => Promise.resolve([use, file.name, file.size, file.lastModified].join('/')),
      onUploadUrlAvailable: () => void (uploadUrl = upload.url),
      onProgress: (sent, size) => report({ type: 'transfer.progressed', progress: sent / size }),
      onSuccess() {
        uploadUrl = null;
        report({ type: 'transfer.finished', id: upload.url?.split('/').at(-1) ?? '' });
      },
      onError(failure) {
        const error = refusalIn(failure);
        report(error ? { type: 'transfer.refused', error } : { type: 'transfer.dropped' });
      },
    });

    void turns.acquire().then(async ([, release]) => {
      endTurn = release;
      // Choosing the same file again after a reload carries on where it stopped.
      const [earlier] = await upload.findPreviousUploads().catch(() => []);
      if (isStopped) return release();
      if (earlier) upload.resumeFromPreviousUpload(earlier);
      upload.start();
    });
    const releasePage = app.holdPage();
    return () => {
      isStopped = true;
      void upload.abort();
      endTurn();
      releasePage();
    };
  }

  return uploaderMachine.provide({
    actors: {
      transfer: fromCallback(({ sendBack }) => transfer(sendBack)),
      fetchStatus: fromPromise<OwnFile, { id: string }>(({ input, signal }) =>
        app.api(uploadRoutes.status, { params: input, signal }),
      ),
    },
  });
}
