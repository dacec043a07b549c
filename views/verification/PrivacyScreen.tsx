import { X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { loadPlaces, saveBlocks } from '#actors/account/places.ts';
import type { NamedPlace, Places } from '#protocol/account/place-routes.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Toggles.tsx';
import { countriesOf, LocationCredit, PlaceOptions, StateOptions, statesOf } from './places.tsx';
import { t } from './texts.ts';

type Kind = 'blocked_countries' | 'blocked_states';

interface BlockListProps {
  kind: Kind;
  places: NamedPlace[];
  blocked: string[];
  isBusy: boolean;
  onChange: (codes: string[]) => void;
}

function BlockList({ kind, places, blocked, isBusy, onChange }: BlockListProps): ReactElement {
  const [chosen, setChosen] = useState('');
  const free = places.filter(({ code }) => !blocked.includes(code));
  const value = blocked.includes(chosen) ? '' : chosen;
  return (
    <form
      className="flex min-w-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (value) onChange([...blocked, value]);
      }}
    >
      <div className="flex items-end gap-2">
        <SelectField
          required
          label={t(`privacy.${kind}`)}
          className="flex-1"
          value={value}
          onChange={({ target }) => setChosen(target.value)}
        >
          <option value="">{t('choose')}</option>
          {kind === 'blocked_states' ? (
            <StateOptions states={free} />
          ) : (
            <PlaceOptions places={free} />
          )}
        </SelectField>
        <Button type="submit" variant="secondary" className="h-11!" busy={isBusy && value !== ''}>
          {t('privacy.block')}
        </Button>
      </div>
      {blocked.length === 0 && <p className="text-sm text-muted">{t('privacy.none')}</p>}
      <ul className="flex flex-wrap gap-2 empty:hidden">
        {blocked.map((code) => {
          const name = places.find((place) => place.code === code)?.name ?? code;
          return (
            <li
              key={code}
              className="flex items-center rounded-control bg-soft pl-3 text-sm font-medium"
            >
              {name}
              <IconButton
                size="sm"
                icon={X}
                label={t('privacy.unblock', { name })}
                onClick={() => onChange(blocked.filter((other) => other !== code))}
              />
            </li>
          );
        })}
      </ul>
    </form>
  );
}

function Blocks({ places }: { places: Places }): ReactElement {
  const identity = useIdentity();
  const [blocks, setBlocks] = useState<Record<Kind, string[]>>(identity);
  const saving = useAction(saveBlocks, setBlocks);
  const list = (kind: Kind, named: NamedPlace[]): ReactNode => (
    <BlockList
      kind={kind}
      places={named}
      blocked={blocks[kind]}
      isBusy={saving.isBusy}
      onChange={(codes) => saving.run({ body: { [kind]: codes } })}
    />
  );
  return (
    <>
      <div className="grid gap-6 md:grid-cols-2">
        {list('blocked_countries', countriesOf(places))}
        {list('blocked_states', statesOf(places))}
      </div>
      {saving.errorText && <Notice tone="error">{saving.errorText}</Notice>}
    </>
  );
}

export default function PrivacyScreen(): ReactElement {
  const { values, save } = useSettings();
  const isImposed = useIdentity().user.flagList.includes('require_credit_card');
  return (
    <>
      <Section title={t('privacy.places')} description={t('privacy.lead')}>
        <Loaded resource={useResource(loadPlaces, {})}>
          {(places) => <Blocks places={places} />}
        </Loaded>
        <Notice tone="warning">{t('privacy.limits')}</Notice>
        <LocationCredit />
      </Section>
      <Section title={t('privacy.cards')}>
        <Switch
          label={t('privacy.cardOnly')}
          hint={t(isImposed ? 'privacy.cardImposed' : 'privacy.cardHint')}
          disabled={isImposed}
          checked={isImposed || values.cc_required === '1'}
          onChange={({ target }) => save({ cc_required: target.checked ? '1' : '0' })}
        />
      </Section>
    </>
  );
}
