import type { ModelSettings, ViewerMode } from '../room/records.ts';
import type { RoomRecord } from '../room/routes.ts';
import type { RoomStatus } from '../room/status.ts';
import type { PrivateTerms, ShowState, Standing } from './records.ts';
import { costOfTicks, priceOfTick, TICK_SECONDS, TICKS_PER_MINUTE } from './ticks.ts';

/** The room app that sells tickets. */
export const LIMITED_APP_ID = 14;
export const REQUEST_SECONDS = 30;
export const LOW_TIME_SECONDS = 60;
/** A spy who paid a startup tip this recently does not pay another. */
export const STARTUP_TIP_MINUTES = 10;
export const SPLIT_MINUTES = 5;
/** What a member must have tipped, or spent on shows, in 24 hours to rate a room. */
export const RATING_TOKENS = 25;
/** The shortest stay in a ticket show after which a rating is asked for. */
export const RATING_STAY_SECONDS = 120;

export const NO_SHOWS: ShowState = {
  ...{ privateUsername: null, privateExclusive: false, ticketShow: null },
  tipSplit: {
    ...{ id: null, mode: 'available', splitters: [] },
    ...{ target_splitters: 0, remaining: 0, split_amount: 0 },
  },
};

export const NO_STANDING: Standing = {
  ...{ session: null, isOverseer: false, isLegend: false },
  ...{ ticketShowId: null, recordingShowId: null, splitId: null },
};

/** The part of a room's record that decides what is on offer. */
export interface ShowFacts {
  chat: { status: RoomStatus };
  user: { isVoyeur: boolean };
  userSetting: Pick<ModelSettings, 'private' | 'spy' | 'tipSplit'>;
  versusTournament?: { status: string } | null;
  shows: ShowState;
  standing: Standing;
}

export const hasTicket = ({ shows, standing }: ShowFacts): boolean =>
  shows.ticketShow?.id === standing.ticketShowId;

export function modeOf(facts: ShowFacts): ViewerMode {
  const { session, isOverseer } = facts.standing;
  const { status } = facts.chat;
  if (session?.state === 'running') return session.kind;
  if (status === 'limited' && (isOverseer || hasTicket(facts))) return 'limited';
  return status === 'private' && isOverseer ? 'spy' : 'public';
}

export const canRequestPrivate = (facts: ShowFacts): boolean =>
  facts.userSetting.private.isEnabled &&
  (facts.chat.status === 'online' || facts.chat.status === 'standby') &&
  !facts.shows.ticketShow &&
  !facts.user.isVoyeur &&
  !facts.versusTournament?.status;

export const canSpy = (facts: ShowFacts): boolean =>
  facts.userSetting.spy.isEnabled &&
  facts.chat.status === 'private' &&
  modeOf(facts) === 'public' &&
  !facts.shows.ticketShow &&
  !facts.shows.privateExclusive;

export const canBuyTicket = (facts: ShowFacts): boolean =>
  facts.shows.ticketShow !== null && !hasTicket(facts);

export const canBuyRecording = (facts: ShowFacts): boolean =>
  modeOf(facts) === 'limited' &&
  hasTicket(facts) &&
  (facts.shows.ticketShow?.recording_price ?? 0) > 0 &&
  facts.standing.recordingShowId !== facts.standing.ticketShowId &&
  !facts.standing.isLegend;

export const canStartSplit = ({ userSetting, shows, chat: { status } }: ShowFacts): boolean =>
  userSetting.tipSplit.isEnabled &&
  shows.tipSplit.mode === 'available' &&
  (status === 'online' || status === 'limited');

export const canJoinSplit = ({ shows: { tipSplit }, chat, standing }: ShowFacts): boolean =>
  tipSplit.mode === 'proposed' && chat.status !== 'private' && standing.splitId !== tipSplit.id;

/** The terms of a private that is asked for now. */
export function quotePrivate(offer: ModelSettings['private'], isExclusive: boolean): PrivateTerms {
  const price = isExclusive ? offer.exclusivePricePerMinuteInToken : offer.pricePerMinuteInToken;
  const discount = {
    pricePerMinute: Math.max(1, Math.floor((price * (100 - offer.discountPercent)) / 100)),
    ticks: offer.discountMinutes * TICKS_PER_MINUTE,
  };
  return {
    tariff: { pricePerMinute: price, ...(discount.pricePerMinute < price && { discount }) },
    isExclusive,
    isRecorded: offer.isRecordingEnabled,
    preTip: offer.isPreTipEnabled ? offer.preTipCost : 0,
    minimumMinutes: offer.privateMinimumDuration,
    keepsMinimum: offer.keepsMinimum,
  };
}

/** What is set aside when the model accepts: the pre-tip, and the minimum or else one tick. */
export const upfrontOf = ({ tariff, preTip, minimumMinutes }: PrivateTerms): number =>
  preTip + costOfTicks(tariff, Math.max(1, minimumMinutes * TICKS_PER_MINUTE));

export const tokensToStart = (offer: ModelSettings['private'], terms: PrivateTerms): number =>
  Math.max(offer.minimumTokenToStart, upfrontOf(terms), 1);

function discountOf({
  standing: { session },
  userSetting,
}: ShowFacts): ShowFields['privateDiscount'] {
  const own = session?.kind === 'private' ? session : undefined;
  const { pricePerMinute, discount } = (own?.terms ?? quotePrivate(userSetting.private, false))
    .tariff;
  const timeLeftInSecond = (discount?.ticks ?? 0) * TICK_SECONDS - (own?.meter?.seconds ?? 0);
  if (!discount || timeLeftInSecond <= 0) return null;
  return {
    discountRate: Math.round(100 * (1 - discount.pricePerMinute / pricePerMinute)),
    timeLeftInSecond,
    privatePricePerMinuteInToken: discount.pricePerMinute,
  };
}

type ShowFields = Pick<
  RoomRecord,
  | 'mode'
  | 'shows'
  | 'standing'
  | 'privateUsername'
  | 'privateExclusive'
  | 'privateStats'
  | 'privateDiscount'
  | 'limited'
  | 'tipSplit'
>;

export const NO_SHOW_FIELDS: ShowFields = {
  ...{ mode: 'public', shows: NO_SHOWS, standing: NO_STANDING, tipSplit: NO_SHOWS.tipSplit },
  ...{ privateUsername: null, privateExclusive: false, privateStats: null, privateDiscount: null },
  limited: null,
};

/** The server fills the record with these, and the client keeps them up to date the same way. */
export function showFieldsOf(facts: ShowFacts): ShowFields {
  const { shows, standing } = facts;
  const own = standing.session?.kind === 'private' ? standing.session : undefined;
  return {
    ...{ shows, standing, mode: modeOf(facts), tipSplit: shows.tipSplit },
    privateUsername: own?.meter ? own.username : shows.privateUsername,
    privateExclusive: shows.privateExclusive,
    privateStats: own?.meter
      ? {
          privatePrepaidTimeLeftSeconds: own.meter.prepaidSeconds,
          pricePerMinuteInToken: priceOfTick(own.meter.tariff, own.meter.ticks + 1),
        }
      : null,
    privateDiscount: discountOf(facts),
    limited: shows.ticketShow && {
      ...shows.ticketShow,
      purchased_ticket: hasTicket(facts),
      purchased_recording: shows.ticketShow.id === standing.recordingShowId,
    },
  };
}
