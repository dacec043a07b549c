import { spendRefusals } from '#protocol/billing/refusals.ts';
import { fanclubRefusals } from '#protocol/fanclubs/refusals.ts';
import {
  fanclubRoutes,
  FANS_PER_PAGE,
  type ClubPage,
  type ClubSettings,
} from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, reaches, upgradePrice, type FanLevel } from '#protocol/fanclubs/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { fileUrl, findUserByName } from '#server/account/index.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import { countFans, readClub } from './clubs.ts';
import {
  advance,
  contextOf,
  describeMembership,
  describePerson,
  lockMembership,
  type MembershipRow,
} from './memberships.ts';
import type { FanclubParts } from './parts.ts';

function quote(
  club: ClubSettings,
  row: MembershipRow | undefined,
  nowMs: number,
): ClubPage['dueNow'] {
  const higher = FAN_LEVELS.filter((level) => club.enabled && !reaches(row?.level, level));
  const priceOf = (level: FanLevel): number =>
    row?.level ? upgradePrice(contextOf(row), club.prices[level], nowMs) : club.prices[level];
  return Object.fromEntries(higher.map((level) => [level, priceOf(level)]));
}

/** Seeing a club, joining it and leaving it. */
export function serveMembers(parts: FanclubParts): void {
  const { platform, account, access } = parts;
  const { db, clock } = platform;
  const { router } = account;
  const running = () => db.root.selectFrom('fan_memberships').where('level', 'is not', null);

  router.handle(fanclubRoutes.page, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const club = await readClub(db.root, model.id);
    const row = await running()
      .selectAll()
      .where('model_id', '=', model.id)
      .where('member_id', '=', visitor.user?.id ?? 0)
      .executeTakeFirst();
    return {
      ...{ ...OK, club },
      model: { ...describePerson(model), pictureUrl: fileUrl(model.offline_picture_file) },
      fanCount: await countFans(db.root, model.id),
      membership: row ? describeMembership(row, model) : null,
      dueNow: quote(club, row, clock.now()),
    };
  });

  router.handle(fanclubRoutes.fans, async ({ visitor, params, query }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const isOwn = visitor.user?.id === model.id;
    if (!isOwn && !(await readClub(db.root, model.id)).showsFans)
      return { ...OK, fans: [], total: 0 };
    const shown = running()
      .where('model_id', '=', model.id)
      .$if(!isOwn, (some) => some.where('is_listed', '=', true));
    const rows = await shown
      .innerJoin('users', 'users.id', 'member_id')
      .select(['username', 'display_name', 'avatar_file', 'level', 'joined_at'])
      .$narrowType<{ level: FanLevel }>()
      .orderBy('joined_at')
      .orderBy('member_id')
      .limit(FANS_PER_PAGE)
      .offset((query.page - 1) * FANS_PER_PAGE)
      .execute();
    const { total } = await shown
      .select(({ fn }) => fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow();
    const fans = rows.map((row) => ({
      ...describePerson(row),
      level: row.level,
      since: row.joined_at.toISOString(),
    }));
    return { ...OK, fans, total };
  });

  router.handle(fanclubRoutes.mine, async ({ visitor: { user } }) => {
    const rows = await running()
      .innerJoin('users', 'users.id', 'model_id')
      .selectAll('fan_memberships')
      .select(['username', 'display_name', 'avatar_file'])
      .where('member_id', '=', user.id)
      .orderBy('due_at')
      .execute();
    return { ...OK, memberships: rows.map((row) => describeMembership(row, row)) };
  });

  router.handle(fanclubRoutes.join, async ({ visitor, params, body, idempotencyKey }) => {
    const { id: userId } = visitor.user;
    const { level } = body;
    const model = await access.requireRoom(db.root, visitor, params.username, 'tip');
    if (model.id === userId) throw fanclubRefusals.fanclub_own();
    const now = clock.date();
    const attempt = { route: fanclubRoutes.join, now, userId, idempotencyKey };

    return db.transaction((tx) =>
      answerOnce(tx, { ...attempt, parameters: { ...body, model: model.id } }, async () => {
        const row = await lockMembership(tx, userId, model.id, now);
        const club = await readClub(tx, model.id);
        if (!club.enabled) throw fanclubRefusals.fanclub_closed();
        const due = quote(club, row, now.getTime())[level];
        if (due === undefined) throw fanclubRefusals.fanclub_already_member();
        const price = club.prices[level];
        // An upgrade gets cheaper by the hour, so less than was shown is no surprise.
        if (due > (body.expected_price ?? due) || price > (body.expected_monthly_price ?? price))
          throw spendRefusals.price_changed();

        await tx
          .insertInto('fan_consents')
          .values({
            member_id: userId,
            model_id: model.id,
            level,
            monthly_tokens: price,
            ip: visitor.ip,
            created_at: now,
          })
          .execute();
        await tx
          .updateTable('fan_memberships')
          .set({ is_listed: body.isListed ?? row.is_listed })
          .where('member_id', '=', userId)
          .where('model_id', '=', model.id)
          .execute();
        const joined = await advance(
          parts,
          tx,
          { row, model },
          { type: 'fan.joined', level, price, now: now.getTime() },
        );
        return {
          ...OK,
          membership: describeMembership(joined.row, model),
          charged: joined.charged,
        };
      }),
    );
  });

  // It asks for no access, as a fan who is banned or blocked must still be able to cancel.
  router.handle(fanclubRoutes.change, async ({ visitor: { user }, params, body }) => {
    const model = await findUserByName(db.root, params.username);
    if (!model) throw fanclubRefusals.fanclub_not_member();
    return db.transaction(async (tx) => {
      let row = await tx
        .updateTable('fan_memberships')
        .set((old) => ({ is_listed: body.isListed ?? old.ref('is_listed') }))
        .where('member_id', '=', user.id)
        .where('model_id', '=', model.id)
        .where('level', 'is not', null)
        .returningAll()
        .executeTakeFirst();
      if (!row) throw fanclubRefusals.fanclub_not_member();
      if (body.isRenewing !== undefined) {
        const type = body.isRenewing ? 'fan.resumed' : 'fan.cancelled';
        ({ row } = await advance(parts, tx, { row, model }, { type, now: clock.now() }));
      }
      return { ...OK, membership: describeMembership(row, model) };
    });
  });
}
