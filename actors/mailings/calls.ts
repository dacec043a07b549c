import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { mailingRoutes } from '#protocol/mailings/routes.ts';

export const loadSubscriptions = loaderOf(mailingRoutes.subscriptions);
export const chooseList = commandOf(mailingRoutes.choose);
export const leaveList = loaderOf(mailingRoutes.leave);

export const loadMailings = loaderOf(mailingRoutes.list);
export const testMailing = commandOf(mailingRoutes.test);
export const sendMailing = commandOf(mailingRoutes.send);
export const stopMailing = commandOf(mailingRoutes.stop);
