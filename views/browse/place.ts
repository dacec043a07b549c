import { currentGender, guestHistory } from '#actors/browse/visitor.ts';
import type { ListingQuery } from '#machines/browse/listing.machine.ts';
import {
  choiceOfSegment,
  GENDERS_HIDDEN_BY,
  homePathOf,
  PAGE_SIZE,
  SEGMENT_OF,
  type GenderChoice,
} from '#protocol/browse/rules.ts';

const PHONE_WIDTH = 640;

/** What the page makes of its address. The server decides which rooms it names. */
export interface Place {
  path: string;
  gender: GenderChoice;
  /** The part after the gender. Undefined for a list that has no gender. */
  below: string | undefined;
  isSearch: boolean;
}

export function placeOf(pathname: string, genderParameter: string | null): Place {
  const path = pathname.replace(/(?<=.)\/$/, '');
  const [, first = ''] = path.split('/');
  const named = choiceOfSegment(first);
  return {
    path,
    gender: named ?? currentGender(genderParameter),
    below: named || !first ? path.slice(first.length + 1) : undefined,
    isSearch: /^(\/\w+)?\/search(\/|$)/.test(path),
  };
}

/** A list below a gender. The two genders whose home is `/` say which they are in its query. */
export function pathFor(gender: GenderChoice, below = ''): string {
  if (below) return `/${SEGMENT_OF[gender]}${below}`;
  return homePathOf(gender) === '/' ? `/?gender=${gender}` : homePathOf(gender);
}

/** `hidden` is the visitor's setting, which gives way to a gender that they have picked. */
export function queryOf(
  { path, gender, below, isSearch }: Place,
  hidden: string,
  isGuest: boolean,
): ListingQuery {
  const desktopSize = isSearch ? PAGE_SIZE.search : PAGE_SIZE.desktop;
  return {
    path,
    genderHide: below === undefined || gender === 'all' ? hidden : GENDERS_HIDDEN_BY[gender],
    perPage: innerWidth < PHONE_WIDTH || path === '/top' ? PAGE_SIZE.standard : desktopSize,
    withFeatured: below === '',
    filters: {
      ...(below?.startsWith('/tag/') && { appendMedia: '1' }),
      ...(/^\/(voyeur-|reallifecam|casa-salsa)/.test(path) && { sortByConnection: '1' }),
      ...(path === '/view-history' && isGuest && { ids: guestHistory().join() }),
    },
  };
}
