import { useState, type ComponentProps, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { loadPlaces } from '#actors/account/places.ts';
import type { Problems } from '#machines/account/form.ts';
import type { Places } from '#protocol/account/place-routes.ts';
import { CARD_TEXT_LENGTH } from '#protocol/verification/age-routes.ts';
import { BirthDateField } from '../../account/BirthDateField.tsx';
import { findProblems } from '../../account/checks.ts';
import { Form } from '../../account/Form.tsx';
import type { FormControl } from '../../account/useForm.ts';
import { useApp } from '../../shell/useApp.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { countriesOf, PlaceOptions } from '../places.tsx';
import { t } from '../texts.ts';
import { cardChecks, regionField, siteValues, widgetValues } from './card-form.ts';
import { OfferChoice } from './Offer.tsx';

interface CardFormProps {
  isBusy: boolean;
  onSubmit: (values: Record<string, string>) => void;
}

export function CardForm(props: CardFormProps): ReactElement {
  return (
    <Loaded resource={useResource(loadPlaces, {})}>
      {(places) => <Fields places={places} {...props} />}
    </Loaded>
  );
}

function Fields({ places, isBusy, onSubmit }: CardFormProps & { places: Places }): ReactElement {
  const { email, geo } = useIdentity().user;
  const isDemo = useApp().config().demo !== null;
  const [country, setCountry] = useState(geo.isoCode ?? '');
  const [isBuying, setBuying] = useState(false);
  const [problems, setProblems] = useState<Problems>({});
  const [forWidget, setForWidget] = useState<Record<string, string>>({});

  const form: FormControl = {
    ...{ problems, isBusy, isDone: false, isThrottled: false, error: undefined },
    field: (name) => ({ name, error: problems[name] as string | undefined }),
    edit: (name) => name in problems && setProblems({ ...problems, [name]: undefined }),
    submit(typed) {
      const values = { email: email ?? '', ...typed, do_purchase: isBuying ? '1' : '0' };
      const found = findProblems(values, cardChecks(country, !email));
      setProblems(found);
      if (Object.keys(found).length > 0) return;
      // The widget reads the page, so its inputs must be there before it is asked.
      flushSync(() => setForWidget(widgetValues(values)));
      onSubmit(siteValues(values));
    },
  };

  const text = (
    name:
      | 'card_number'
      | 'expiration_month'
      | 'expiration_year'
      | 'cvc'
      | 'first_name'
      | 'last_name'
      | 'email'
      | 'address'
      | 'city'
      | 'zip'
      | 'state',
    autoComplete: string,
    props: Partial<ComponentProps<typeof TextField>> = {},
  ): ReactElement => (
    <TextField
      label={t(`card.${name}`)}
      maxLength={CARD_TEXT_LENGTH}
      {...{ autoComplete, ...form.field(name), ...props }}
    />
  );

  const region = regionField(country);
  const regions = { US: places.us_states, CA: places.ca_provinces }[country];
  const digits = (maxLength: number, placeholder?: string) =>
    ({ inputMode: 'numeric', maxLength, placeholder }) as const;

  return (
    <Form form={form} submitLabel={t(isBuying ? 'card.pay' : 'card.submit')}>
      {isDemo && <Notice>{t('card.demo')}</Notice>}
      {text('card_number', 'cc-number', { inputMode: 'numeric' })}
      <div className="grid grid-cols-3 gap-3">
        {text('expiration_month', 'cc-exp-month', digits(2, 'MM'))}
        {text('expiration_year', 'cc-exp-year', digits(2, 'YY'))}
        {text('cvc', 'cc-csc', digits(5))}
      </div>
      <div className="grid grid-cols-2 gap-x-3 gap-y-4">
        {text('first_name', 'cc-given-name')}
        {text('last_name', 'cc-family-name')}
        {!email && text('email', 'email', { type: 'email', className: 'col-span-2' })}
        {text('address', 'street-address', { className: 'col-span-2' })}
        {text('city', 'address-level2')}
        {text('zip', 'postal-code')}
        <SelectField
          label={t('card.country')}
          autoComplete="country"
          value={country}
          onChange={({ target }) => setCountry(target.value)}
          {...form.field('country')}
        >
          <option value="">{t('choose')}</option>
          <PlaceOptions places={countriesOf(places)} />
        </SelectField>
        {regions ? (
          <SelectField
            key={country}
            label={t(`card.${region}`)}
            autoComplete="address-level1"
            {...form.field(region)}
          >
            <option value="">{t('choose')}</option>
            <PlaceOptions places={regions} />
          </SelectField>
        ) : (
          text('state', 'address-level1')
        )}
      </div>
      <BirthDateField {...form.field('birth_date')} />
      <OfferChoice isBuying={isBuying} onChange={setBuying} />
      {Object.entries(forWidget).map(([name, value]) => (
        <input key={name} type="hidden" data-ccbill={name} value={value} />
      ))}
      <p className="text-xs text-muted">{t('card.privacy')}</p>
    </Form>
  );
}
