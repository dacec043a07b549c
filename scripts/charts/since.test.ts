import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { compareCharts } from '../../studio/diagram/changes.ts';
import { drawGraph } from './collect.ts';
import { changesAsText, graphsAt } from './since.ts';

const registry = (...machines) => `
  import { setup } from 'xstate';
  const entry = (machine) => ({
    id: machine.id, title: machine.id.toUpperCase(), machine,
    guards: {}, delays: {}, calls: {}, effects: {}, rules: {}, invariants: {},
  });
  export const charts = [${machines.join()}].map(entry);`;

const lamp = (id) => `setup({}).createMachine({ id: '${id}', initial: 'on', states: { on: {} } })`;

const BEFORE = registry(
  `setup({
    guards: { isAdult: ({ context }) => context.age >= 18, hasKey: () => true },
    delays: { wait: 1000 },
  }).createMachine({
    id: 'door', initial: 'closed',
    states: {
      closed: {
        description: 'Shut.',
        on: { push: [{ guard: 'hasKey', target: 'open' }, { target: 'jammed' }], knock: 'jammed' },
      },
      open: { after: { wait: 'closed' }, on: { enter: { guard: 'isAdult', target: 'closed' } } },
      jammed: { on: { kick: 'broken' } },
      broken: {},
    },
  })`,
  lamp('same'),
  lamp('old'),
);

const AFTER = registry(
  `setup({
    guards: { isAdult: ({ context }) => context.age >= 21, hasKey: () => true, isNight: () => true },
    delays: { wait: 5000 },
  }).createMachine({
    id: 'door', initial: 'closed',
    states: {
      closed: {
        description: 'Shut tight.',
        on: {
          push: [
            { guard: 'isNight', target: 'locked' },
            { guard: 'hasKey', target: 'open' },
            { target: 'jammed' },
          ],
          knock: 'open',
        },
      },
      open: { after: { wait: 'closed' }, on: { enter: { guard: 'isAdult', target: 'closed' } } },
      jammed: {},
      locked: {},
    },
  })`,
  lamp('same'),
  lamp('new'),
);

let repository;
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd: repository,
    stdio: 'pipe',
  }).toString();

function commit(tag, file, content) {
  writeFileSync(join(repository, file), content);
  git('add', file);
  git('commit', '--no-gpg-sign', '--no-verify', '-m', tag);
  git('branch', tag);
}

beforeAll(() => {
  repository = mkdtempSync(join(tmpdir(), 'since-'));
  mkdirSync(join(repository, 'machines'));
  git('init');
  commit('empty', 'package.json', '{ "type": "module" }');
  commit('faulty', 'machines/registry.ts', 'throw new Error("half written");');
  commit('before', 'machines/registry.ts', BEFORE);
  commit('after', 'machines/registry.ts', AFTER);
});
afterAll(() => rmSync(repository, { recursive: true }));

async function compare(from, to) {
  const [before, after] = [await graphsAt(repository, from), await graphsAt(repository, to)];
  return compareCharts(before.graphs, after.graphs);
}

test('lists the charts, states and transitions that were added, removed and changed', async () => {
  const lines = changesAsText('then', await compare('before', 'after')).split('\n');
  expect(lines.filter(Boolean)).toEqual([
    'Since then',
    'DOOR (door): 1 state added, 1 state removed, 1 state changed, 1 transition added, 1 transition removed, 5 transitions changed',
    '  ~ state Closed',
    '      description: Shut.  =>  Shut tight.',
    '  + state Locked',
    '  - state Broken',
    '  + transition Closed: Push, 1. if isNight → Locked',
    '  ~ transition Closed: Push, 2. if hasKey → Open',
    '      condition: if hasKey  =>  2. if hasKey',
    '  ~ transition Closed: Push, 3. otherwise → Jammed',
    '      condition: unless hasKey  =>  3. otherwise',
    '  ~ transition Closed: Knock → Open',
    '      target: Jammed  =>  Open',
    '  ~ transition Open: Enter, if isAdult → Closed',
    expect.stringMatching(/guard code: .*18 {2}=> .*21$/),
    '  ~ transition Open: After 5 seconds (wait) → Closed',
    '      trigger: After 1 second (wait)  =>  After 5 seconds (wait)',
    '  - transition Jammed: Kick → Broken',
    'NEW (new): chart added; 1 state added',
    '  + state On',
    'OLD (old): chart removed; 1 state removed',
    '  - state On',
  ]);
});

test('one picture holds every change, the removed parts included', async () => {
  const changed = await compare('before', 'after');
  expect(changed).toHaveLength(3);
  for (const { graph, changes } of changed) {
    const picture = JSON.stringify((await drawGraph(graph)).diagram);
    for (const { id } of changes) expect(picture).toContain(`"id":"${id}"`);
  }
});

test('says so when nothing has changed', async () => {
  const text = changesAsText('then', await compare('after', 'HEAD'));
  expect(text).toBe('No chart has changed since then.');
});

test('leaves the working tree and the index as they were', async () => {
  writeFileSync(join(repository, 'machines/registry.ts'), 'staged');
  git('add', '.');
  writeFileSync(join(repository, 'machines/registry.ts'), 'not staged');
  const look = () => [git('status', '--short', '--branch'), git('diff'), git('diff', '--staged')];
  const before = look();
  await graphsAt(repository, 'before');
  expect(look()).toEqual(before);
});

test.each([
  ['nonsense', /There is no commit "nonsense"/],
  ['--all', /There is no commit "--all"/],
  ['empty', /"empty" has no machines\/registry.ts/],
  ['faulty', /"faulty" do not load: half written/],
])('explains why it cannot compare with %s', async (revision, message) => {
  await expect(graphsAt(repository, revision)).rejects.toThrow(message);
});
