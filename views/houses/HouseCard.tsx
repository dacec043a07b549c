import type { ReactElement } from 'react';
import {
  addCamera,
  addResident,
  moveOut,
  removeHouse,
  removeResident,
} from '#actors/houses/calls.ts';
import { PLACES, type House, type Place } from '#protocol/houses/records.ts';
import { Badge } from '../ui/Badge.tsx';
import { SelectField, TextField } from '../ui/Field.tsx';
import { Section } from '../ui/Section.tsx';
import { AskFirst } from './AskFirst.tsx';
import { CameraCard } from './CameraCard.tsx';
import { t } from './texts.ts';

interface HouseCardProps {
  house: House;
  isStaff: boolean;
  onChange: () => void;
}

function Actions({ house, isStaff, onChange: onDone }: HouseCardProps): ReactElement {
  const params = { id: house.id };
  const nameField = (
    <TextField name="username" required autoCapitalize="none" label={t('house.username')} />
  );
  return (
    <>
      {(isStaff || house.isOwner) && (
        <AskFirst
          label={t('house.addResident')}
          description={t('house.addResidentAbout')}
          command={addResident}
          inputOf={({ username = '' }) => ({ params, body: { username } })}
          onDone={onDone}
        >
          {nameField}
        </AskFirst>
      )}
      {isStaff && (
        <AskFirst
          label={t('staff.addCamera')}
          description={t('staff.addCameraAbout')}
          command={addCamera}
          inputOf={({ username = '', place }) => ({
            params,
            body: { username, place: place as Place },
          })}
          onDone={onDone}
        >
          {nameField}
          <SelectField name="place" label={t('staff.place')}>
            {PLACES.map((place) => (
              <option key={place} value={place}>
                {t(`places.${place}`)}
              </option>
            ))}
          </SelectField>
        </AskFirst>
      )}
      {isStaff && house.cameras.length === 0 && (
        <AskFirst
          danger
          label={t('staff.removeHouse')}
          description={t('staff.removeHouseAbout', house)}
          command={removeHouse}
          inputOf={() => ({ params })}
          onDone={onDone}
        />
      )}
      {house.isResident && (
        <AskFirst
          danger
          label={t('house.moveOut')}
          description={t('house.moveOutAbout')}
          command={moveOut}
          inputOf={() => ({ params })}
          onDone={onDone}
        />
      )}
    </>
  );
}

export function HouseCard(props: HouseCardProps): ReactElement {
  const { house, isStaff, onChange } = props;
  const { id, cameras, residents, isResident } = house;
  return (
    <Section
      title={house.name}
      description={t('house.owner', { name: house.owner })}
      action={<Actions {...props} />}
    >
      {cameras.length === 0 && <p className="text-sm text-muted">{t('house.noCameras')}</p>}
      <ul className="grid gap-3 empty:hidden">
        {cameras.map((camera) => (
          <CameraCard key={camera.username} {...{ camera, isResident, isStaff, onChange }} />
        ))}
      </ul>
      <h3 className="font-semibold">{t('house.residents')}</h3>
      {residents.length === 0 && <p className="text-sm text-muted">{t('house.noResidents')}</p>}
      <ul className="-mt-2 divide-y divide-line text-sm empty:hidden">
        {residents.map(({ username, isCleared }) => (
          <li key={username} className="flex min-h-11 flex-wrap items-center gap-2">
            <span className="flex-1">{username}</span>
            {!isCleared && <Badge tone="warning">{t('house.notCleared')}</Badge>}
            {isStaff && (
              <AskFirst
                danger
                variant="ghost"
                label={t('staff.removeResident', { name: username })}
                description={t('staff.removeResidentAbout')}
                command={removeResident}
                inputOf={() => ({ params: { id, username } })}
                onDone={onChange}
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
