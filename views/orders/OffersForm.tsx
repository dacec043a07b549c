import type { ReactElement, ReactNode } from 'react';
import { loadOwnOffers, saveOffers } from '#actors/orders/orders.ts';
import type { OwnOffers } from '#protocol/orders/routes.ts';
import {
  MAX_ORDER_PRICE,
  offerFor,
  SNAPCHAT_DURATIONS,
  type OrderKind,
} from '#protocol/orders/rules.ts';
import { SavedForm } from '#views/media/manager/SavedForm.tsx';
import { useAction } from '#views/shell/useAction.ts';
import { useResource } from '#views/shell/useResource.ts';
import { SelectField, TextField } from '#views/ui/Field.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Section } from '#views/ui/Section.tsx';
import { Switch } from '#views/ui/Toggles.tsx';
import { t } from './texts.ts';

function offersOf(values: Record<string, string>, before: OwnOffers): OwnOffers {
  const offer = (kind: OrderKind): OwnOffers['dickratingMedia'] => ({
    isEnabled: kind in values,
    priceInToken: Number(values[`${kind}_price`] ?? offerFor(kind, before).priceInToken),
  });
  return {
    sellCustomMedia: { ...offer('custom_media'), durationInMinute: Number(values.minutes) },
    snapchat: {
      ...offer('snapchat'),
      duration: SNAPCHAT_DURATIONS.find((one) => one === values.duration) ?? '1M',
    },
    dickratingMedia: offer('rating'),
    snapchatUsername: values.handle ?? '',
  };
}

function OfferFields({
  kind,
  offers,
  children,
}: {
  kind: OrderKind;
  offers: OwnOffers;
  children?: ReactNode;
}): ReactElement {
  const { isEnabled, priceInToken } = offerFor(kind, offers);
  return (
    <fieldset className="flex flex-col gap-3 border-t border-line pt-5">
      <legend className="sr-only">{t(`kinds.${kind}`)}</legend>
      <Switch
        name={kind}
        label={t(`kinds.${kind}`)}
        hint={t(`offers.hints.${kind}`)}
        defaultChecked={isEnabled}
      />
      <div className="grid gap-3 sm:grid-cols-3">
        <TextField
          name={`${kind}_price`}
          type="number"
          label={t('offers.price')}
          min={1}
          max={MAX_ORDER_PRICE}
          required
          defaultValue={priceInToken}
        />
        {children}
      </div>
    </fieldset>
  );
}

export function OffersForm(): ReactElement {
  const own = useResource(loadOwnOffers, {});
  const saving = useAction(saveOffers);
  return (
    <Section title={t('offers.title')} description={t('offers.text')}>
      <Loaded resource={own}>
        {(offers) => (
          <SavedForm
            saving={saving}
            onSave={(values) => saving.run({ body: offersOf(values, offers) })}
          >
            <OfferFields kind="custom_media" offers={offers}>
              <TextField
                name="minutes"
                type="number"
                label={t('offers.minutes')}
                min={1}
                max={120}
                required
                defaultValue={offers.sellCustomMedia.durationInMinute}
              />
            </OfferFields>
            <OfferFields kind="snapchat" offers={offers}>
              <SelectField
                name="duration"
                label={t('offers.duration')}
                defaultValue={offers.snapchat.duration}
              >
                {SNAPCHAT_DURATIONS.map((one) => (
                  <option key={one} value={one}>
                    {t(`durations.${one}`)}
                  </option>
                ))}
              </SelectField>
              <TextField
                name="handle"
                label={t('place.handle')}
                maxLength={30}
                autoCapitalize="none"
                defaultValue={offers.snapchatUsername}
              />
            </OfferFields>
            {offers.mayOfferRatings && <OfferFields kind="rating" offers={offers} />}
          </SavedForm>
        )}
      </Loaded>
    </Section>
  );
}
