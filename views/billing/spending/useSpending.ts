import { loadSpending } from '#actors/billing/calls.ts';
import { accountEvents } from '#protocol/account/events.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import type { Spending } from '#protocol/billing/spending-routes.ts';
import { useResource, type Resource } from '../../shell/useResource.ts';
import { useLobbyEvent } from '../../shell/useLive.ts';

/** The member's limits, post-pay and re-up, kept up to date. */
export function useSpending(): Resource<Spending> {
  const spending = useResource(loadSpending);
  useLobbyEvent(billingEvents.payment, spending.reload);
  useLobbyEvent(accountEvents.settings, spending.reload);
  return spending;
}
