import { Video } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { TikichatContext, Wish } from '#machines/tikichat/tikichat.machine.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { sideOf, SIDES, tikichatRefusals } from '#protocol/tikichat/routes.ts';
import { describeFailure } from '../locales/failure.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { t as consoleText } from '../stream/console/texts.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface StartFormProps {
  context: TikichatContext;
  isBanned: boolean;
  onStart: (wish: Wish) => void;
}

export function StartForm({
  context: { wish, problem, error },
  isBanned,
  onStart,
}: StartFormProps): ReactElement {
  const { openModal } = useApp();
  const { user } = useIdentity();
  const isNew = useSettings().values.tikichat_is_enabled !== '1';
  if (isBanned) return <Notice tone="error">{describeFailure(tikichatRefusals.BANNED())}</Notice>;
  return (
    <form
      className="mx-auto flex w-full max-w-md flex-col gap-4 py-4"
      onSubmit={(event) => {
        event.preventDefault();
        const { gender, meet = '' } = valuesOf(event.currentTarget);
        if (user.type === 'guest' || user.ageVerification.required)
          openModal({ name: 'ageVerification' });
        else
          onStart({
            gender: sideOf(gender),
            filterGenderList: SIDES.filter((side) => meet.includes(side)),
          });
      }}
    >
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
      {problem && (
        <Notice tone="error" title={consoleText(`camera.${problem}.title`)}>
          {consoleText(`camera.${problem}.text`)}
        </Notice>
      )}
      {error !== null && (
        <Notice
          tone="error"
          action={
            streamRefusals.not_cleared.is(error) && (
              <Link to="/account/identity" className={buttonClass({ size: 'sm' })}>
                {t('verify')}
              </Link>
            )
          }
        >
          {describeFailure(error)}
        </Notice>
      )}
      <Button type="submit" size="lg" icon={Video}>
        {t('start')}
      </Button>
    </form>
  );
}
