import { sql, type Expression, type SqlBool } from 'kysely';
import type { Denial } from '#protocol/access/refusals.ts';
import {
  hasFlag,
  isSiteModerator,
  isSuspended,
  settingsOf,
  type User,
  type Visitor,
} from '#server/account/index.ts';
import { inScopeSql, isInScope, type Scope } from './scope.ts';

/** The parts of a room. `page` is its name, subject and status, with no picture from the camera. */
export type Part = 'page' | 'thumbnail' | 'video' | 'chat' | 'tip';

export interface Facts {
  nowMs: number;
  needsAgeCheck: (visitor: Visitor) => boolean;
  scope: Scope;
}

/** Whether a user, model or not, has an approved ID and agreement and so may be seen on camera. */
export const isClearedForCamera = (user: User, nowMs: number): boolean =>
  user.compliance_status === 'approved' && !isSuspended(user, nowMs);

/** Whether a user may publish video, which also decides whether their room exists. */
export const mayBroadcast = (user: User, nowMs: number): boolean =>
  user.type === 'model' && isClearedForCamera(user, nowMs);

/** A place that is unknown counts as blocked wherever it could be. */
function isRegionBlocked({ place: { country, state } }: Visitor, model: User): boolean {
  if (country === null) return model.blocked_countries.length + model.blocked_states.length > 0;
  return (
    model.blocked_countries.includes(country) ||
    model.blocked_states.some((code) =>
      state === null ? code.startsWith(`${country}-`) : code === `${country}-${state}`,
    )
  );
}

const keepsOut = (model: User, { user }: Visitor): boolean =>
  user?.type === 'model' &&
  settingsOf(model).block_room_models === '1' &&
  !isSiteModerator(user) &&
  !hasFlag(user, 'model_admin');

/** The rules that need only the two accounts. */
export function basicDenial(
  visitor: Visitor,
  model: User,
  part: Part,
  facts: Facts,
): Denial | undefined {
  if (isSuspended(visitor.user, facts.nowMs)) return 'suspended';
  if (!mayBroadcast(model, facts.nowMs)) return 'room_not_found';
  if (visitor.user?.id === model.id) return undefined;
  // Staff must be able to monitor every room, wherever they sit.
  if (isRegionBlocked(visitor, model) && !isSiteModerator(visitor.user)) return 'room_not_found';
  if (!isInScope(facts.scope, model)) return 'room_not_found';
  if (part === 'thumbnail' && !facts.scope.hasPictures) return 'not_on_this_site';
  if (part !== 'page' && facts.needsAgeCheck(visitor)) return 'age_verification_required';
  if (part !== 'page' && part !== 'thumbnail' && keepsOut(model, visitor))
    return 'closed_to_models';
  return undefined;
}

/** {@link basicDenial} for the `page` part, as a condition on the table `users`. */
export function listableSql(
  { user, place: { country, state } }: Visitor,
  { nowMs, scope }: Facts,
): Expression<SqlBool> {
  if (isSuspended(user, nowMs)) return sql`false`;
  const isBlocked =
    country === null
      ? sql`cardinality(users.blocked_countries) + cardinality(users.blocked_states) > 0`
      : sql`${country} = any(users.blocked_countries) or exists (
          select from unnest(users.blocked_states) code where code like ${`${country}-${state ?? '%'}`})`;
  return sql`(
    users.type = 'model' and users.compliance_status = 'approved'
    and (users.suspended_until is null or users.suspended_until <= ${new Date(nowMs)})
    and (users.id = ${user?.id ?? 0} or ${inScopeSql(scope)}
      and (${isSiteModerator(user)} or not (${isBlocked}))))`;
}
