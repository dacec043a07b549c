import { expect, type Page } from '@playwright/test';

/** How long the client waits for an answer. */
export const CALL_LIMIT_MS = 20_000;

/** Runs in the page. A held timer never runs out by itself. */
function holdInPage({ chartDelays, callLimit }) {
  const held = new Map();
  const { setTimeout: set, clearTimeout: clear } = window;
  window.setTimeout = (run, ms, ...rest) => {
    // XState's scheduler gives itself away by a property name, which minifying keeps.
    const isChart = String(run).includes('_scheduledEvents');
    if (!(isChart ? chartDelays.includes(ms) : ms === callLimit)) return set(run, ms, ...rest);
    const id = set(() => {}, 0);
    held.set(id, { ms, run, isChart });
    return id;
  };
  window.clearTimeout = (id) => {
    held.delete(id);
    clear(id);
  };
  window.runOut = ({ ms, isChart, place, of }) => {
    const alike = [...held].filter(([, timer]) => timer.ms === ms && timer.isChart === isChart);
    // Another chart may have an older timer of the same length.
    if (isChart ? alike.length < of : alike.length !== of) return alike.length;
    const [id, { run }] = alike.slice(-of)[place];
    held.delete(id);
    run();
    return of;
  };
}

/**
 * Stops the page's clock for a chart's delays and for the limit on calls, and for nothing else.
 * A path then decides which one runs out, however slow the machine is.
 */
export function createTimers(chartDelays: number[]) {
  let page: Page;
  /** Waits until `of` such timers are running, and runs out the one at `place`. */
  const runOut = (timer: { ms: number; isChart: boolean; place: number; of: number }) =>
    expect
      .poll(() => page.evaluate((which) => window.runOut(which), timer), `timers of ${timer.ms} ms`)
      .toBe(timer.of);

  return {
    async holdOn(opened: Page) {
      page = opened;
      await page.addInitScript(holdInPage, { chartDelays, callLimit: CALL_LIMIT_MS });
    },
    runOutDelay: (ms: number, place: number, of: number) =>
      runOut({ ms, isChart: true, place, of }),
    /** Runs out the oldest of that many limits. */
    runOutCall: (of = 1) => runOut({ ms: CALL_LIMIT_MS, isChart: false, place: 0, of }),
  };
}

export type Timers = ReturnType<typeof createTimers>;
