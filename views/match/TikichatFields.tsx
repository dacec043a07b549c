import type { ReactElement } from 'react';
import type { Wish } from '#machines/match/tikichat.machine.ts';
import { sideOf, SIDES } from '#protocol/match/tikichat.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { SelectField } from '../ui/Field.tsx';
import { t } from './texts.ts';

export const wishIn = ({ gender, meet = '' }: Record<string, string>): Wish => ({
  gender: sideOf(gender),
  filterGenderList: SIDES.filter((side) => meet.includes(side)),
});

export function TikichatFields({ wish }: { wish: Wish | null }): ReactElement {
  const { user } = useIdentity();
  const isNew = useSettings().values.tikichat_is_enabled !== '1';
  return (
    <>
      <p className="text-center font-display text-xl font-bold">{t('intro')}</p>
      {isNew && <p className="text-center text-sm text-muted">{t('rules')}</p>}
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="gender"
          label={t('iAm')}
          defaultValue={wish?.gender ?? sideOf(user.gender)}
        >
          {SIDES.map((side) => (
            <option key={side} value={side}>
              {t(`sides.${side}`)}
            </option>
          ))}
        </SelectField>
        <SelectField name="meet" label={t('meet')} defaultValue={wish?.filterGenderList.join('')}>
          {(['mf', 'f', 'm'] as const).map((filter) => (
            <option key={filter} value={filter}>
              {t(`filters.${filter}`)}
            </option>
          ))}
        </SelectField>
      </div>
    </>
  );
}
