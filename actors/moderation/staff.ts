import { safetyRoutes, staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';

export const loadWall = loaderOf(safetyRoutes.wall);
export const cutOff = commandOf(safetyRoutes.cut);
export const loadQueue = loaderOf(safetyRoutes.queue);
export const loadCase = loaderOf(safetyRoutes.case);
export const actInCase = commandOf(safetyRoutes.act);
export const loadMonth = loaderOf(safetyRoutes.month);
export const loadSiteTerms = loaderOf(safetyRoutes.terms);
export const setSiteTerm = commandOf(safetyRoutes.setTerm);

export const loadUsers = loaderOf(staffRoutes.users);
export const loadUser = loaderOf(staffRoutes.user);
export const grant = commandOf(staffRoutes.grant);
export const openCase = commandOf(staffRoutes.openCase);
export const liftSuspension = commandOf(staffRoutes.liftSuspension);
export const loadAuditLog = loaderOf(staffRoutes.audit);
