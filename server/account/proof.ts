import { accountRefusals } from '#protocol/account/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import type { SecondFactor } from './second-factor.ts';
import type { User } from './tables.ts';
import { matchingHash } from './users.ts';

/** A browser that was left logged in must not be enough to take an account over. */
export interface Proofs {
  checkPassword: (user: User, password: string) => Promise<void>;
  /** The password and, with two-factor login, a code. Call it outside a transaction. */
  proveOwner: (user: User, proof: { password: string; code?: string }) => Promise<void>;
}

export function createProofs({ db, limiter, settings }: Platform, factor: SecondFactor): Proofs {
  const rates = settings(rateSettings);

  async function checkPassword(user: User, password: string): Promise<void> {
    const key = `password:${user.id}`;
    await limiter.take(key, rates.login);
    if (!(await matchingHash(db.root, user, password)))
      throw accountRefusals.wrong_password({ field: 'password' });
    await limiter.giveBack(key);
  }

  return {
    checkPassword,
    async proveOwner(user, { password, code }) {
      await checkPassword(user, password);
      if (user.two_factor_at) await factor.redeem(user, code);
    },
  };
}
