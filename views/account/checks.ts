import type { FormValues, Problems } from '#machines/account/form.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { PASSWORD_LENGTH, usernameFault } from '#protocol/account/rules.ts';
import { t } from './texts.ts';

/** Finds a field's mistake without asking the server, which checks again. */
export type Check = (value: string) => Error | string | undefined;

export const checks = {
  username: (value) => {
    const fault = usernameFault(value.trim());
    return fault && accountRefusals[fault]();
  },
  email: (value) =>
    /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(value.trim()) ? undefined : accountRefusals.email_invalid(),
  newPassword: ({ length }) =>
    length < PASSWORD_LENGTH.min || length > PASSWORD_LENGTH.max
      ? accountRefusals.password_length()
      : undefined,
  // The age is left to the server, whose clock the visitor cannot set.
  birthDate: (value) => (value ? undefined : t('missing.birthDate')),
  name: (value) => (value.trim() ? undefined : t('missing.name')),
  password: (value) => (value ? undefined : t('missing.password')),
  // Only the server knows whether one is needed.
  code: () => undefined,
} satisfies Record<string, Check>;

export function findProblems(values: FormValues, fields: Record<string, Check>): Problems {
  return Object.fromEntries(
    Object.entries(fields)
      .map(([field, check]) => [field, check(values[field] ?? '')] as const)
      .filter(([, problem]) => problem),
  );
}
