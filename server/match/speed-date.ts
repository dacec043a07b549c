import { gender } from '#protocol/account/user.ts';
import { matchRefusals } from '#protocol/match/common.ts';
import {
  FREE_SECONDS,
  speedDateRefusals,
  speedDateRoutes,
  type DateOffer,
  type DateStanding,
} from '#protocol/match/speed-date.ts';
import { OK } from '#protocol/schemas.ts';
import { canRequestPrivate, quotePrivate, tokensToStart } from '#protocol/shows/rules.ts';
import { findUser, findUserByName, hasFlag, settingsOf, type User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import {
  advance,
  block,
  cutCameras,
  describeMatch,
  leave,
  linkOf,
  openMatchOf,
  otherIn,
  recentMatchesOf,
} from './matches.ts';
import { inTurn, takeTurn, type MatchParts } from './parts.ts';
import { createQueue, GONE_AFTER_MS, type Person, type Place } from './queue.ts';
import { matchSettings } from './settings.ts';
import type { MatchRow } from './tables.ts';

const kind = 'speed-date';
/** In the queue, a model's side is their gender. */
const MEMBER = 'member';

/** A free minute between a member and a model, which the member can turn into a private. */
export function serveSpeedDate(parts: MatchParts): void {
  const { platform, account, access, shows } = parts;
  const { db, clock, limiter } = platform;
  const { router } = account;
  const { isInvitedOnly, requestRate } = platform.settings(matchSettings);

  /** Nothing, unless the model's room could start a private now. */
  async function offerOf(
    reader: Reader,
    model: User,
    member?: User,
  ): Promise<DateOffer | undefined> {
    const facts = await shows.factsOf(reader, member ?? null, model);
    if (!canRequestPrivate(facts)) return undefined;
    const { private: prices, spy } = facts.userSetting;
    const terms = quotePrivate(prices, false);
    return { terms, tokensToStart: tokensToStart(prices, terms), allowsSpies: spy.isEnabled };
  }

  const hasOptedIn = (model: User): boolean => settingsOf(model).speeddate_is_enabled === '1';

  async function checkHost(model: User): Promise<void> {
    if (isInvitedOnly && !hasFlag(model, 'speed_date_enabled'))
      throw speedDateRefusals.dates_invited_only();
    if (!hasOptedIn(model)) throw speedDateRefusals.dates_off();
    if (!(await offerOf(db.root, model))) throw speedDateRefusals.room_not_ready();
  }

  const queue = createQueue(parts, {
    kind,
    choicesOf: (side) => (side === MEMBER ? gender.options : [MEMBER]),
    async agree(reader, ...two) {
      const [{ user: model }, member]: [Person, Person] =
        two[0].user.type === 'model' ? two : [two[1], two[0]];
      if (!hasOptedIn(model)) return undefined;
      // Whoever could not enter the room does not meet its model here either.
      for (const part of ['chat', 'video'] as const)
        if (await access.denial(reader, member, model, part)) return undefined;
      const offer = await offerOf(reader, model, member.user);
      return offer && { first_id: model.id, second_id: member.user.id, offer };
    },
  });

  async function standingOf(user: User, { row, isWaiting }: Place): Promise<DateStanding> {
    if (!row) return { ...OK, match: null, isWaiting };
    const match = await describeMatch(db.root, row, user.id);
    const { deadline, isAccepted } = row.context;
    const secondsToDeadline = Math.max(0, Math.ceil(((deadline ?? 0) - clock.now()) / SECOND));
    return {
      ...OK,
      isWaiting,
      match: {
        ...match,
        broadcastUsername: match.username,
        displayName: (await findUser(db.root, otherIn(row, user.id)))?.display_name ?? '',
        offer: row.first_id === user.id ? null : row.offer,
        secondsLeft: row.state === 'connecting' ? FREE_SECONDS : secondsToDeadline,
        timerExpired: row.state === 'deciding',
        privateAccepted: isAccepted,
      },
    };
  }

  /** So that the model, and a member whose answer was lost, learn why the date is over. */
  async function justAccepted({ id }: User): Promise<MatchRow | undefined> {
    const last = await recentMatchesOf(db.root, clock, kind, id).limit(1).executeTakeFirst();
    return last?.context.isAccepted && last.changed_at > clock.date(-2 * GONE_AFTER_MS)
      ? last
      : undefined;
  }

  router.handle(speedDateRoutes.request, async ({ visitor, body }) => {
    const { user } = visitor;
    const isModel = user.type === 'model';
    await queue.admit(visitor);
    if (!body.streamActive) throw speedDateRefusals.camera_needed({ field: 'streamActive' });
    // Whatever the answer, the other person is not left waiting for someone who has moved on.
    await inTurn(platform, (tx) => leave(parts, tx, kind, user.id));
    await limiter.take(`speed-date:${user.id}`, requestRate);
    if (isModel) await checkHost(user);

    const wish = isModel
      ? { side: user.gender ?? 'f', wants: [MEMBER] }
      : { side: MEMBER, wants: body.genders };
    const place = await inTurn(platform, async (tx) => {
      if (settingsOf(user).speeddate_started !== '1')
        await account.updateSettings(tx, user.id, { speeddate_started: '1' });
      await leave(parts, tx, kind, user.id);
      return queue.join(tx, visitor, wish);
    });
    return standingOf(user, place);
  });

  router.handle(speedDateRoutes.update, async ({ visitor, body }) => {
    const { user } = visitor;
    await queue.admit(visitor);
    if (!body.streamActive) await inTurn(platform, (tx) => leave(parts, tx, kind, user.id));
    const { row, isWaiting } = await queue.look(visitor);
    if (isWaiting && user.type === 'model') await checkHost(user);
    return standingOf(user, {
      row: row ?? (isWaiting ? row : await justAccepted(user)),
      isWaiting,
    });
  });

  router.handle(speedDateRoutes.video, async ({ visitor: { user } }) => {
    const row = await openMatchOf(db.root, kind, user.id);
    if (!row || row.state === 'deciding') throw speedDateRefusals.date_over();
    const videoPlayToken = String(linkOf(row, user.id));
    return { ...OK, broadcastUsername: user.username, c2cServer: platform.url, videoPlayToken };
  });

  router.handle(speedDateRoutes.accept, async (call) => {
    const params = { username: call.body.broadcastUsername };
    await shows.startAgreedPrivate(
      speedDateRoutes.accept,
      { ...call, params },
      async (tx, model) => {
        await takeTurn(tx);
        const row = await openMatchOf(tx, kind, call.visitor.user.id);
        const isTheirs = row?.first_id === model.id;
        if (
          !isTheirs ||
          !row.offer ||
          !(await advance(parts, tx, row, { type: 'private.accepted' }))
        )
          throw speedDateRefusals.date_over();
        return row.offer.terms;
      },
    );
    return OK;
  });

  router.handle(speedDateRoutes.stop, async ({ visitor: { user }, body }) => {
    const currentId = await inTurn(platform, (tx) => leave(parts, tx, kind, user.id));
    if (!body.block) return OK;
    const { toBroadcastUsername: name } = body;
    const otherId = name ? (await findUserByName(db.root, name))?.id : currentId;
    const met = await recentMatchesOf(db.root, clock, kind, user.id).execute();
    if (!otherId || !met.some((row) => otherIn(row, user.id) === otherId))
      throw matchRefusals.match_not_found();
    await db.transaction((tx) => block(tx, user.id, otherId));
    return OK;
  });

  // A date must not go on seeing a model whom others now pay to see. Losing its cameras ends it.
  shows.onStart(async (tx, { modelId }) => {
    const row = await openMatchOf(tx, kind, modelId);
    if (row) cutCameras(parts, tx, row);
  });
}
