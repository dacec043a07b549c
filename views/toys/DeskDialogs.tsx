import { useState, type ReactElement } from 'react';
import { loadSetUp, setLimits } from '#actors/toys/calls.ts';
import { lastPlug } from '#actors/toys/console.ts';
import type { Plug } from '#machines/toys/toy-console.machine.ts';
import { DRIVERS, MAX_MOTION_SECONDS, type Driver } from '#protocol/toys/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { t } from './texts.ts';

const PHONE_ADDRESS = 'https://192-168-1-20.lovense.club:30010';

interface ConnectDialogProps {
  onConnect: (plug: Plug) => void;
  onClose: () => void;
}

export function ConnectDialog({ onConnect, onClose }: ConnectDialogProps): ReactElement {
  const setUp = useResource(loadSetUp, {});
  const [last] = useState(lastPlug.read);
  const [chosen, choose] = useState(last?.driver);
  const addresses = { ...setUp.data?.addresses, simulator: '' };
  const offered = DRIVERS.filter((one) => typeof addresses[one] === 'string');
  const driver = offered.find((one) => one === chosen) ?? offered[0] ?? 'simulator';
  const usual = addresses[driver] ?? '';
  // Pages may reach any of Lovense's own names, and otherwise only the operator's address.
  const isEditable = driver === 'lovense' && new URL(usual).hostname.endsWith('.lovense.club');
  return (
    <ConfirmDialog
      title={t('connect.title')}
      description={t('connect.about')}
      confirmLabel={t('desk.connect')}
      disabled={!setUp.data}
      onConfirm={({ address = usual }) => onConnect({ driver, address })}
      onClose={onClose}
    >
      <Loaded resource={setUp}>
        {() => (
          <>
            <SelectField
              label={t('connect.driver')}
              hint={t(`connect.hints.${driver}`)}
              value={driver}
              onChange={({ target }) => choose(target.value as Driver)}
            >
              {offered.map((one) => (
                <option key={one} value={one}>
                  {t(`connect.drivers.${one}`)}
                </option>
              ))}
            </SelectField>
            {isEditable && (
              <TextField
                name="address"
                type="url"
                required
                label={t('connect.address')}
                hint={t('connect.addressHint', { example: PHONE_ADDRESS })}
                defaultValue={last?.driver === driver ? last.address : usual}
              />
            )}
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}

const RANGES = [
  { name: 'maxStrength', min: 5, max: 100 },
  { name: 'maxSeconds', min: 1, max: MAX_MOTION_SECONDS },
] as const;

export function LimitsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const setUp = useResource(loadSetUp, {});
  const save = useAction(setLimits, onClose);
  return (
    <ConfirmDialog
      title={t('limits.title')}
      description={t('limits.about')}
      confirmLabel={t('limits.save')}
      disabled={!setUp.data}
      busy={save.isBusy}
      error={save.errorText}
      onConfirm={({ maxStrength, maxSeconds }) =>
        save.run({ body: { maxStrength: Number(maxStrength), maxSeconds: Number(maxSeconds) } })
      }
      onClose={onClose}
    >
      <Loaded resource={setUp}>
        {({ limits }) =>
          RANGES.map((range) => (
            <TextField
              key={range.name}
              {...range}
              type="number"
              required
              label={t(`limits.${range.name}`)}
              defaultValue={limits[range.name]}
            />
          ))
        }
      </Loaded>
    </ConfirmDialog>
  );
}
