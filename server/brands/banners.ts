import { bannerRoutes, bannerStatus, type StoredBanner } from '#protocol/brands/banners.ts';
import { brandRefusals } from '#protocol/brands/refusals.ts';
import { pictureUrl } from '#protocol/brands/routes.ts';
import { shownBannerRoutes } from '#protocol/brands/shown-banners.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUserByName } from '#server/account/index.ts';
import { violatedConstraint } from '#server/platform/db/database.ts';
import { readBanners, type Brand, type Directory } from './directory.ts';
import type { BrandParts } from './parts.ts';

/** The banners that a site is running on this day. */
export function running(directory: Directory, brand: Brand | undefined, now: Date): StoredBanner[] {
  if (brand?.hide_banner || brand?.is_non_nude) return [];
  return directory
    .banners()
    .filter(({ brand_id }) => brand_id === null || brand_id === brand?.id)
    .filter((banner) => bannerStatus(banner, now) === 'running');
}

function explain(error: unknown): never {
  const constraint = violatedConstraint(error);
  if (constraint === 'banners_brand') throw brandRefusals.banner_brand_gone({ field: 'brand_id' });
  if (constraint === 'banners_picture') throw brandRefusals.site_picture_gone({ field: 'picture' });
  throw error;
}

export function serveBanners(
  { platform, account, access }: BrandParts,
  directory: Directory,
): void {
  const { db, clock } = platform;
  const { router, audit } = account;

  router.handle(shownBannerRoutes.list, async ({ visitor, query: { place, room } }) => {
    const { user, domain } = visitor;
    const model = room ? await findUserByName(db.root, room) : undefined;
    // A room that is hidden from this visitor must answer as one that does not exist.
    const isMansRoom =
      model?.gender === 'm' && !(await access.denial(db.root, visitor, model, 'page'));
    if (user?.membership || user?.type === 'model' || isMansRoom) return { ...OK, data: [] };
    const data = running(directory, directory.brandAt(domain), clock.date())
      .filter(({ places }) => !place || places.includes(place))
      .map((banner) => ({ ...banner, image_url: pictureUrl(banner.picture) }));
    return { ...OK, data };
  });

  router.handle(bannerRoutes.list, async () => ({ ...OK, banners: await readBanners(db.root) }));

  router.handle(bannerRoutes.save, ({ visitor, body: { id, ...draft } }) =>
    directory.change(async (tx) => {
      if (draft.last_day && draft.last_day < draft.first_day)
        throw brandRefusals.banner_days_reversed({ field: 'last_day' });
      const write =
        id === undefined
          ? tx.insertInto('banners').values(draft).returning('id').executeTakeFirst()
          : tx
              .updateTable('banners')
              .set(draft)
              .where('id', '=', id)
              .returning('id')
              .executeTakeFirst();
      const row = await write.catch(explain);
      if (!row) throw shellRefusals.not_found();
      const details = { ...row, title: draft.title, link: draft.link };
      await audit(tx, { actor: visitor.user, action: 'banner.save', details });
      return { ...OK, ...row };
    }),
  );

  router.handle(bannerRoutes.remove, ({ visitor, params }) =>
    directory.change(async (tx) => {
      const details = await tx
        .deleteFrom('banners')
        .where('id', '=', params.id)
        .returning(['id', 'title'])
        .executeTakeFirst();
      if (!details) throw shellRefusals.not_found();
      await audit(tx, { actor: visitor.user, action: 'banner.delete', details });
      return OK;
    }),
  );
}
