import type { Loader } from '#actors/shell/resource.ts';
import { billingRoutes, type Movement, type Order } from '#protocol/billing/routes.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';

export interface Statement {
  unsettled: Order[];
  movements: Movement[];
}

/** With the wallet's version among its parameters, every change of balance loads it again. */
export const loadStatement: Loader<Statement, { version: number; before?: number }> = async (
  app,
  { before },
  signal,
) => {
  const [{ orders }, { movements }] = await Promise.all([
    app.api(billingRoutes.pending, { signal }),
    before
      ? app.api(shopRoutes.olderMovements, { params: { before: String(before) }, signal })
      : app.api(billingRoutes.movements, { signal }),
  ]);
  return { unsettled: orders, movements };
};
