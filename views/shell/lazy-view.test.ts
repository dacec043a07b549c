import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { loadChunk } from './lazy-view.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('gives up on a stalled script after 120 seconds', async () => {
  const failed = vi.fn();
  loadChunk(() => new Promise(() => {})).catch(failed);
  await vi.advanceTimersByTimeAsync(119_999);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(failed.mock.calls[0][0].message).toBe('Loading a script timed out after 120 s.');
});

it('leaves no timer behind a script that has loaded', async () => {
  expect(await loadChunk(async () => 'module')).toBe('module');
  await vi.advanceTimersByTimeAsync(0);
  expect(vi.getTimerCount()).toBe(0);
});
