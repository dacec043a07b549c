import { expect } from '@playwright/test';
import chart from '#machines/shows/limited.chart.ts';
import { limitedRoutes } from '#protocol/shows/routes.ts';
import { expectLoginPrompt, isOutOfReach, openBackstage, TICKETS } from './backstage.ts';
import type { Driver } from './driver.ts';

const REMOVED = 'A holder loses a ticket only by a ban, kick or suspension, which closes the page.';
const ENDINGS = { never_started: 'was called off', cut_short: 'ended early' };

export default {
  chart,
  ordinaryPaths: 1,
  excused: {
    'limited.seat.holding/ticket.gone/0': REMOVED,
    'limited.seat.watching/ticket.gone/0': REMOVED,
  },
  allows(step, now) {
    const { name, event } = step;
    const { is, shows, count } = now;
    if (isOutOfReach(step, now, 'limited.open') || name === 'ticket.gone') return false;
    if (count('toastBought') > 0 || now.step.startsWith('limited.ended')) return false;
    if (step.kind !== 'event') return true;
    if (name === 'limited.open')
      return (
        !shows('asking') && is(event.order.item === 'ticket' ? 'seat.outside' : 'seat.watching')
      );
    if (name === 'limited.ended')
      return !shows('busy') && (event.outcome === 'cut_short') === shows('watching');
    if (name === 'ticket.held') return is('seat.outside') && !shows('asking');
    if (name === 'show.started') return !shows('watching') && !shows('asking');
    return is('purchase.confirming');
  },

  async open(world) {
    const { page, model, otherTab, room, record, ...backstage } = await openBackstage(world);
    const { tokens } = await otherTab.identity();
    await model.call(limitedRoutes.open, { body: TICKETS });
    const answers = {
      ticket: await backstage.hold(limitedRoutes.ticket),
      recording: await backstage.hold(limitedRoutes.recording),
    };
    await backstage.visit();
    const dialog = page.getByRole('dialog', { name: /^(Ticket for|Recording of)/ });
    const owned = new Set<string>();
    let item = 'ticket';

    async function buyInOtherTab() {
      if (!owned.has('ticket')) await otherTab.call(limitedRoutes.ticket, room);
      owned.add('ticket');
    }

    return {
      take: {
        'limited.open'({ event }) {
          ({ item } = event.order);
          return page.getByRole('button', { name: `Buy ${item}` }).click();
        },
        'limited.confirm': () => dialog.getByRole('button', { name: `Buy ${item}` }).click(),
        'limited.close': () => page.keyboard.press('Escape'),
        'ticket.held': buyInOtherTab,
        async 'show.started'() {
          await backstage.goLive();
          await model.call(limitedRoutes.start, {});
          await backstage.untilStatus('limited');
          await buyInOtherTab();
        },
        async 'limited.ended'() {
          await model.call(limitedRoutes.end, {});
          owned.clear();
        },
        async buy(step) {
          await answers[item](step, () => expect(dialog).toBeHidden());
          if (step.kind === 'success') owned.add(item);
        },
      },

      async check({ shows, did, context, event }) {
        if (did('askToLogIn')) await expectLoginPrompt(page);
        if (did('toastEnded')) await expect(page.getByText(ENDINGS[event.outcome])).toBeVisible();
        await expect(dialog).toBeVisible({ visible: shows('asking') });
        if (context.error) await expect(dialog.getByRole('alert')).toBeVisible();
        await expect(page.getByText('You have a ticket')).toBeVisible({
          visible: owned.has('ticket') && !shows('watching'),
        });
        await expect(page.getByText('The ticket show is on', { exact: true })).toBeVisible({
          visible: shows('watching'),
        });

        expect((await record()).mode).toBe(shows('watching') ? 'limited' : 'public');
        const held = [...owned].reduce((sum, name) => sum + TICKETS[`${name}_price`], 0);
        expect((await otherTab.identity()).tokens).toBe(tokens - held);
      },
    };
  },
} satisfies Driver;
