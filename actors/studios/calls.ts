import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { contractRoutes, studioAdminRoutes, studioRoutes } from '#protocol/studios/routes.ts';

const changesIdentity = true;

export const loadDesk = loaderOf(studioRoutes.desk);
export const loadReport = loaderOf(studioRoutes.report);
export const openStudio = commandOf(studioRoutes.open, { changesIdentity });
export const addSubstudio = commandOf(studioRoutes.addSubstudio);
export const closeSubstudio = commandOf(studioRoutes.closeSubstudio);
export const setManager = commandOf(studioRoutes.setManager, { changesIdentity });
export const inviteModel = commandOf(studioRoutes.invite);
export const offerTerms = commandOf(studioRoutes.offer);
export const moveModel = commandOf(studioRoutes.move);
export const releaseModel = commandOf(studioRoutes.release);

export const loadContracts = loaderOf(contractRoutes.list);
export const answerStudio = commandOf(contractRoutes.answer, { changesIdentity });

export const loadStudios = loaderOf(studioAdminRoutes.list);
export const setPartner = commandOf(studioAdminRoutes.setPartner);
