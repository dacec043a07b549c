import type { ShowPrices, TicketTerms } from '#protocol/shows/prices.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import { channels, outboxGrew } from '#server/platform/outbox.ts';
import { PERSONAS } from './personas.ts';

/** For the personas after the first, which is `demo_live` and keeps the standard prices. */
const PRICES: Partial<ShowPrices>[] = [
  {
    ...{ private_cost: 60, exclusive_enabled: true, exclusive_cost: 90, minimum_minutes: 2 },
    ...{ discount_percent: 50, spy_cost: 18, spy_preview_seconds: 10 },
  },
  { private_cost: 6, spy_cost: 6 },
  { private_cost: 18, pre_tip_enabled: true, pre_tip: 20, spy_startup_tip_enabled: true },
  { private_cost: 12, spy_cost: 6, sharecam_in_private: true },
  { private_cost: 90, exclusive_enabled: true, exclusive_cost: 120, spy_cost: 30 },
  { private_cost: 120, spy_enabled: false, sharecam_in_private: true },
];

const TICKET_ROOM = 2;
const TICKET_SHOW: TicketTerms = {
  ...{ ticket_price: 40, recording_price: 20, minutes: 3, refund_joined_minute_before_end: 1 },
  limited_message: 'Three minutes of light show. It starts with the first ticket.',
};

async function seedPrices({ platform: { db }, shows }: App): Promise<void> {
  for (const [index, prices] of PRICES.entries()) {
    const model = await findUserByName(db.root, PERSONAS[index + 1]?.username ?? '');
    if (model && model.settings.private_cost === undefined)
      await shows.inRoom(model.id, (tx) => shows.setPrices(tx, model, prices));
  }
}

function acceptPrivates({ platform: { db, bus }, shows: { desk } }: App, model: User): void {
  bus.subscribe(outboxGrew, async ({ channel }) => {
    if (channel !== channels.user(model.id)) return;
    const request = (await desk.openShows(db.root, model.id)).private;
    if (request?.state !== 'requested') return;
    await desk
      .answerRequest(model.id, { id: request.id, isAccepted: true })
      .catch((error: unknown) => {
        if (!showRefusals.request_gone.is(error) && !showRefusals.request_failed.is(error))
          throw error;
      });
  });
}

/** Sells tickets, starts with the first one, plays for the advertised time, and begins again. */
function runTicketShows({ platform: { db, jobs }, shows, stream }: App, { id }: User): void {
  const { openShows, ticketShows } = shows.desk;
  jobs.every(5 * SECOND, 'demo ticket show', async () => {
    if ((await stream.statusOf(db.root, id)).status !== 'online') return;
    await shows.inRoom(id, async (tx, model) => {
      const { limited: show, private: other } = await openShows(tx, id);
      if (!show) return other ?? ticketShows.open(tx, model, TICKET_SHOW);
      const sold = await tx
        .selectFrom('seats')
        .select('id')
        .where('show_id', '=', show.id)
        .execute();
      if (sold.length > 0) await ticketShows.send(tx, model, show, { type: 'show.start' });
      if (show.context.deliveredMs < TICKET_SHOW.minutes * MINUTE) return undefined;
      return ticketShows.send(tx, model, show, { type: 'show.end' });
    });
  });
}

/** Gives the personas prices, and has those that broadcast do what a model would in the console. */
export async function prepareShows(app: App, liveModels: User[]): Promise<void> {
  await seedPrices(app);
  for (const model of liveModels) acceptPrivates(app, model);
  const seller = liveModels[TICKET_ROOM];
  if (seller) runTicketShows(app, seller);
}
