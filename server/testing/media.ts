import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp, { type Sharp } from 'sharp';
import { managerRoutes, type MediaDetails } from '#protocol/media/manager-routes.ts';
import type { OwnFile } from '#protocol/media/records.ts';
import { TUS_PATH } from '#protocol/media/rules.ts';
import { reviewRoutes, uploadRoutes } from '#protocol/media/upload-routes.ts';
import { Refusal, refusalBody } from '#protocol/refusal.ts';
import type { SiteClient } from '../platform/client.ts';
import { createRandom } from '../platform/random.ts';

let picturesMade = 0;

/** Soft random blobs. No two look alike, unless they have the same seed. */
export async function blobs(seed = `picture ${++picturesMade}`): Promise<Sharp> {
  const random = createRandom();
  random.seed(seed);
  const pixels = Buffer.from(Array.from({ length: 12 * 9 * 3 }, () => random.below(256)));
  const small = sharp(pixels, { raw: { width: 12, height: 9, channels: 3 } });
  return sharp(await small.resize(400, 300).png().toBuffer());
}

export const jpeg = async (seed?: string): Promise<Buffer> => (await blobs(seed)).jpeg().toBuffer();

/** Runs ffmpeg or ffprobe with `IN` standing for the given bytes, and gives `OUT.*` or the output. */
export async function runOn(command: string, input?: Buffer): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-media-'));
  try {
    const [program = '', ...options] = command.split(' ');
    if (input) await writeFile(join(folder, 'IN'), input);
    const { stdout } = await promisify(execFile)(program, ['-v', 'error', ...options], {
      cwd: folder,
      encoding: 'buffer',
    });
    const written = options.find((option) => option.startsWith('OUT.'));
    return written ? await readFile(join(folder, written)) : stdout;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Two seconds of a test pattern with a tone. */
export const clip = (pattern = 'testsrc2'): Promise<Buffer> =>
  runOn(
    `ffmpeg -f lavfi -i ${pattern}=s=320x180:r=15 -f lavfi -i sine -t 2 -preset ultrafast -pix_fmt yuv420p -movflags +faststart OUT.mp4`,
  );

async function orRefusal(answer: Promise<Response>): Promise<Response> {
  const response = await answer;
  if (response.ok) return response;
  const { errorType, error } = refusalBody.parse(await response.json());
  throw new Refusal(errorType, response.status, error);
}

export const TUS_HEADERS = { 'tus-resumable': '1.0.0' };

/** Gives the upload's address, or throws the refusal. */
export async function startUpload(
  client: SiteClient,
  size: number,
  filename: string,
  use = 'media',
): Promise<string> {
  const base64 = (text: string): string => Buffer.from(text).toString('base64');
  const headers = {
    ...TUS_HEADERS,
    'upload-length': String(size),
    'upload-metadata': `filename ${base64(filename)},use ${base64(use)}`,
  };
  const response = await orRefusal(client.fetch(TUS_PATH, { method: 'POST', headers }));
  return response.headers.get('location') ?? '';
}

export function sendBytes(
  client: SiteClient,
  address: string,
  offset: number,
  body: RequestInit['body'],
): Promise<Response> {
  const headers = {
    ...TUS_HEADERS,
    'upload-offset': String(offset),
    'content-type': 'application/offset+octet-stream',
  };
  const init = { method: 'PATCH', headers, body, duplex: 'half' };
  return orRefusal(client.fetch(address, init));
}

export async function untilProcessed(client: SiteClient, address: string): Promise<OwnFile> {
  for (;;) {
    const params = { id: address.split('/').at(-1) ?? '' };
    const file = await client.call(uploadRoutes.status, { params });
    if (file.status !== 'processing') return file;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export async function upload(
  client: SiteClient,
  bytes: Buffer,
  filename: string,
  use?: string,
): Promise<OwnFile> {
  const address = await startUpload(client, bytes.length, filename, use);
  await sendBytes(client, address, 0, new Uint8Array(bytes));
  return untilProcessed(client, address);
}

export const decide = (
  staff: SiteClient,
  decision: 'approve' | 'reject' | 'remove' | 'reopen',
  ...ids: string[]
): Promise<unknown> =>
  staff.call(reviewRoutes.decide, { body: { ids, decision, reason: 'Against the rules.' } });

/** Uploads and submits an item, which `staff` approve if given. It is one picture by default. */
export async function publish(
  model: SiteClient,
  staff: SiteClient | undefined,
  { files, ...details }: Partial<MediaDetails> & { files?: Buffer[]; performers?: string[] } = {},
): Promise<{ id: number; upload_ids: string[] }> {
  const upload_ids: string[] = [];
  for (const bytes of files ?? [await jpeg()])
    upload_ids.push((await upload(model, bytes, 'file')).id);
  const { id } = await model.call(managerRoutes.add, {
    body: { name: 'Studio light', token_price: 50, ...details, upload_ids, attested: true },
  });
  if (staff) await decide(staff, 'approve', ...upload_ids);
  return { id, upload_ids };
}
