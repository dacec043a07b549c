import { currentGender } from '#actors/browse/visitor.ts';
import { GENDERS_HIDDEN_BY, PAGE_SIZE } from '#protocol/browse/rules.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { useListing, type ListingControl } from '../useListing.ts';

/** A list by its address, or the rooms with these ids. */
export interface Source {
  path?: string;
  ids?: number[];
}

/** `source` is read once. What a viewer has picked out themselves is never filtered by gender. */
export function useSwipeRooms(
  { path = '/view-history', ids }: Source,
  isLiveOnly: boolean,
): ListingControl {
  const { browse_gender_hide } = useSettings().values;
  const gender = currentGender();
  const isPicked = ['/followed', '/view-history'].includes(path);
  return useListing({
    path,
    perPage: isPicked ? PAGE_SIZE.largest : PAGE_SIZE.search,
    genderHide: isPicked ? '' : gender === 'all' ? browse_gender_hide : GENDERS_HIDDEN_BY[gender],
    filters: { ids: ids?.join(), live: isLiveOnly ? '1' : undefined },
  });
}
