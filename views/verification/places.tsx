import type { ReactElement } from 'react';
import type { NamedPlace, Places } from '#protocol/account/place-routes.ts';
import { currentLanguage } from '../locales/texts.ts';
import { t } from './texts.ts';

export const countryName = (code: string): string =>
  new Intl.DisplayNames(currentLanguage(), { type: 'region' }).of(code) ?? code;

/** In the reader's language and its order. */
export const countriesOf = ({ countries }: Places): NamedPlace[] =>
  countries
    .map(({ code }) => ({ code, name: countryName(code) }))
    .sort((a, b) => a.name.localeCompare(b.name, currentLanguage()));

const within = (country: string, states: NamedPlace[]): NamedPlace[] =>
  states.map(({ code, name }) => ({ code: `${country}-${code}`, name }));

/** With whole codes, such as `US-FL`. */
export const statesOf = (places: Places): NamedPlace[] => [
  ...within('US', places.us_states),
  ...within('CA', places.ca_provinces),
];

export function PlaceOptions({ places }: { places: NamedPlace[] }): ReactElement[] {
  return places.map(({ code, name }) => (
    <option key={code} value={code}>
      {name}
    </option>
  ));
}

export function StateOptions({ states }: { states: NamedPlace[] }): ReactElement[] {
  return ['US', 'CA'].map((country) => (
    <optgroup key={country} label={countryName(country)}>
      <PlaceOptions places={states.filter(({ code }) => code.startsWith(country))} />
    </optgroup>
  ));
}

/** The licence of the bundled location database asks for this link. */
export function LocationCredit(): ReactElement {
  return (
    <a
      href="https://db-ip.com"
      target="_blank"
      rel="noreferrer"
      className="link self-start text-xs"
    >
      {t('locationCredit')}
    </a>
  );
}
