import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { ELK } from 'elkjs/lib/elk-api.js';
import type { Chart } from '#machines/testing/chart.ts';
import { describeChart } from '../../studio/diagram/describe.ts';
import type { Diagram, Sketch } from '../../studio/diagram/diagram.ts';
import { layOut } from '../../studio/diagram/layout.ts';
import { sketchChart } from '../../studio/diagram/sketch.ts';
import { drawFile, type Marks } from '../../studio/diagram/svg.ts';
import { CACHE_FOLDER, PROJECT_ROOT } from './folders.ts';

export type { Marks };

const require = createRequire(import.meta.url);
const source = (path: string): string => readFileSync(join(PROJECT_ROOT, path), 'utf8');

/** Whatever decides a layout, besides the sketch. */
const LAYOUT_CODE = [
  ...['diagram', 'layered', 'layout'].map((name) => source(`studio/diagram/${name}.ts`)),
  (require('elkjs/package.json') as { version: string }).version,
].join();

let elk: ELK | undefined;

/** Lays a sketch out anew. elkjs is slow to load, so that waits until a layout is needed. */
export function layOutAfresh(sketch: Sketch): Promise<Diagram> {
  elk ??= new (require('elkjs/lib/elk.bundled.js') as new () => ELK)();
  return layOut(elk, sketch);
}

/** Lays a sketch out, or takes the layout from the cache. */
export async function drawSketch(sketch: Sketch): Promise<Diagram> {
  const hash = createHash('sha256').update(LAYOUT_CODE).update(JSON.stringify(sketch));
  const file = join(CACHE_FOLDER, `${hash.digest('hex')}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Diagram;

  const diagram = await layOutAfresh(sketch);
  // Tests draw in several processes at once, and none may read half a file.
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(CACHE_FOLDER, { recursive: true });
  writeFileSync(draft, JSON.stringify(diagram));
  renameSync(draft, file);
  return diagram;
}

/** diagram.css with the design tokens written out, as many SVG viewers know no variables. */
function standaloneCss(): string {
  const tokens = new Map(
    [
      ...source('views/ui/tokens.css').matchAll(
        /(--[\w-]+): (?:light-dark\()?(#\w+)(?:, (#\w+))?/g,
      ),
    ].map(([, name, light, dark = light]) => [name, { light, dark }]),
  );
  const compact = source('studio/diagram/diagram.css')
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ');
  const themed = (theme: 'light' | 'dark'): string =>
    compact.replace(/var\((--[\w-]+)\)/g, (_, name: string) => {
      const colour = tokens.get(name)?.[theme];
      if (!colour) throw new Error(`diagram.css uses ${name}, which is no colour in tokens.css.`);
      return colour;
    });
  return `${themed('light')}\n@media (prefers-color-scheme: dark) {${themed('dark')}}`;
}

/** A laid-out picture as a complete SVG file, in light and dark. */
export function svgOf(diagram: Diagram, marks?: Marks): string {
  return drawFile(diagram, standaloneCss(), marks);
}

/** A chart's picture. `marks` paints states and transitions, by id, as covered or missed. */
export async function renderSvg(chart: Chart, { marks }: { marks?: Marks } = {}): Promise<string> {
  return svgOf(await drawSketch(sketchChart(describeChart(chart))), marks);
}
