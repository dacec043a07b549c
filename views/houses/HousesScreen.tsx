import type { ReactElement } from 'react';
import { loadAllHouses, registerHouse } from '#actors/houses/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { TextField } from '../ui/Field.tsx';
import { AskFirst } from './AskFirst.tsx';
import { HouseList } from './HouseList.tsx';
import { t } from './texts.ts';

export default function HousesScreen(): ReactElement {
  const houses = useResource(loadAllHouses, {});
  return (
    <>
      {houses.data?.isOn && (
        <div>
          <AskFirst
            variant="primary"
            label={t('staff.register')}
            command={registerHouse}
            inputOf={({ name = '', owner = '' }) => ({ body: { name, owner } })}
            onDone={houses.reload}
          >
            <TextField name="name" required maxLength={60} label={t('staff.name')} />
            <TextField name="owner" required autoCapitalize="none" label={t('staff.owner')} />
          </AskFirst>
        </div>
      )}
      <HouseList resource={houses} isStaff />
    </>
  );
}
