import type { FastifyInstance } from 'fastify';
import { accountRefusals } from '#protocol/account/refusals.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { createAudit, type Audit } from './audit.ts';
import { serveAuth, type Entrance } from './auth-routes.ts';
import { createUserChanges, type UserChanges } from './changes.ts';
import { serveEmail } from './email-routes.ts';
import { createGeoip, type Geoip } from './geoip.ts';
import { createIdentities, type Identities } from './identity.ts';
import { addressInOwnLanguage } from './language.ts';
import { createLeaving, type Leaving } from './leaving.ts';
import { serveLinking } from './linking.ts';
import { createLogins, type Logins } from './logins.ts';
import { createMailedLinks } from './mailed-links.ts';
import { createPending, type Pending } from './pending.ts';
import { serveProfile } from './profile-routes.ts';
import { createProofs, type Proofs } from './proof.ts';
import { createRouter, type Router } from './router.ts';
import { createSecondFactor } from './second-factor.ts';
import { serveSecurity } from './security-routes.ts';
import type { User } from './tables.ts';
import { createVisitors, type Visitors } from './visitor.ts';

export { languageAsked, languageOf } from './language.ts';
export { auditMigrations } from './audit.ts';
export { userChanged } from './changes.ts';
export { fileUrl, profileFileKey } from './file-url.ts';
export type { Place } from './geoip.ts';
export { isCountryCode, isStateCode, nameOfPlace } from './places.ts';
export { areLinked, linkedUsers } from './linking.ts';
export { mailLetter } from './letter.ts';
export { warnOwner } from './warning.ts';
export { forgetSecondFactor } from './second-factor.ts';
export type { Call, Router } from './router.ts';
export { accountSettings } from './settings.ts';
export { accountMigrations, type User } from './tables.ts';
export {
  checkEmail,
  checkUsername,
  findUser,
  findUserByName,
  hasFlag,
  hashPassword,
  hasRole,
  insertUser,
  isAdmin,
  isSiteModerator,
  isSuspended,
  lockUser,
  settingOf,
  settingsOf,
  type NewUser,
} from './users.ts';
export { addressKey, type Member, withAllRoles, type Visitor } from './visitor.ts';

type TextScreen = (db: Reader, texts: Record<string, string>) => Promise<void>;
type SignUpScreen = (db: Reader) => Promise<void>;

export interface Account extends UserChanges, Identities, Pending, Leaving, Proofs, Entrance {
  /** It lives here because every route's access rule needs to know who is calling. */
  router: Router;
  visitors: Visitors;
  geoip: Geoip;
  logins: Logins;
  /** Outside the demo, refuses a user who has no two-factor login. */
  requireSecondFactor: (user: User) => void;
  audit: Audit;
  /** Refuses a public text, such as a name, by its field. It passes all until a screen is set. */
  screenText: TextScreen;
  screenTextWith: (screen: TextScreen) => void;
  /** Refuses while the site takes no new members. Every way of signing up asks it first. */
  screenSignUp: SignUpScreen;
  screenSignUpsWith: (screen: SignUpScreen) => void;
}

export function createAccount({
  platform,
  http,
}: {
  platform: Platform;
  http: FastifyInstance;
}): Account {
  let screen: TextScreen | undefined;
  let signUpScreen: SignUpScreen | undefined;
  const geoip = createGeoip(platform);
  const visitors = createVisitors(platform, geoip);
  const secondFactor = createSecondFactor(platform);
  const parts: Omit<Account, keyof Entrance> = {
    ...createUserChanges(platform),
    ...createIdentities(platform, visitors),
    ...createPending(),
    ...createLeaving(),
    ...createProofs(platform, secondFactor),
    router: createRouter(platform, http, visitors),
    logins: createLogins(platform),
    audit: createAudit(platform),
    screenText: async (db, texts) => screen?.(db, texts),
    screenTextWith: (given) => void (screen = given),
    screenSignUp: async (db) => signUpScreen?.(db),
    screenSignUpsWith: (given) => void (signUpScreen = given),
    visitors,
    geoip,
    requireSecondFactor(user) {
      if (platform.mode !== 'demo' && !user.two_factor_at)
        throw accountRefusals.second_factor_required();
    },
  };
  addressInOwnLanguage(platform);
  const links = createMailedLinks(platform);
  const account = { ...parts, ...serveAuth(platform, parts, links, secondFactor) };
  serveSecurity(platform, account, secondFactor, links);
  serveEmail(platform, account, links);
  serveProfile(platform, account);
  serveLinking(platform, account);
  return account;
}
