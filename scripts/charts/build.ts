import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { build, type Rolldown } from 'vite';
import { charts } from '#machines/registry.ts';
import { DATA_ELEMENT, type StudioData } from '../../studio/data.ts';
import { drawAll } from './collect.ts';
import { PROJECT_ROOT } from './folders.ts';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" fill="#f5a300"><rect width="9" height="6" rx="2"/><rect x="7" y="10" width="9" height="6" rx="2"/><path d="M3 6h2v6h2v2H3z"/></svg>',
)}`;

/** The studio's script, stylesheet and fonts, by file name. */
async function bundle({
  embedFonts,
}: {
  embedFonts: boolean;
}): Promise<Map<string, string | Uint8Array>> {
  const { output } = (await build({
    configFile: join(PROJECT_ROOT, 'studio/vite.config.ts'),
    build: { assetsInlineLimit: () => embedFonts },
  })) as Rolldown.RolldownOutput;
  return new Map(output.map((file) => [file.fileName, 'code' in file ? file.code : file.source]));
}

function page(data: StudioData, { style, script }: { style: string; script: string }): string {
  // With every "<" escaped, no description can close the element.
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="${ICON}">
${style}
</head>
<body>
<noscript>The statechart studio needs JavaScript. Save this file and open it in a browser.</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${json}</script>
${script}
</body>
</html>
`;
}

/** Builds the studio that the demo serves. It has no inline script, which the site forbids. */
export async function buildStudio({ outDir }: { outDir: string }): Promise<void> {
  const [files, pictures] = await Promise.all([bundle({ embedFonts: false }), drawAll(charts)]);
  const html = page(
    { ...pictures, canWatchDemo: true },
    {
      style: '<link rel="stylesheet" href="style.css">',
      script: '<script src="studio.js"></script>',
    },
  );
  await mkdir(outDir, { recursive: true });
  for (const [name, content] of files.set('index.html', html)) {
    await writeFile(join(outDir, name), content);
  }
}

/** Builds the studio as one file that needs no server and no network. */
export async function buildSingleFile(
  path: string,
  data: Omit<StudioData, 'canWatchDemo'>,
): Promise<void> {
  const files = await bundle({ embedFonts: true });
  const text = (name: string): string => Buffer.from(files.get(name) ?? '').toString();
  const script = text('studio.js').replace(/<(?=\/script|!--)/gi, '\\x3c');
  const html = page(
    { ...data, canWatchDemo: false },
    { style: `<style>${text('style.css')}</style>`, script: `<script>${script}</script>` },
  );
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, html);
}
