import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { affiliateRoutes, affiliateStaffRoutes } from '#protocol/affiliates/routes.ts';

export const loadProgramme = loaderOf(affiliateRoutes.programme);
export const applyAsAffiliate = commandOf(affiliateRoutes.apply);
export const loadStatistics = loaderOf(affiliateRoutes.statistics);
export const loadReferrals = loaderOf(affiliateRoutes.referrals);

export const loadAffiliates = loaderOf(affiliateStaffRoutes.list);
export const decideAffiliate = commandOf(affiliateStaffRoutes.decide);
export const setAffiliatePercent = commandOf(affiliateStaffRoutes.setPercent);
