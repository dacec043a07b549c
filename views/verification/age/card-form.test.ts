import { expect, it } from 'vitest';
import { findProblems } from '../../account/checks.ts';
import { cardChecks, siteValues, widgetValues } from './card-form.ts';

it('names each empty field', () => {
  expect(findProblems({}, cardChecks('US', true))).toEqual({
    card_number: 'Credit card number is required',
    first_name: 'First name is required',
    last_name: 'Last name is required',
    expiration_month: 'Expiration date is required',
    expiration_year: 'Expiration date is required',
    cvc: 'CVC is required',
    email: 'Email is required',
    address: 'Address is required',
    city: 'City is required',
    state: 'State is required',
    country: 'Country is required',
    zip: 'Postal code is required',
    birth_date: 'Date of birth is required',
  });
  const inCanada = findProblems({}, cardChecks('CA', false));
  expect([inCanada.province, inCanada.state, inCanada.email]).toEqual([
    'Province is required',
    undefined,
    undefined,
  ]);
});

it('gives the whole card to the biller alone', () => {
  const typed = {
    card_number: '4111-2222 3333 4444',
    cvc: '987',
    expiration_month: '3',
    expiration_year: '31',
    city: 'Oslo',
  };
  expect(widgetValues(typed)).toMatchObject({
    cardNumber: '4111222233334444',
    cvv2: '987',
    expYear: '2031',
  });
  expect(siteValues(typed)).toEqual({
    city: 'Oslo',
    exp_month: '03',
    exp_year: '2031',
    first6: '411122',
    last4: '4444',
  });
});
