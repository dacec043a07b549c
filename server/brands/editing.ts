import { sql } from 'kysely';
import { brandRefusals } from '#protocol/brands/refusals.ts';
import { brandRoutes, type BrandDraft } from '#protocol/brands/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUserByName } from '#server/account/index.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import { checkCss } from './custom-css.ts';
import { readBrands, type Directory } from './directory.ts';
import type { BrandParts } from './parts.ts';

function explain(error: unknown): never {
  const constraint = violatedConstraint(error);
  if (constraint === 'brands_domain') throw brandRefusals.brand_domain_taken({ field: 'domain' });
  if (constraint === 'brands_logo' || constraint === 'brands_favicon')
    throw brandRefusals.site_picture_gone({ field: constraint.replace('brands_', '') });
  throw error;
}

export async function writeBrand(
  tx: Tx,
  { id, revision = 0, ...draft }: BrandDraft & { id?: number; revision?: number },
): Promise<number> {
  const { domain, logo, favicon, owner, ...settings } = draft;
  checkCss(draft.custom_css);
  if (draft.variant === 'niche' && draft.genders.length + draft.tags.length === 0)
    throw brandRefusals.brand_niche_empty({ field: 'tags' });
  const owner_id = owner ? (await findUserByName(tx, owner))?.id : null;
  if (owner_id === undefined) throw brandRefusals.brand_owner_unknown({ field: 'owner' });

  const fields = { domain, logo, favicon, owner_id, settings: JSON.stringify(settings) };
  const write =
    id === undefined
      ? tx.insertInto('brands').values(fields).returning('id').executeTakeFirst()
      : tx
          .updateTable('brands')
          .set({ ...fields, revision: sql`revision + 1` })
          .where((eb) => eb.and({ id, revision }))
          .returning('id')
          .executeTakeFirst();
  const row = await write.catch(explain);
  if (!row) throw brandRefusals.brand_changed();
  return row.id;
}

export function serveEditing({ platform, account, shell }: BrandParts, directory: Directory): void {
  const { router, audit } = account;

  function checkVariant({ variant }: BrandDraft): void {
    const { hasAi, isRatingsEnabled } = shell.configAt(undefined);
    const off = (setting: string) => brandRefusals.brand_variant_off({ field: 'variant', setting });
    if (variant === 'ai' && !hasAi) throw off('FOOTLIGHT_AI_URL');
    if (variant === 'ratings' && !isRatingsEnabled) throw off('FOOTLIGHT_RATINGS_SECTION');
  }

  router.handle(brandRoutes.list, async () => ({
    ...OK,
    brands: (await readBrands(platform.db.root)).map((brand) => ({
      ...brand,
      url: platform.originFor(brand.domain),
    })),
    mainDomain: new URL(platform.url).hostname,
  }));

  router.handle(brandRoutes.save, ({ visitor, body }) =>
    directory.change(async (tx) => {
      checkVariant(body);
      const id = await writeBrand(tx, body);
      const details = { id, domain: body.domain, owner: body.owner };
      await audit(tx, { actor: visitor.user, action: 'brand.save', details });
      return { ...OK, id };
    }),
  );

  router.handle(brandRoutes.remove, ({ visitor, params }) =>
    directory.change(async (tx) => {
      const details = await tx
        .deleteFrom('brands')
        .where('id', '=', params.id)
        .returning(['id', 'domain'])
        .executeTakeFirst();
      if (!details) throw shellRefusals.not_found();
      await audit(tx, { actor: visitor.user, action: 'brand.delete', details });
      return OK;
    }),
  );
}
