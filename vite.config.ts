import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };

const ROOT = fileURLToPath(new URL('.', import.meta.url));
const SOURCE_FOLDERS = ['src', 'views', 'actors', 'machines', 'protocol', 'public'];
const SOURCE_FILES = ['index.html', 'package.json', 'tailwind.config.ts', 'vite.config.ts'];

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

/** Equal sources give an equal version, so servers that build separately still agree. */
function clientVersion(): string {
  const sources = SOURCE_FOLDERS.flatMap((folder) => filesIn(join(ROOT, folder)))
    .map((file) => relative(ROOT, file))
    .filter((file) => !/\.(test|chart)\.tsx?$/.test(file));
  const hash = createHash('sha256');
  for (const file of [...sources, ...SOURCE_FILES].sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return `${manifest.version}+${hash.digest('hex').slice(0, 10)}`;
}

/** The server and the client both read the version from this tag. */
const stampVersion: Plugin = {
  name: 'stamp-version',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { name: 'version', content: clientVersion() }, injectTo: 'head' },
  ],
};

/** The server sends these copies as they are, and compresses nothing itself. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir = '' }) {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 10 };
    const texts = filesIn(dir).filter((file) => /\.(html|js|css|svg|json)$/.test(file));
    await Promise.all(
      texts.map(async (file) => {
        const content = await readFile(file);
        await writeFile(`${file}.gz`, await promisify(gzip)(content, { level: 9 }));
        await writeFile(`${file}.br`, await promisify(brotliCompress)(content, { params }));
      }),
    );
  },
};

export default defineConfig({
  plugins: [react(), tailwindcss(), stampVersion, precompress],
  build: {
    outDir: 'dist/client',
    // The content security policy allows no inline fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: {
      polyfill: false,
      // The first script would otherwise list every page's files. Only a room is worth that.
      resolveDependencies: (file, files, { hostId }) =>
        hostId.startsWith('assets/index-') && !file.startsWith('assets/RoomPage-') ? [] : files,
    },
    reportCompressedSize: false,
    // hls.js is one lazy chunk of about this size.
    chunkSizeWarningLimit: 650,
  },
});
