import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { accountRefusals } from '#protocol/account/refusals.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { fingerprint } from '#server/platform/signer.ts';
import type { User } from './tables.ts';

const STEP_MS = 30_000;
const RECOVERY_CODES = 10;
/** Without the characters that are mistaken for each other. */
const ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

export interface SecondFactor {
  /** Stores a new secret, which nothing asks for until `users.two_factor_at` is set. */
  enrol: (tx: Tx, user: User) => Promise<{ secret: string; uri: string }>;
  /** Uses up a code of the authenticator, or a recovery code, or throws. Not in a transaction. */
  redeem: (user: User, code: string | undefined) => Promise<void>;
  renewRecoveryCodes: (tx: Tx, userId: number) => Promise<string[]>;
}

const compact = (code: string): string => code.replace(/[\s-]/g, '').toLowerCase();
const hashOf = (userId: number, code: string): string => fingerprint(`${userId}:${compact(code)}`);
const purposeOf = (userId: number): string => `authenticator ${userId}`;

function newRecoveryCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return Array.from({ length: 4 }, group).join('-');
}

/** The caller also clears `users.two_factor_at`. */
export async function forgetSecondFactor(tx: Tx, userId: number): Promise<void> {
  await tx.deleteFrom('authenticators').where('user_id', '=', userId).execute();
  await tx.deleteFrom('recovery_codes').where('user_id', '=', userId).execute();
}

export function createSecondFactor(platform: Platform): SecondFactor {
  const { db, vault, limiter, config } = platform;
  const rates = platform.settings(rateSettings);

  async function redeemDigits(userId: number, token: string): Promise<boolean> {
    const stored = await db.root
      .selectFrom('authenticators')
      .select('secret')
      .where('user_id', '=', userId)
      .executeTakeFirst();
    if (!stored) return false;
    // The real time, as a phone knows nothing of the demo's clock.
    const timestamp = Date.now();
    const secret = vault.decrypt<string>(purposeOf(userId), stored.secret);
    const drift = new TOTP({ secret }).validate({ token, timestamp, window: 1 });
    if (drift === null) return false;
    const step = Math.floor(timestamp / STEP_MS) + drift;
    const used = await db.root
      .updateTable('authenticators')
      .set({ last_step: step })
      .where('user_id', '=', userId)
      .where('last_step', '<', step)
      .returning('user_id')
      .executeTakeFirst();
    if (!used) throw accountRefusals.code_used({ field: 'code' });
    return true;
  }

  async function redeemRecoveryCode(userId: number, code: string): Promise<boolean> {
    const used = await db.root
      .deleteFrom('recovery_codes')
      .where('user_id', '=', userId)
      .where('code_hash', '=', hashOf(userId, code))
      .returning('user_id')
      .executeTakeFirst();
    return used !== undefined;
  }

  return {
    async enrol(tx, user) {
      const totp = new TOTP({
        issuer: config.siteName,
        label: user.username,
        secret: new Secret(),
      });
      const secret = totp.secret.base32;
      const row = { secret: vault.encrypt(purposeOf(user.id), secret), last_step: 0 };
      await tx
        .insertInto('authenticators')
        .values({ user_id: user.id, ...row })
        .onConflict((conflict) => conflict.column('user_id').doUpdateSet(row))
        .execute();
      return { secret, uri: totp.toString() };
    },

    async redeem({ id }, given = '') {
      const code = compact(given);
      if (!code) throw accountRefusals.code_required({ field: 'code' });
      // By account, wherever the guesses come from: only someone with the password gets this far.
      const key = `code:${id}`;
      await limiter.take(key, rates.login);
      const redeem = /^\d{6}$/.test(code) ? redeemDigits : redeemRecoveryCode;
      if (!(await redeem(id, code))) throw accountRefusals.wrong_code({ field: 'code' });
      await limiter.giveBack(key);
    },

    async renewRecoveryCodes(tx, user_id) {
      const codes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
      await tx.deleteFrom('recovery_codes').where('user_id', '=', user_id).execute();
      await tx
        .insertInto('recovery_codes')
        .values(codes.map((code) => ({ user_id, code_hash: hashOf(user_id, code) })))
        .execute();
      return codes;
    },
  };
}
