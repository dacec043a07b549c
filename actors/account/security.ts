import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { securityRoutes } from '#protocol/account/security-routes.ts';

export const loadSecurity = loaderOf(securityRoutes.overview);
export const startTwoFactor = commandOf(securityRoutes.startTwoFactor);
export const confirmTwoFactor = commandOf(securityRoutes.confirmTwoFactor, {
  changesIdentity: true,
});
export const stopTwoFactor = commandOf(securityRoutes.stopTwoFactor, { changesIdentity: true });
export const renewRecoveryCodes = commandOf(securityRoutes.renewRecoveryCodes);
export const changePassword = commandOf(securityRoutes.changePassword);
export const logOutDevices = commandOf(securityRoutes.logOutDevices);
export const changeEmail = commandOf(securityRoutes.changeEmail);
