import type { ReactElement } from 'react';
import { loadOwnHouses } from '#actors/houses/calls.ts';
import { useResource } from '../shell/useResource.ts';
import { HouseList } from './HouseList.tsx';

export default function OwnHouseScreen(): ReactElement {
  return <HouseList resource={useResource(loadOwnHouses, {})} isStaff={false} />;
}
