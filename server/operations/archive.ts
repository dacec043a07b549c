import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Decrypter, Encrypter } from 'age-encryption';
import { create, extract } from 'tar';
import { FILES_FOLDER } from '#server/platform/open-files.ts';
import { OperatorError } from '#server/platform/settings.ts';

/** A backup holds this folder beside the folder of files. */
export const DUMP_FOLDER = 'backup';

const toWeb = (stream: Readable): ReadableStream<Uint8Array> =>
  Readable.toWeb(stream) as ReadableStream<Uint8Array>;
const fromWeb = (stream: ReadableStream): Readable =>
  Readable.fromWeb(stream as Parameters<typeof Readable.fromWeb>[0]);

/**
 * Packs a data folder's dump and files as a tar archive, encrypted in the age format, so that
 * standard tools can open it too. The file appears whole or not at all.
 */
export async function pack(dataPath: string, outPath: string, passphrase: string): Promise<void> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  const folders = [DUMP_FOLDER, FILES_FOLDER].filter((name) => existsSync(join(dataPath, name)));
  const draft = `${outPath}.partial`;
  const plain = new PassThrough();
  try {
    const sealed = await encrypter.encrypt(toWeb(plain));
    await Promise.all([
      pipeline(create({ cwd: dataPath, portable: true }, folders), plain),
      pipeline(fromWeb(sealed), createWriteStream(draft, { mode: 0o600, flush: true })),
    ]);
    await rename(draft, outPath);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Every byte is authenticated as it is read, so a changed or shortened file is refused. */
export async function unpack(inPath: string, folder: string, passphrase: string): Promise<void> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  const plain = await decrypter.decrypt(toWeb(createReadStream(inPath))).catch((error: Error) => {
    throw new OperatorError(
      /no identity matched/.test(error.message)
        ? 'The passphrase does not open this backup.'
        : `${inPath} is not a Footlight backup, or its beginning is damaged.`,
    );
  });
  await pipeline(
    fromWeb(plain),
    extract({ cwd: folder, strict: true, preserveOwner: false }),
  ).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall) throw error;
    throw new OperatorError(`The backup is damaged or incomplete (${error.message}).`);
  });
}
