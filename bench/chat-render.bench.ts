import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { WebSocket } from 'ws';
import type { Benchmark } from './support/benchmark.ts';
import { ourRoom } from './support/chat-rooms.ts';
import { atRate, inWaves } from './support/pace.ts';
import { startRealSite, type Person } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { memberPage } from './support/twin-broadcast.ts';

const SPEAKERS = 50;
const LINES_PER_SECOND = 50;
const FILL_PER_SECOND = 250;
const ROUND_LINES = 150;
const SETTLE_MS = 2000;
const ROUNDS = 5;

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, {
    members: SPEAKERS + 1,
    models: 2,
    env: { FOOTLIGHT_RATE_CHAT: '1000/10' },
  });
  const browser = await bench.startBrowser();
  let said = 0;

  /** Gives what a page that has been shown so many lines then spends on each further one. */
  async function pageAfter(
    model: Person,
    lines: number,
  ): Promise<{ page: Page; msPerLine: () => Promise<number> }> {
    const room = ourRoom(site, model);
    const sockets = await inWaves(site.members.slice(1), room.join);
    const page = await memberPage(browser, site);
    await page.goto(`/${model.name}`);
    await page.getByRole('log').waitFor({ state: 'attached' });
    const tools = await page.context().newCDPSession(page);
    await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const busyMs = async (): Promise<number> =>
      1000 *
      ((await tools.send('Performance.getMetrics')).metrics.find(
        ({ name }) => name === 'TaskDuration',
      )?.value ?? NaN);

    async function show(count: number, perSecond: number): Promise<void> {
      await atRate(perSecond, count, (n) =>
        room.say(
          sockets[n % SPEAKERS] as WebSocket,
          `Good evening, what a lovely set! No. ${++said}.`,
        ),
      );
      await page.getByText(`No. ${said}.`).waitFor({ timeout: 120_000 });
    }

    await show(lines, FILL_PER_SECOND);
    // A page that is still busy starting draws lines in fewer frames, and would seem cheap.
    await sleep(SETTLE_MS);
    return {
      page,
      async msPerLine() {
        const before = await busyMs();
        await show(ROUND_LINES, LINES_PER_SECOND);
        const spent = (await busyMs()) - before;
        return spent / ROUND_LINES;
      },
    };
  }

  const [first, second] = site.models as [Person, Person];
  const old = await pageAfter(first, 10_000);
  const rounds = await interleave(ROUNDS, {
    old: old.msPerLine,
    async young() {
      const { page, msPerLine } = await pageAfter(second, 200);
      return msPerLine().finally(() => page.context().close());
    },
  });
  return [
    ratioAtMost(1.1, {
      name: 'chat-render',
      unit: 'ms a line',
      peerName: 'the same after 200 lines',
      ...mediansOf(rounds.old, rounds.young),
    }),
  ];
};
