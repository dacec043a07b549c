import { useState, type ReactElement } from 'react';
import { savePrices } from '#actors/shows/calls.ts';
import { PRICE_RANGES, type ShowPrices } from '#protocol/shows/prices.ts';
import { useAction } from '../../shell/useAction.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';

type Amount = keyof typeof PRICE_RANGES;
type Toggle = Exclude<keyof ShowPrices, Amount>;

/** Each switch with the amounts that it brings in. The rest of a group depends on its first. */
const GROUPS: [Toggle, ...Amount[]][][] = [
  [
    [
      'private_enabled',
      'private_cost',
      'minimum_minutes',
      'discount_percent',
      'discount_minutes',
      'minimum_tokens',
    ],
    ['exclusive_enabled', 'exclusive_cost'],
    ['pre_tip_enabled', 'pre_tip'],
    ['private_recording_enabled'],
    ['watch_together_enabled'],
    ['sharecam_in_private'],
  ],
  [
    ['spy_enabled', 'spy_cost', 'spy_preview_seconds'],
    ['spy_startup_tip_enabled', 'spy_startup_tip'],
  ],
  [['sharecam_in_public', 'sharecam_cost']],
  [['public_recording_enabled', 'public_recording_cost']],
  [['split_enabled']],
];

export function PricesForm({ prices }: { prices: ShowPrices }): ReactElement {
  const [draft, setDraft] = useState(prices);
  const save = useAction(savePrices);

  function change(name: keyof ShowPrices, value: boolean | number): void {
    setDraft((before) => ({ ...before, [name]: value }));
  }

  const offer = ([toggle, ...amounts]: [Toggle, ...Amount[]]): ReactElement => (
    <div key={toggle} className="flex flex-col gap-3">
      <Switch
        label={t(`prices.${toggle}`)}
        checked={draft[toggle]}
        onChange={({ target }) => change(toggle, target.checked)}
      />
      {draft[toggle] && amounts.length > 0 && (
        <div className="grid grid-cols-2 items-end gap-3 @xl:grid-cols-3">
          {amounts.map((name) => (
            <TextField
              key={name}
              label={t(`prices.${name}`)}
              type="number"
              inputMode="numeric"
              required
              {...PRICE_RANGES[name]}
              defaultValue={draft[name]}
              onChange={({ target }) => target.validity.valid && change(name, target.valueAsNumber)}
            />
          ))}
        </div>
      )}
    </div>
  );

  return (
    <form
      className="@container flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.run(draft);
      }}
    >
      {GROUPS.map(([first, ...rest], index) => (
        <div key={index} className="flex flex-col gap-3 border-b border-line pb-4">
          {first && offer(first)}
          {first && draft[first[0]] && rest.map(offer)}
        </div>
      ))}
      {save.errorText && <Notice tone="error">{save.errorText}</Notice>}
      <Button type="submit" busy={save.isBusy} className="self-start">
        {t('prices.save')}
      </Button>
    </form>
  );
}
