import { Clapperboard, Ghost, Star, type LucideIcon } from 'lucide-react';
import { SNAPCHAT_DURATIONS, type OrderKind } from '#protocol/orders/rules.ts';
import { t } from './texts.ts';

export const ORDER_ICONS: Record<OrderKind, LucideIcon> = {
  custom_media: Clapperboard,
  snapchat: Ghost,
  rating: Star,
};

/** What an order promises, in words. */
export function describeTerms(kind: OrderKind, terms: string): string {
  if (kind === 'custom_media') return t('terms.minutes', { count: Number(terms) });
  const duration = SNAPCHAT_DURATIONS.find((one) => one === terms);
  return t(duration ? `durations.${duration}` : 'terms.rating');
}
