import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { showEvents } from '#protocol/shows/events.ts';
import type { Session, ShowState, Standing } from '#protocol/shows/records.ts';
import { NO_SHOWS, NO_STANDING, showFieldsOf, type ShowFacts } from '#protocol/shows/rules.ts';
import { ANONYMOUS_LEVEL } from '#protocol/tips/rules.ts';
import { isSiteModerator, settingsOf, type User } from '#server/account/index.ts';
import { levelOf } from '#server/fanclubs/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import { channels } from '#server/platform/outbox.ts';
import { readingOf } from './meter/index.ts';
import { userOf, type ShowParts } from './parts.ts';
import { pricesOf, type Prices } from './prices.ts';
import { isIn, openSeatOf, openSeats, openShows, type OpenShows } from './rows.ts';
import type { Seat, Show } from './tables.ts';

type VoyeurSource = (db: Reader, modelId: number) => Promise<boolean>;
type TournamentSource = (db: Reader, modelId: number) => Promise<ShowFacts['versusTournament']>;

/** Describes a room's shows, in its record and on its socket. */
export interface Teller {
  /** What the shared rules need to say what is on offer to this user. */
  factsOf: (db: Reader, user: User | null, model: User) => Promise<ShowFacts>;
  /** Lets a higher area say which rooms are voyeur cams, as those take no privates. */
  findVoyeursWith: (source: VoyeurSource) => void;
  /** The same for rooms that are in a tournament. */
  findTournamentsWith: (source: TournamentSource) => void;
  tellRoom: (tx: Tx, model: User) => Promise<void>;
  tellStanding: (tx: Tx, model: User, user: User) => Promise<Standing>;
  /** To these users alone, on the room's socket and on their lobby sockets. */
  tell: <E extends SocketEvent>(
    tx: Tx,
    to: { modelId: number; userIds: number[] },
    event: E,
    payload: PayloadOf<E>,
  ) => void;
}

const invisibilityOf = (user: User): number => Number(settingsOf(user).invisible_mode_level);

async function describeSplit(db: Reader, split?: Show<'split'>): Promise<ShowState['tipSplit']> {
  if (!split || split.state === 'over') return NO_SHOWS.tipSplit;
  const { terms, splitterIds } = split.context;
  const splitters = [];
  for (const id of splitterIds) {
    const user = await userOf(db, id);
    splitters.push(invisibilityOf(user) >= ANONYMOUS_LEVEL ? '' : user.username);
  }
  const remaining = terms.target_splitters - splitters.length;
  return { ...terms, id: split.id, mode: split.state, splitters, remaining };
}

async function describeSale(db: Reader, show: Show<'limited'>): Promise<ShowState['ticketShow']> {
  const { sold } = await openSeats(db, show.model_id)
    .clearSelect()
    .select(({ fn }) => fn.countAll<number>().as('sold'))
    .executeTakeFirstOrThrow();
  const state = isIn(show, 'open.running') ? 'running' : 'selling';
  return { ...show.context.terms, id: show.id, state, tickets_sold: sold };
}

async function stateOf(db: Reader, open: OpenShows): Promise<ShowState> {
  const running = isIn(open.private, 'open.running') ? open.private?.context : undefined;
  const buyer = running && (await userOf(db, running.viewer.id));
  return {
    privateUsername: buyer && invisibilityOf(buyer) === 0 ? buyer.username : null,
    privateExclusive: running?.terms.isExclusive ?? false,
    ticketShow: open.limited ? await describeSale(db, open.limited) : null,
    tipSplit: await describeSplit(db, open.split),
  };
}

export function createTeller({ platform, room, realtime }: ShowParts, prices: Prices): Teller {
  const { db, outbox, clock } = platform;
  let isVoyeur: VoyeurSource | undefined;
  let tournamentOf: TournamentSource | undefined;

  async function sessionOf(
    reader: Reader,
    show: Show<'private'>,
    user: User,
    seat: Seat | undefined,
  ): Promise<Session | null> {
    const { viewer, terms, deadlineMs } = show.context;
    const isModel = user.id === show.model_id;
    if (!isModel && user.id !== viewer.id && !seat) return null;
    const paying = isModel ? await openSeatOf(reader, show.model_id, viewer.id) : seat;
    const meter = await reader
      .selectFrom('meters')
      .selectAll()
      .where('id', '=', paying?.meter_id ?? 0)
      .executeTakeFirst();
    const reading = meter ? readingOf(meter) : null;
    const common = { id: show.id, meter: reading, expiresInSeconds: 0 };
    if (reading && seat?.kind === 'spy') {
      // What the buyer agreed to is none of a spy's business.
      const own = { tariff: reading.tariff, preTip: reading.fee, minimumMinutes: 0 };
      const { username } = user;
      return { ...common, kind: 'spy', state: 'running', username, terms: { ...terms, ...own } };
    }
    return {
      ...{ ...common, kind: 'private', terms },
      username: (await userOf(reader, viewer.id)).username,
      state: isIn(show, 'open.running') ? 'running' : isIn(show, 'open') ? 'starting' : 'requested',
      expiresInSeconds: Math.max(0, Math.ceil(((deadlineMs ?? 0) - clock.now()) / SECOND)),
    };
  }

  async function standingOf(
    reader: Reader,
    user: User | null,
    model: User,
    open: OpenShows,
  ): Promise<Standing> {
    if (!user) return NO_STANDING;
    const seat = (open.private ?? open.limited) && (await openSeatOf(reader, model.id, user.id));
    const ticket = seat?.kind === 'ticket' ? seat : undefined;
    return {
      session: open.private ? await sessionOf(reader, open.private, user, seat) : null,
      isOverseer: user.id === model.id || isSiteModerator(user),
      isLegend: (await levelOf(reader, user.id, model.id)) === 'legend',
      ticketShowId: ticket?.show_id ?? null,
      recordingShowId: ticket?.recording_held ? ticket.show_id : null,
      splitId: open.split?.context.splitterIds.includes(user.id) ? open.split.id : null,
    };
  }

  const factsOf: Teller['factsOf'] = async (reader, user, model) => {
    const open = await openShows(reader, model.id);
    return {
      chat: { status: await room.statusOf(reader, model.id) },
      user: { isVoyeur: (await isVoyeur?.(reader, model.id)) ?? false },
      versusTournament: await tournamentOf?.(reader, model.id),
      userSetting: prices.offerOf(await pricesOf(reader, model)),
      shows: await stateOf(reader, open),
      standing: await standingOf(reader, user, model, open),
    };
  };

  room.extendRecord(async (reader, { user }, model) => {
    const facts = await factsOf(reader, user, model);
    const canChargeSpyStartupTip = facts.userSetting.spy.startupTipInToken > 0;
    return { ...showFieldsOf(facts), user: { ...facts.user, canChargeSpyStartupTip } };
  });

  const readState = sharedRead(async (modelId: number) => {
    const open = await openShows(db.root, modelId);
    return { open, state: await stateOf(db.root, open) };
  });
  realtime.room.onSnapshot(async ({ visitor: { user }, model, send }) => {
    const { open, state } = await readState(model.id);
    send(showEvents.state, state);
    if (user) send(showEvents.standing, await standingOf(db.root, user, model, open));
  });

  return {
    factsOf,
    findVoyeursWith: (source) => void (isVoyeur = source),
    findTournamentsWith: (source) => void (tournamentOf = source),
    async tellRoom(tx, model) {
      const state = await stateOf(tx, await openShows(tx, model.id));
      outbox.publish(tx, channels.room(model.id), showEvents.state, state);
    },
    async tellStanding(tx, model, user) {
      const standing = await standingOf(tx, user, model, await openShows(tx, model.id));
      outbox.publish(tx, channels.room(model.id), showEvents.standing, standing, {
        userIds: [user.id],
      });
      return standing;
    },
    tell(tx, { modelId, userIds }, event, payload) {
      outbox.publish(tx, channels.room(modelId), event, payload, { userIds });
      for (const userId of userIds) outbox.publish(tx, channels.user(userId), event, payload);
    },
  };
}
