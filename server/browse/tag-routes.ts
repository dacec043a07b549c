import { sql } from 'kysely';
import { choiceOfSegment, GENDERS_HIDDEN_BY } from '#protocol/browse/rules.ts';
import { browseStaffRoutes, STAFF_TAGS_PER_PAGE } from '#protocol/browse/staff-routes.ts';
import { TAG_SORTS, tagRoutes, TAGS_PER_PAGE } from '#protocol/browse/tag-routes.ts';
import { slugOf } from '#protocol/browse/vocabulary.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { MINUTE } from '#server/platform/clock.ts';
import * as facts from './lists/facts.ts';
import { valuesIn } from './lists/filters.ts';
import { noSuchList, oneOf } from './lists/list.ts';
import type { Rooms } from './lists/query.ts';
import type { BrowseParts } from './parts.ts';

const COMBOS = 12;
const ORDERS = {
  popular: 'count desc, slug',
  live: 'live_count desc, count desc, slug',
  name: 'slug',
};

type TagIndex = Pick<ResponseOf<typeof tagRoutes.list>, 'tag_list' | 'combo' | 'tag_count'>;
type StaffTags = Omit<ResponseOf<typeof browseStaffRoutes.tags>, 'status'>;

export function serveTags(
  { platform: { db, jobs }, account, moderation }: BrowseParts,
  rooms: Rooms,
): void {
  const { router } = account;

  jobs.every(MINUTE, 'count the uses of tags', () =>
    sql`
      update approved_tags set models = fresh.models from (
        select slug, (select count(*) from users where tags @> array[slug]) as models
        from approved_tags for no key update skip locked
      ) fresh where fresh.slug = approved_tags.slug and fresh.models <> approved_tags.models`.execute(
      db.root,
    ),
  );

  router.handle(tagRoutes.list, async ({ visitor, params, query }) => {
    const gender = params.gender === 'index' ? 'all' : choiceOfSegment(params.gender);
    if (!gender) throw noSuchList('tags are listed for index, girls, couples, men and trans');
    const sort = oneOf(TAG_SORTS, query.sort || 'popular', 'order');
    const page = Number(query.page ?? 1);
    const hidden = gender === 'all' ? [] : valuesIn(GENDERS_HIDDEN_BY[gender]);
    const where = [facts.hidesGenders(hidden)];
    const { rows } = await sql<TagIndex>`
      with used as materialized (
        select id, is_live, slug
        from (select users.id, is_live, users.tags ${rooms.source(visitor, { where })}) room,
          unnest(tags) slug
        where slug in (select slug from approved_tags)
      ), tag as (
        select slug, count(*), count(*) filter (where is_live) as live_count from used group by slug
        order by ${sql.raw(ORDERS[sort])} limit ${TAGS_PER_PAGE} offset ${(page - 1) * TAGS_PER_PAGE}
      ), pair as (
        select array[one.slug, other.slug] as slugs, count(*)
        from used one join used other on one.id = other.id and one.slug < other.slug
        group by 1 having count(*) > 1 order by 2 desc, 1 limit ${COMBOS}
      )
      select (select coalesce(json_agg(tag), '[]') from tag) as tag_list,
        (select coalesce(json_agg(pair), '[]') from pair) as combo,
        (select count(distinct slug) from used) as tag_count`.execute(db.root);
    return { ...OK, ...(rows[0] as TagIndex), page, sort };
  });

  router.handle(browseStaffRoutes.tags, async ({ query }) => {
    const { rows } = await sql<StaffTags>`
      with tag as (
        select slug, coalesce(used.models, 0) as models, searches is not null as "isApproved"
        from approved_tags full join (
          select slug, count(*) as models from users, unnest(tags) slug group by slug
        ) used using (slug)
        where position(${slugOf(query.q ?? '')} in slug) > 0
      )
      select (select count(*) from tag) as total, coalesce(json_agg(page), '[]') as tags from (
        select * from tag order by "isApproved", models desc, slug limit ${STAFF_TAGS_PER_PAGE}
        offset ${(Number(query.page ?? 1) - 1) * STAFF_TAGS_PER_PAGE}) page`.execute(db.root);
    return { ...OK, ...(rows[0] as StaffTags) };
  });

  router.handle(
    browseStaffRoutes.setTag,
    async ({ visitor, params: { slug }, body: { decision } }) => {
      await db.transaction(async (tx) => {
        if (decision === 'approve') {
          await moderation.screenText(tx, { slug });
          await tx
            .insertInto('approved_tags')
            .values({ slug })
            .onConflict((known) => known.doNothing())
            .execute();
        } else await tx.deleteFrom('approved_tags').where('slug', '=', slug).execute();
        if (decision === 'remove') {
          const models = await tx
            .selectFrom('users')
            .select(['id', 'tags'])
            .where(facts.hasTags([slug]))
            .orderBy('id')
            .forNoKeyUpdate()
            .execute();
          for (const { id, tags } of models)
            await account.updateUser(tx, id, { tags: tags.filter((tag) => tag !== slug) });
        }
        await account.audit(tx, {
          actor: visitor.user,
          action: `tag.${decision}`,
          details: { slug },
        });
      });
      return OK;
    },
  );
}
