import * as z from 'zod/mini';

z.config(z.locales.en());

export type Mode = 'demo' | 'production';
export type Environment = Record<string, string | undefined>;

/** One environment variable. */
export interface Setting<Value = unknown> {
  env: string;
  about: string;
  schema: z.ZodMiniType<Value>;
  /** As an operator would write it. Without one, the schema must accept `undefined`. */
  default?: string;
  demoDefault?: string;
}

export type SettingGroup = Record<string, Setting>;
export type ValuesOf<Group extends SettingGroup> = {
  [Name in keyof Group]: z.output<Group[Name]['schema']>;
};

/** A problem that the operator can mend. The command prints its message without a stack. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}

export function defineSettings<Group extends SettingGroup>(group: Group): Group {
  return group;
}

function parse(
  setting: Setting,
  env: Environment,
  mode: Mode,
): { value?: unknown; fault?: string } {
  const fallback = (mode === 'demo' ? setting.demoDefault : undefined) ?? setting.default;
  const text = env[setting.env]?.trim() || fallback;
  const result = setting.schema.safeParse(text);
  if (result.success) return { value: result.data };
  // The value is left out of the message, as it may be a secret.
  const cause = text === undefined ? 'is not set' : `is wrong (${result.error.issues[0]?.message})`;
  return { fault: `${setting.env} ${cause}. ${setting.about}` };
}

export function settingFaults(groups: SettingGroup[], env: Environment, mode: Mode): string[] {
  return groups.flatMap((group) =>
    Object.values(group).flatMap((setting) => parse(setting, env, mode).fault ?? []),
  );
}

export function refuseFaults(faults: string[]): void {
  if (faults.length === 0) return;
  throw new OperatorError(['These settings need attention:', ...faults].join('\n  - '));
}

export function readSettings<Group extends SettingGroup>(
  group: Group,
  env: Environment,
  mode: Mode,
): ValuesOf<Group> {
  refuseFaults(settingFaults([group], env, mode));
  const entries = Object.entries(group).map(([name, one]) => [name, parse(one, env, mode).value]);
  return Object.fromEntries(entries) as ValuesOf<Group>;
}

/** Schemas for the kinds of value that settings hold. */
export const kinds = {
  text: z.string(),
  optionalText: z.optional(z.string()),
  flag: z.stringbool(),
  url: z.url({ protocol: /^https?$/, error: 'expected an http or https address' }),
  integer: (min: number, max = Number.MAX_SAFE_INTEGER) => {
    const error = `expected a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ''}`;
    return z.pipe(
      z.coerce.number({ error }),
      z.int({ error }).check(z.gte(min, error), z.lte(max, error)),
    );
  },
  list: z.pipe(
    z.optional(z.string()),
    z.transform((text = '') => text.split(/[\s,]+/).filter(Boolean)),
  ),
};
