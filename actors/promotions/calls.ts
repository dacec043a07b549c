import type { Loader } from '#actors/shell/resource.ts';
import { reading, writing } from '#actors/billing/calls.ts';
import { promotionRoutes, type Wheel, type WheelName } from '#protocol/promotions/routes.ts';

export const loadSpins = reading(promotionRoutes.spins);
export const loadPromotions = reading(promotionRoutes.overview);

export const loadWheel: Loader<Wheel, WheelName> = (app, wheel, signal) =>
  app.api(promotionRoutes.wheel, { params: { wheel }, signal });

export const redeem = writing(promotionRoutes.redeem);
export const spin = writing(promotionRoutes.spin);
export const saveCode = writing(promotionRoutes.saveCode);
export const savePrizes = writing(promotionRoutes.savePrizes);
