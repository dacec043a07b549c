import type { Loader } from '#actors/shell/resource.ts';
import { billingRoutes, type Movement, type Order } from '#protocol/billing/routes.ts';

export interface Statement {
  unsettled: Order[];
  movements: Movement[];
}

/** Its parameter is the wallet's version, so that every change of balance loads it again. */
export const loadStatement: Loader<Statement, number> = async (app, _version, signal) => {
  const [{ orders }, { movements }] = await Promise.all([
    app.api(billingRoutes.pending, { signal }),
    app.api(billingRoutes.movements, { signal }),
  ]);
  return { unsettled: orders, movements };
};
