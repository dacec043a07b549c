import type { ReactElement, ReactNode } from 'react';
import { savePassword, saveStandby, type ShowSetUp } from '#actors/shows/calls.ts';
import { useAction } from '../../shell/useAction.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button } from '../../ui/Button.tsx';
import { PasswordField } from '../../ui/Field.tsx';
import { valuesOf } from '../../ui/form-values.ts';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from '../texts.ts';

const SWITCHES = ['standby_enabled', 'standby_notifications_enabled'] as const;

export function StandbySwitches(props: { setUp: ShowSetUp; onSaved: () => void }): ReactNode {
  const { standby_allowed, standby_enabled, standby_notifications_enabled } = props.setUp;
  const save = useAction(saveStandby, props.onSaved);
  const stored = { standby_enabled, standby_notifications_enabled };
  const shown = save.errorText === undefined ? (save.input ?? stored) : stored;
  if (!standby_allowed && !standby_enabled) return null;
  return SWITCHES.map((name) => (
    <Switch
      key={name}
      label={t(`access.${name}`)}
      hint={t(`access.${name}Hint`)}
      error={name === 'standby_enabled' ? save.errorText : undefined}
      checked={shown[name]}
      onChange={({ target }) => save.run({ ...shown, [name]: target.checked })}
    />
  ));
}

export function PasswordForm(): ReactElement {
  const inForce = useSettings().values.cam_password;
  const save = useAction(savePassword);
  return (
    <form
      key={inForce}
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        save.run(valuesOf(event.currentTarget).password ?? '');
      }}
    >
      <PasswordField
        label={t('password.label')}
        hint={t(inForce ? 'password.on' : 'password.off')}
        error={save.errorText}
        name="password"
        autoComplete="new-password"
        maxLength={200}
        required
      />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="secondary" busy={save.isBusy}>
          {t(inForce ? 'password.change' : 'password.set')}
        </Button>
        {inForce && (
          <Button variant="ghost" onClick={() => save.run('')}>
            {t('password.remove')}
          </Button>
        )}
      </div>
    </form>
  );
}
