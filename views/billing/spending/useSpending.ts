import { loadSpending } from '#actors/billing/calls.ts';
import { accountEvents } from '#protocol/account/events.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import type { Spending } from '#protocol/billing/spending-routes.ts';
import { useResource, type Resource } from '../../shell/useResource.ts';
import { useReloadOn } from '../useReloadOn.ts';

/** The member's limits, post-pay and re-up, kept up to date. */
export function useSpending(): Resource<Spending> {
  const spending = useResource(loadSpending);
  useReloadOn(billingEvents.payment, spending.reload);
  useReloadOn(accountEvents.settings, spending.reload);
  return spending;
}
