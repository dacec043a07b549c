import { iso31661 } from 'iso-3166/1.js';
import { iso31662 } from 'iso-3166/2.js';
import type { NamedPlace } from '#protocol/account/place-routes.ts';

const english = new Intl.DisplayNames('en', { type: 'region' });
const byName = (a: NamedPlace, b: NamedPlace): number => a.name.localeCompare(b.name, 'en');

/** Kosovo has no ISO code, but location databases report it as XK. */
export const COUNTRIES: NamedPlace[] = [...iso31661.map(({ alpha2 }) => alpha2), 'XK']
  .map((code) => ({ code, name: english.of(code) ?? code }))
  .sort(byName);

/** An address in one of these is located in a country of its own. */
const US_TERRITORIES = ['US-AS', 'US-GU', 'US-MP', 'US-PR', 'US-UM', 'US-VI'];

const statesOf = (country: string): NamedPlace[] =>
  iso31662
    .filter(({ parent, code }) => parent === country && !US_TERRITORIES.includes(code))
    .map(({ code, name }) => ({ code: code.slice(3), name }))
    .sort(byName);

/** The countries in which we tell states apart. A state's code leaves its country out. */
export const STATES: Record<string, NamedPlace[] | undefined> = {
  US: statesOf('US'),
  CA: statesOf('CA'),
};

export const isCountryCode = (text: string): boolean => COUNTRIES.some(({ code }) => code === text);

/** Such as `US-FL`. */
export const isStateCode = (text: string): boolean =>
  /^[A-Z]{2}-/.test(text) &&
  (STATES[text.slice(0, 2)]?.some(({ code }) => code === text.slice(3)) ?? false);

/** A country's name, or a state's followed by its country's. */
export function nameOfPlace(code: string): string {
  const [country = '', state] = code.split('-');
  return [
    STATES[country]?.find((one) => one.code === state),
    COUNTRIES.find((one) => one.code === country),
  ]
    .flatMap((place) => place?.name ?? [])
    .join(', ');
}
