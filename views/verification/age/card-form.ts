import type { Check } from '../../account/checks.ts';
import { t } from '../texts.ts';

type Values = Record<string, string>;
type Field =
  | 'card_number'
  | 'first_name'
  | 'last_name'
  | 'expiration'
  | 'cvc'
  | 'email'
  | 'address'
  | 'city'
  | 'state'
  | 'province'
  | 'country'
  | 'zip'
  | 'birth_date';

const required =
  (field: Field): Check =>
  (value) =>
    value.trim() ? undefined : t(`card.missing.${field}`);

const shaped =
  (field: Field, pattern: RegExp, wrong: 'card_number' | 'month' | 'year' | 'cvc'): Check =>
  (value) =>
    required(field)(value) ?? (pattern.test(value.trim()) ? undefined : t(`card.wrong.${wrong}`));

export const digitsOf = (text = ''): string => text.replace(/\D/g, '');
export const regionField = (country: string): 'state' | 'province' =>
  country === 'CA' ? 'province' : 'state';

export function cardChecks(country: string, needsEmail: boolean): Record<string, Check> {
  const plain: Field[] = [
    'first_name',
    'last_name',
    'address',
    'city',
    'country',
    'zip',
    regionField(country),
    'birth_date',
  ];
  return {
    ...Object.fromEntries(plain.map((field) => [field, required(field)])),
    ...(needsEmail && { email: required('email') }),
    card_number: (value) => shaped('card_number', /^\d{12,19}$/, 'card_number')(digitsOf(value)),
    expiration_month: shaped('expiration', /^(0?[1-9]|1[0-2])$/, 'month'),
    expiration_year: shaped('expiration', /^\d\d$/, 'year'),
    cvc: shaped('cvc', /^\d{3,5}$/, 'cvc'),
  };
}

/** What the biller's widget reads, by the names that it gives its inputs. */
export function widgetValues(values: Values): Values {
  const { first_name = '', last_name = '', country = '', zip = '', email = '' } = values;
  return {
    cardNumber: digitsOf(values.card_number),
    expMonth: digitsOf(values.expiration_month).padStart(2, '0'),
    expYear: `20${digitsOf(values.expiration_year)}`,
    cvv2: digitsOf(values.cvc),
    nameOnCard: `${first_name} ${last_name}`,
    ...{ firstName: first_name, lastName: last_name, country, postalCode: zip, email },
  };
}

/** What our own server may see: no card number, and no security code. */
export function siteValues(values: Values): Values {
  const { card_number, cvc, expiration_month, expiration_year, ...person } = values;
  const { cardNumber = '', expMonth = '', expYear = '' } = widgetValues(values);
  return {
    ...person,
    exp_month: expMonth,
    exp_year: expYear,
    first6: cardNumber.slice(0, 6),
    last4: cardNumber.slice(-4),
  };
}
