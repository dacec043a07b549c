import { useState, type ReactNode } from 'react';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { CodeField } from './fields.tsx';
import type { FormControl } from './useForm.ts';

/** Appears once the server has asked for a code, and then stays. */
export function SecondFactorField({ form }: { form: FormControl }): ReactNode {
  const { code: problem } = form.problems;
  const [isAsked, setAsked] = useState(false);
  if (problem && !isAsked) setAsked(true);
  if (!isAsked) return null;
  // Being asked is no mistake, and the hint says the same.
  const error = accountRefusals.code_required.is(problem) ? undefined : form.field('code').error;
  return <CodeField autoFocus error={error} />;
}
