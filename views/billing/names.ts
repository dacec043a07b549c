import { DECLINE_CODES } from '#protocol/billing/declines.ts';
import type { Card, Product } from '#protocol/billing/routes.ts';
import { t } from './texts.ts';

const BRANDS: Record<string, string> = { AMEX: 'American Express', JCB: 'JCB' };

export const nameOfCard = ({ brand, last4 }: Card): string =>
  t('cards.name', {
    brand: BRANDS[brand] ?? (brand.charAt(0) + brand.slice(1).toLowerCase() || t('cards.any')),
    last4,
  });

export const nameOfGoods = ({
  membership,
  tokens,
}: Pick<Product, 'membership' | 'tokens'>): string =>
  membership
    ? t('membership.name', { name: t(`membership.${membership}`) })
    : t('tokens', { count: tokens });

export const describeDecline = (code: string): string =>
  t(`declines.${DECLINE_CODES.find((known) => known === code) ?? 'other'}`);
