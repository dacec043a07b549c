import type { Command } from '#actors/shell/action.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import { notificationEvents } from '#protocol/notifications/events.ts';
import { ageRuleRoutes } from '#protocol/verification/age-rule-routes.ts';
import { applicationRoutes, type Standing } from '#protocol/verification/application-routes.ts';
import { legalRoutes } from '#protocol/verification/legal-routes.ts';
import { partnerRoutes } from '#protocol/verification/partner-routes.ts';
import { reviewRoutes } from '#protocol/verification/review-routes.ts';

const changesIdentity = { changesIdentity: true };

export const loadAgeOffer = loaderOf(shopRoutes.ageOffer);
export const forgetAge = commandOf(demoRoutes.forgetAge, changesIdentity);
export const loadCustodian = loaderOf(legalRoutes.custodian);

export const loadStanding: Loader<Standing> = async (app, _params, signal) => {
  const standing = await app.api(applicationRoutes.standing, { signal });
  if (standing.compliance_status !== app.identity().user.compliance_status)
    app.auth.send({ type: 'auth.reload' });
  return standing;
};

/** Decisions, invitations and consents all come with a notification. */
export const onNews = (app: App, listener: () => void): Unsubscribe =>
  app.onLobbyEvent(notificationEvents.count, listener);

export const saveDetails = commandOf(applicationRoutes.saveDetails);
export const savePictures = commandOf(applicationRoutes.savePictures);
export const drawAgreement = commandOf(applicationRoutes.agreement);
export const submitApplication = commandOf(applicationRoutes.submit);
export const recallApplication = commandOf(applicationRoutes.recall);
export const withdrawFromCamera = commandOf(applicationRoutes.withdraw, changesIdentity);

export const scanAtProvider: Command = async (app) => {
  const { url } = await app.api(applicationRoutes.scan, { body: { next: location.pathname } });
  location.assign(url);
};

export const loadPartnerships = loaderOf(partnerRoutes.list);
export const invitePartner = commandOf(partnerRoutes.invite);
export const removePartner = commandOf(partnerRoutes.remove);
export const drawConsent = commandOf(partnerRoutes.consent);
export const withdrawConsent = commandOf(partnerRoutes.withdraw);

export const loadReviewQueue = loaderOf(reviewRoutes.queue);
export const loadRecord = loaderOf(reviewRoutes.record);
export const searchRecords = loaderOf(reviewRoutes.search);
export const decideApplication = commandOf(reviewRoutes.decideApplication);
export const decideAge = commandOf(reviewRoutes.decideAge);

export const loadAgeRules = loaderOf(ageRuleRoutes.list);
export const saveAgeRule = commandOf(ageRuleRoutes.save);
export const removeAgeRule = commandOf(ageRuleRoutes.remove);
