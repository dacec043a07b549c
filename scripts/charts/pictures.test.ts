import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createMachine } from 'xstate';
import { charts } from '#machines/registry.ts';
import { defineChart } from '#machines/testing/chart.ts';
import { nodesOf, transitionsOf } from '#machines/testing/definition.ts';
import { PAGES } from '../../studio/app/links.ts';
import { describeChart } from '../../studio/diagram/describe.ts';
import { overlap, segmentsOf } from '../../studio/diagram/diagram.ts';
import { sketchChart } from '../../studio/diagram/sketch.ts';
import { drawAll, drawGraph } from './collect.ts';
import { layOutAfresh, renderSvg } from './draw.ts';
import { PICTURES_FOLDER } from './folders.ts';
import { pictureFiles, refreshFiles, staleFiles } from './pictures.ts';

/** Pairs of texts that overlap, and texts that an arrow other than their own runs through. */
function collisions({ boxes, arrows }) {
  const texts = [
    ...boxes
      .filter(({ shape }) => shape !== 'start')
      .map(({ id, x, y, textX, text }) => ({ ...text, name: id, x: x + textX, y })),
    ...arrows
      .filter(({ label }) => label)
      .map((arrow) => ({ ...arrow.label, name: `${arrow.from} > ${arrow.to}`, arrow })),
    // Coordinates are rounded, so one pixel proves nothing.
  ].map((t) => ({ ...t, x: t.x + 1, y: t.y + 1, width: t.width - 2, height: t.height - 2 }));
  return texts.flatMap((text, index) => [
    ...texts
      .slice(index + 1)
      .filter((other) => overlap(text, other))
      .map((other) => `${text.name} overlaps ${other.name}`),
    ...arrows
      .filter((arrow) => arrow !== text.arrow && segmentsOf(arrow).some((s) => overlap(s, text)))
      .map(({ from, to }) => `${from} > ${to} crosses ${text.name}`),
  ]);
}

/** Arrows with an end that is not on the edge of its box. */
function looseEnds({ boxes, arrows }) {
  const touches = (id, { x, y }) => {
    const spot = { x: x - 2, y: y - 2, width: 4, height: 4 };
    return boxes.some((box) => box.id === id && overlap(spot, box));
  };
  return arrows
    .filter(({ from, to, points }) => !touches(from, points[0]) || !touches(to, points.at(-1)))
    .map(({ from, to }) => `${from} > ${to} has a loose end`);
}

const flaws = (diagram) => [...collisions(diagram), ...looseEnds(diagram)];

describe.each(charts)('the picture of $id', (chart) => {
  test('shows every state and transition', async () => {
    const drawn = [...(await renderSvg(chart)).matchAll(/data-id="([^"]+)"/g)].map(([, id]) => id);
    const defined = [...nodesOf(chart.machine), ...transitionsOf(chart.machine)];
    expect(new Set(drawn)).toEqual(new Set(defined.map(({ id }) => id)));
  });

  test('keeps its text clear and its arrows attached', async () => {
    expect(flaws((await drawGraph(describeChart(chart))).diagram)).toEqual([]);
  });
});

test('the overview keeps its text clear, and relates only charts that exist', async () => {
  const { diagram, relations } = (await drawAll(charts)).overview;
  const ids = charts.map(({ id }) => id);
  expect(flaws(diagram)).toEqual([]);
  expect(relations.flatMap(({ starts }) => starts).filter((id) => !ids.includes(id))).toEqual([]);
});

test('no chart takes the address of a page or the name of the overview', () => {
  expect(charts.filter(({ id }) => [...PAGES, 'overview'].includes(id))).toEqual([]);
});

test('docs/charts is up to date; if not, run "npm run charts"', async () => {
  expect(staleFiles(PICTURES_FOLDER, pictureFiles(await drawAll(charts)))).toEqual([]);
});

const awkward = defineChart(
  createMachine({
    id: 'awkward',
    initial: 'outside',
    on: { reset: { target: ['.both.left.one', '.both.right.two'] } },
    states: {
      outside: {
        description: '<script>alert("x")</script> & more',
        on: { enter: 'both', dive: 'both.right.two', resume: 'both.left.last' },
      },
      both: {
        type: 'parallel',
        description:
          'A long description, which makes the heading wider than the room for it. '.repeat(3),
        states: {
          left: {
            initial: 'one',
            states: {
              one: { on: { next: 'two', again: { target: '#awkward.both', reenter: true } } },
              two: { on: { out: '#awkward.outside', across: '#awkward.both.right.two' } },
              last: { type: 'history' },
            },
          },
          right: {
            initial: 'one',
            states: { one: { after: { 500: 'two' } }, two: { type: 'final' } },
          },
          empty: {},
        },
      },
    },
  }),
  { title: 'Awkward <chart>', rules: {}, invariants: {} },
);

test('arrows across nested and parallel states keep clear, and come out the same each time', async () => {
  const sketch = sketchChart(describeChart(awkward));
  const first = await layOutAfresh(sketch);
  await layOutAfresh(sketchChart(describeChart(charts[0])));
  expect(flaws(first)).toEqual([]);
  expect(JSON.stringify(await layOutAfresh(sketch))).toBe(JSON.stringify(first));
});

test('words stay text, and the file is an image that other programs can read', async () => {
  const svg = await renderSvg(awkward);
  expect(svg).not.toContain('<script');
  expect(svg).toContain('&#60;script&#62;');
  expect(await sharp(Buffer.from(svg)).metadata()).toMatchObject({ format: 'svg' });
});

test('marks are painted on what they name, and explained', async () => {
  const marks = { 'awkward.outside': 'covered', 'awkward.outside/dive/0': 'missed' };
  const svg = await renderSvg(awkward, { marks });
  const painted = [...svg.matchAll(/class="[^"]*(covered|missed)" data-id="([^"]+)"/g)];
  expect(Object.fromEntries(painted.map(([, mark, id]) => [id, mark]))).toEqual(marks);
  expect(svg).toContain('Not covered');
});

test('missing, edited and left-over pictures are found and put right', () => {
  const folder = mkdtempSync(join(tmpdir(), 'pictures-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = new Map(['same.svg', 'edited.svg', 'missing.svg'].map((name) => [name, 'new']));
  writeFileSync(join(folder, 'same.svg'), 'new');
  for (const name of ['edited.svg', 'gone.svg', 'notes.txt'])
    writeFileSync(join(folder, name), 'old');

  expect(refreshFiles(folder, files)).toEqual(['edited.svg', 'missing.svg', 'gone.svg']);
  expect(staleFiles(folder, files)).toEqual([]);
  expect(readdirSync(folder)).toContain('notes.txt');
});
