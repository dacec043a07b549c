import { EVERYWHERE, type AgeRuleFields } from '#protocol/verification/age-rule-routes.ts';
import type { AgeMethod } from '#protocol/verification/age-routes.ts';
import {
  hasFlag,
  isSiteModerator,
  type Place,
  type User,
  type Visitor,
} from '#server/account/index.ts';
import { MINUTE } from '#server/platform/clock.ts';

export type Rule = Pick<AgeRuleFields, 'action' | 'methods' | 'valid_minutes' | 'notice'>;

/** An ID proves an age in every region. A card or an estimate counts only where it is offered. */
const BY_ID: AgeMethod[] = ['yoti_document', 'yoti_digital', 'incode_document', 'manual'];

/** The rule in force at each place that has one: the latest whose date has come. */
export function rulesInForce(rules: AgeRuleFields[], today: string): Map<string, Rule> {
  const begun = rules.filter(({ effective_on }) => effective_on <= today);
  begun.sort((a, b) => a.effective_on.localeCompare(b.effective_on));
  return new Map(begun.map((rule) => [rule.place, rule]));
}

const STRICT: Rule = { action: 'verify', methods: ['manual'], valid_minutes: null, notice: '' };

export function ruleAt(inForce: Map<string, Rule>, { country, state }: Place): Rule {
  const rule =
    inForce.get(`${country}-${state}`) ??
    inForce.get(country ?? '') ??
    inForce.get(EVERYWHERE) ??
    STRICT;
  if (rule.action !== 'open' || state !== null) return rule;
  // Someone whom we cannot place exactly is asked for a check if any place they could be in asks.
  const couldBeStricter = [...inForce].some(
    ([place, { action }]) =>
      action !== 'open' && (country === null || place.startsWith(`${country}-`)),
  );
  return couldBeStricter ? { ...rule, action: 'verify' } : rule;
}

/** On a model, the same flag is about their room instead. */
export const owesCard = (user: User | null): boolean =>
  user?.type === 'member' && hasFlag(user, 'require_credit_card') && !user.card_verified_at;

/** When each method passed. Someone who was vouched for counts as reviewed by staff. */
export function proofsOf({ age_verified_at, age_proofs }: User): User['age_proofs'] {
  if (!age_verified_at) return {};
  return Object.keys(age_proofs).length > 0 ? age_proofs : { manual: age_verified_at.getTime() };
}

export function needsCheck(
  { user }: Visitor,
  rule: Rule,
  facts: { nowMs: number; guestsMayWatch: boolean },
): boolean {
  // Staff must be able to monitor every room, wherever they sit.
  if (user?.age_verified_at && isSiteModerator(user)) return false;
  if (rule.action === 'block' || owesCard(user)) return true;
  if (rule.action === 'open') return false;
  if (!user) return !facts.guestsMayWatch;

  const oldest = facts.nowMs - (rule.valid_minutes ?? Infinity) * MINUTE;
  const counted = [...BY_ID, ...rule.methods];
  const proofs = proofsOf(user);
  return !counted.some((method) => (proofs[method] ?? -Infinity) > oldest);
}
