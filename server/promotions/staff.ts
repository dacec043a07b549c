import { promotionRoutes } from '#protocol/promotions/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Parts } from './parts.ts';
import { prizesOf } from './wheels.ts';

export function serveStaff({ platform: { db }, account }: Parts): void {
  account.router.handle(promotionRoutes.overview, async () => {
    const codes = await db.root
      .selectFrom('promo_codes')
      .selectAll()
      .orderBy('is_active', 'desc')
      .orderBy('code')
      .execute();
    return {
      ...OK,
      codes: codes.map((row) => ({ ...row, expires_at: row.expires_at?.toISOString() ?? null })),
      prizes: { promo: await prizesOf(db.root, 'promo'), vault: await prizesOf(db.root, 'vault') },
    };
  });

  account.router.handle(promotionRoutes.saveCode, ({ body: { isNew, ...code }, visitor }) =>
    db.transaction(async (tx) => {
      if (code.tokens + code.spins === 0) {
        throw shellRefusals.invalid_request({
          field: 'tokens',
          reason: 'A code must give tokens or spins.',
        });
      }
      const row = {
        ...code,
        expires_at: code.expires_at === null ? null : new Date(code.expires_at),
      };
      const saved = await tx
        .insertInto('promo_codes')
        .values(row)
        .onConflict((conflict) =>
          isNew ? conflict.doNothing() : conflict.column('code').doUpdateSet(row),
        )
        .returning('code')
        .executeTakeFirst();
      if (!saved)
        throw shellRefusals.invalid_request({ field: 'code', reason: 'This code exists already.' });
      await account.audit(tx, { actor: visitor.user, action: 'promo_code.save', details: code });
      return OK;
    }),
  );

  account.router.handle(promotionRoutes.savePrizes, ({ params, body, visitor }) =>
    db.transaction(async (tx) => {
      await tx
        .updateTable('wheels')
        .set({ prizes: JSON.stringify(body.prizes) })
        .where('name', '=', params.wheel)
        .execute();
      await account.audit(tx, {
        actor: visitor.user,
        action: 'wheel.save',
        details: { ...params, ...body },
      });
      return OK;
    }),
  );
}
