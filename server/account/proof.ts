import { accountRefusals } from '#protocol/account/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { SecondFactor } from './second-factor.ts';
import type { User } from './tables.ts';
import { findUserByName, findUsersByEmail, matchingHash } from './users.ts';
import { addressKey, type Visitor } from './visitor.ts';

/** An address may fail this many times as often over all usernames as for any one. */
const ADDRESS_FAILURE_FACTOR = 5;

interface Proof {
  password: string;
  code?: string;
}

/** A browser that was left logged in must not be enough to take an account over. */
export interface Proofs {
  checkPassword: (user: User, password: string) => Promise<void>;
  /** The password and, with two-factor login, a code. Call it outside a transaction. */
  proveOwner: (user: User, proof: Proof) => Promise<void>;
  /** The same for an account that is named by its username or address. It gives the hash too. */
  proveLogin: (
    visitor: Visitor,
    proof: Proof & { username: string },
  ) => Promise<{ user: User; hash: string }>;
  /** Passes those who have no two-factor login. */
  proveSecondFactor: (user: User, code: string | undefined) => Promise<void>;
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

  const proveSecondFactor: Proofs['proveSecondFactor'] = async (user, code) => {
    if (user.two_factor_at) await factor.redeem(user, code);
  };

  return {
    checkPassword,
    proveSecondFactor,
    async proveLogin(visitor, { username, password, code }) {
      // Counted first and given back on success, so that parallel guesses cannot outrun the limit.
      // Never by username alone, or anyone could lock a model out.
      const byAddress = `login:${addressKey(visitor.ip)}`;
      const byName = `${byAddress}:${fingerprint(username.trim().toLowerCase())}`;
      await limiter.take(byName, rates.login);
      await limiter.take(byAddress, {
        ...rates.login,
        count: rates.login.count * ADDRESS_FAILURE_FACTOR,
      });

      const users = username.includes('@')
        ? await findUsersByEmail(db.root, username)
        : [await findUserByName(db.root, username)];
      const hashes = await Promise.all(users.map((one) => matchingHash(db.root, one, password)));
      const place = hashes.findIndex(Boolean);
      const [user, hash] = [users[place], hashes[place]];
      if (!hash || !user) throw accountRefusals.wrong_credentials();
      await Promise.all([limiter.giveBack(byName), limiter.giveBack(byAddress)]);
      await proveSecondFactor(user, code);
      return { user, hash };
    },
    async proveOwner(user, { password, code }) {
      await checkPassword(user, password);
      await proveSecondFactor(user, code);
    },
  };
}
