import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createActor, setup } from 'xstate';
import { createInspector, INSPECTOR_CHANNEL } from './inspector.ts';

const form = setup({}).createMachine({
  id: 'form',
  context: { password: 'hunter2' },
  initial: 'editing',
  states: { editing: {} },
});
const page = setup({ actors: { form } }).createMachine({
  id: 'page',
  initial: 'open',
  states: { open: { invoke: { src: 'form' }, on: { close: 'closed' } }, closed: {} },
});

let channels, studio, heard;
beforeEach(() => {
  channels = [];
  vi.stubGlobal(
    'BroadcastChannel',
    class extends BroadcastChannel {
      constructor(name) {
        super(name);
        channels.push(this);
      }
    },
  );
  heard = [];
  studio = new BroadcastChannel(INSPECTOR_CHANNEL);
  studio.onmessage = ({ data }) => heard.push(data);
});
afterEach(() => {
  for (const channel of channels) channel.close();
  vi.unstubAllGlobals();
});

function start(isDemo) {
  const { inspect, setDemo } = createInspector();
  const actor = createActor(page, { inspect }).start();
  setDemo(isDemo);
  return actor;
}

const standing = () =>
  heard.findLast(({ kind }) => kind === 'all')?.reports.map((r) => [r.chart, r.value]);

test('tells a studio where the charts stand, even those that started before the demo was known', async () => {
  const actor = start(true);
  await expect.poll(standing).toEqual([
    ['form', 'editing'],
    ['page', 'open'],
  ]);

  actor.send({ type: 'close' });
  studio.postMessage({ kind: 'ask' });
  await expect.poll(standing).toEqual([['page', 'closed']]);
});

test('reports each step without its context or payload', async () => {
  start(true).send({ type: 'close', token: 'secret' });
  await expect
    .poll(() => heard.map(({ report }) => report))
    .toContainEqual(expect.objectContaining({ chart: 'page', event: 'close', value: 'closed' }));
  expect(JSON.stringify(heard)).not.toMatch(/hunter2|secret/);
});

test('opens no channel in production', () => {
  start(false).send({ type: 'close' });
  expect(channels).toEqual([studio]);
});
