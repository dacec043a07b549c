import { Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadPromotions, savePrizes } from '#actors/promotions/calls.ts';
import { wheelName, type Prize, type WheelName } from '#protocol/promotions/routes.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { chanceOf } from '../Odds.tsx';
import { t } from '../texts.ts';
import { Codes } from './Codes.tsx';

const MAX_PRIZES = 12;

function Prizes({ wheel, saved }: { wheel: WheelName; saved: Prize[] }): ReactElement {
  const [prizes, setPrizes] = useState(saved);
  const save = useAction(savePrizes);
  function change(next: Prize[]): void {
    save.reset();
    setPrizes(next);
  }

  return (
    <Section title={t(`wheel.${wheel}`)} description={t(`staff.${wheel}Text`)}>
      <form
        className="flex flex-col gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          save.run({ params: { wheel }, body: { prizes } });
        }}
      >
        {prizes.map((prize, index) => (
          <div key={index} className="flex items-end gap-2">
            {(['tokens', 'weight'] as const).map((name) => (
              <TextField
                key={name}
                {...{ required: true, type: 'number', min: name === 'weight' ? 1 : 0, max: 10_000 }}
                label={t(`staff.${name}`)}
                hideLabel={index > 0}
                className="min-w-0 flex-1"
                value={Number.isNaN(prize[name]) ? '' : prize[name]}
                onChange={(event) =>
                  change(
                    prizes.map((one) =>
                      one === prize ? { ...one, [name]: event.target.valueAsNumber } : one,
                    ),
                  )
                }
              />
            ))}
            <span className="w-14 pb-3 text-right text-sm text-muted tabular-nums">
              {chanceOf(prize, prizes)}
            </span>
            <IconButton
              icon={Trash2}
              label={t('staff.removePrize')}
              onClick={() => change(prizes.filter((one) => one !== prize))}
            />
          </div>
        ))}
        {save.errorText && <Notice tone="error">{save.errorText}</Notice>}
        {save.isDone && <Notice tone="success">{t('staff.saved')}</Notice>}
        <div className="mt-2 flex justify-between gap-2">
          <Button
            variant="secondary"
            icon={Plus}
            disabled={prizes.length >= MAX_PRIZES}
            onClick={() => change([...prizes, { tokens: 5, weight: 10 }])}
          >
            {t('staff.addPrize')}
          </Button>
          <Button type="submit" busy={save.isBusy}>
            {t('staff.save')}
          </Button>
        </div>
      </form>
    </Section>
  );
}

export function Promotions(): ReactElement {
  const overview = useResource(loadPromotions);
  return (
    <Loaded resource={overview}>
      {({ codes, prizes }) => (
        <>
          <Codes codes={codes} reload={overview.reload} />
          <div className="grid items-start gap-4 sm:gap-6 xl:grid-cols-2">
            {wheelName.options.map((wheel) => (
              <Prizes key={wheel} wheel={wheel} saved={prizes[wheel]} />
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}
