import { House as HouseIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { houseEvents } from '#protocol/houses/events.ts';
import type { House } from '#protocol/houses/records.ts';
import { useLive } from '../shell/useLive.ts';
import type { Resource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { HouseCard } from './HouseCard.tsx';
import { t } from './texts.ts';

const CHANGES = [houseEvents.changed];

interface HouseListProps {
  resource: Resource<{ isOn: boolean; houses: House[] }>;
  isStaff: boolean;
}

export function HouseList({ resource, isStaff }: HouseListProps): ReactElement {
  useLive(CHANGES, resource.reload);
  return (
    <Loaded resource={resource}>
      {({ isOn, houses }) => (
        <>
          {!isOn && <Notice tone="warning">{t('house.siteOff')}</Notice>}
          {houses.length === 0 && (
            <EmptyState icon={HouseIcon} title={t(isStaff ? 'staff.none' : 'own.none')} />
          )}
          {houses.map((house) => (
            <HouseCard key={house.id} {...{ house, isStaff }} onChange={resource.reload} />
          ))}
        </>
      )}
    </Loaded>
  );
}
