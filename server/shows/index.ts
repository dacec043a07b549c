import type { ShowPrices } from '#protocol/shows/prices.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { conduct } from './conductor.ts';
import type { EndedShow, Kit, RunningShow, ShowReaction } from './kit.ts';
import { serveTicketShows } from './limited-routes.ts';
import { createTicketShows, runningLimited, type TicketShows } from './limited.ts';
import { listingSql } from './listing.ts';
import { createMeters, type Meters } from './meter/index.ts';
import { inRoom, type ShowParts } from './parts.ts';
import { givePass } from './passes.ts';
import { servePasswords } from './password.ts';
import { createPrices, pricesOf, type Prices } from './prices.ts';
import { servePrivates, type AnswerRequest, type StartAgreedPrivate } from './private-routes.ts';
import { createPrivates, runningPrivate } from './private.ts';
import { serveRatings } from './ratings.ts';
import { serveReceipts } from './receipts.ts';
import { findShow, isIn, openShows, type OpenShows } from './rows.ts';
import { createSplits } from './split.ts';
import { createSpies } from './spy.ts';
import { serveStandby } from './standby.ts';
import { createTeller } from './teller.ts';

export type { EndedShow, RunningShow };
export { readingOf, type Meter, type Meters } from './meter/index.ts';
export type { ShowParts };
export { showsSettings } from './settings.ts';
export { passesMigrations } from './passes.ts';
export { showsMigrations } from './tables.ts';

export interface Shows
  extends
    Pick<Prices, 'setPrices'>,
    Pick<Kit, 'factsOf' | 'findVoyeursWith' | 'findTournamentsWith'> {
  meters: Meters;
  /** A transaction that holds the room's locks. Whatever here takes a `tx` needs one of these. */
  inRoom: <Result>(
    modelId: number,
    work: (tx: Tx, model: User) => Promise<Result>,
  ) => Promise<Result>;
  pricesOf: (db: Reader, model: User) => Promise<ShowPrices>;
  startAgreedPrivate: StartAgreedPrivate;
  runningIn: (db: Reader, modelId: number) => Promise<RunningShow | undefined>;
  /** Once outsiders have been cut off. The reaction holds the lock of the room's video. */
  onStart: (reaction: ShowReaction<RunningShow>) => void;
  onEnd: (reaction: ShowReaction<EndedShow>) => void;
  /** Charges or refunds the buyers of a ticket show's recording. Without word, it is refunded. */
  settleRecording: (show: Pick<RunningShow, 'id' | 'modelId'>, isMade: boolean) => Promise<void>;
  /** Gives a member a free place at the model's next ticket show. */
  givePass: typeof givePass;
  sql: typeof listingSql;
  /** What a model does in the console, for rooms that run themselves. */
  desk: {
    openShows: (db: Reader, modelId: number) => Promise<OpenShows>;
    answerRequest: AnswerRequest;
    ticketShows: TicketShows;
  };
}

export function createShows(parts: ShowParts): Shows {
  const prices = createPrices(parts);
  const meters = createMeters(parts);
  const reactions: Kit['reactions'] = { start: [], end: [] };
  const kit: Kit = { ...parts, ...createTeller(parts, prices), meters, reactions };

  const splits = createSplits(kit);
  const privates = createPrivates(kit, createSpies(kit), splits);
  const ticketShows = createTicketShows(kit);
  const { answerRequest, startAgreedPrivate } = servePrivates(kit, privates);
  serveTicketShows(kit, ticketShows);
  conduct(kit, { privates, ticketShows, splits });
  serveReceipts(parts);
  serveRatings(parts);
  serveStandby(parts);
  servePasswords(parts);

  return {
    meters,
    pricesOf,
    startAgreedPrivate,
    factsOf: kit.factsOf,
    setPrices: prices.setPrices,
    findVoyeursWith: kit.findVoyeursWith,
    findTournamentsWith: kit.findTournamentsWith,
    givePass,
    sql: listingSql,
    desk: { openShows, answerRequest, ticketShows },
    inRoom: (modelId, work) => inRoom(parts, modelId, work),
    onStart: (reaction) => void reactions.start.push(reaction),
    onEnd: (reaction) => void reactions.end.push(reaction),
    async runningIn(db, modelId) {
      const { private: one, limited } = await openShows(db, modelId);
      if (!isIn(one ?? limited, 'open.running')) return undefined;
      return one ? runningPrivate(one) : limited && runningLimited(limited);
    },
    settleRecording: ({ id, modelId }, isMade) =>
      inRoom(parts, modelId, async (tx, model) => {
        const show = await findShow(tx, 'limited', id);
        const type = isMade ? 'recording.made' : 'recording.failed';
        if (show) await ticketShows.send(tx, model, show, { type });
      }),
  };
}
