import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startIntifaceStandIn, startLovenseStandIn } from '#server/demo/stand-ins/toys.ts';
import { openButtplug } from './drivers/buttplug.ts';
import { STILL, stepsOf } from './drivers/driver.ts';
import { openLovense } from './drivers/lovense.ts';
import { startSession } from './session.ts';

vi.stubGlobal('WebSocket', WebSocket);

const MOTION = { strength: 50, rotation: 25, pattern: 'steady', seconds: 60 } as const;
const PATIENCE = { timeout: 10_000 };

async function connect(startStandIn, open) {
  const standIn = await startStandIn();
  const [onRead, onFailure] = [vi.fn(), vi.fn()];
  const session = startSession(() => open(standIn.url), { onRead, onFailure });
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(async () => {
    session.close();
    await standIn.close();
  });
  await expect.poll(() => onRead, PATIENCE).toHaveBeenCalled();
  const untilOutput = (output) => expect.poll(standIn.output, PATIENCE).toEqual(output);
  return { standIn, session, onFailure, untilOutput, device: onRead.mock.calls[0][0] };
}

describe.each([
  { id: 'lovense', start: startLovenseStandIn, open: openLovense, battery: 80, rotate: 0 },
  { id: 'buttplug', start: startIntifaceStandIn, open: openButtplug, battery: null, rotate: 5 },
])('$id', ({ id, start, open, battery, rotate }) => {
  const running = { vibrate: 10, rotate };

  test('lists its toy, plays a pattern, and stops when told and when closed', async () => {
    const { session, device, untilOutput, onFailure } = await connect(start, open);
    expect(device).toMatchObject({ id, battery, connected: true, toys: [{}] });
    const stop = session.run({ ...MOTION, pattern: 'pulse' });
    for (const output of [running, { vibrate: 0, rotate }, running]) await untilOutput(output);
    stop();
    await untilOutput(STILL);
    session.run(MOTION);
    await untilOutput(running);
    session.close();
    await untilOutput(STILL);
    expect(onFailure).not.toHaveBeenCalled();
  });

  test('says when its toy has gone', async () => {
    const standIn = await start();
    onTestFinished(standIn.close);
    const line = await open(standIn.url);
    standIn.setAnswer('toy disconnected');
    expect(await line.read()).toMatchObject({ connected: false, toys: [] });
    await line.close?.();
  });

  test('reports a device that goes away while it runs', async () => {
    const { standIn, session, untilOutput, onFailure } = await connect(start, open);
    session.run(MOTION);
    await untilOutput(running);
    await standIn.close();
    await expect.poll(() => onFailure, PATIENCE).toHaveBeenCalled();
  });
});

test('a Lovense toy stops by itself when nothing more comes', async () => {
  const standIn = await startLovenseStandIn();
  onTestFinished(standIn.close);
  const line = openLovense(standIn.url);
  await line.read();
  await line.set({ vibrate: 100, rotate: 0 });
  expect(standIn.output().vibrate).toBe(20);
  await expect.poll(standIn.output, PATIENCE).toEqual(STILL);
});

test('an Intiface server that asks for pings gets them', async () => {
  const standIn = await startIntifaceStandIn(900);
  onTestFinished(standIn.close);
  const line = await openButtplug(standIn.url);
  await new Promise((resolve) => setTimeout(resolve, 1200));
  expect((await line.read()).connected).toBe(true);
  await line.close();
});

test('a toy’s steps are rounded down, so that a limit holds', () => {
  expect([0, 1, 9, 10, 100].map((percent) => stepsOf(percent, 20))).toEqual([0, 1, 1, 2, 20]);
});
