import { reportRoutes as routes } from '#protocol/moderation/routes.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';

export const sendReport = commandOf(routes.report);
export const requestTakedown = commandOf(routes.takedown);
export const loadReceipt = loaderOf(routes.receipt);
export const loadDecisions = loaderOf(routes.decisions);
export const appeal = commandOf(routes.appeal);
