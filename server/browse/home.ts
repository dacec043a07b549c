import { homeRoutes, type HomeSection } from '#protocol/browse/member-routes.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { GENDER_CHOICES, GENDERS_HIDDEN_BY, SEGMENT_OF } from '#protocol/browse/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf, type Visitor } from '#server/account/index.ts';
import { segmentsOf } from './list-routes.ts';
import { valuesIn } from './lists/filters.ts';
import type { ListAt } from './lists/lists.ts';
import type { BrowseParts } from './parts.ts';
import { approvedTags } from './tags.ts';

const ROOMS_IN_SECTION = '12';
const STANDARD_CHOICE = ['live', 'followed', 'new', 'top-rated'];

/** `~` stands for the gender that the visitor is browsing. */
const SECTIONS: [key: string, title: string, path: string, gender?: string][] = [
  ['live', phrase`Popular now`, '~'],
  ['followed', phrase`Following`, '/followed'],
  ['for-you', phrase`For you`, '/for-you'],
  ['history', phrase`Recently watched`, '/view-history'],
  ['new', phrase`New models`, '~/new'],
  ['top-rated', phrase`Top rated`, '~/top-rated'],
  ['leaders', phrase`This hour’s leaders`, '~/leaders'],
  ['private', phrase`Private shows`, '~/private-shows'],
  ['spy', phrase`Spy shows`, '~/private-shows/spy-cam-shows'],
  ['ticket', phrase`Ticket shows`, '~/private-shows/ticket-cam-shows'],
  ['girls', phrase`Women`, '/girls', 'f'],
  ['couples', phrase`Couples`, '/couples', 'c'],
  ['men', phrase`Men`, '/men', 'm'],
  ['trans', phrase`Trans`, '/trans', 't'],
];

function chosenBy({ user }: Visitor): string[] {
  const saved = valuesIn(settingsOf(user).home_custom);
  return saved.length > 0 ? saved : STANDARD_CHOICE;
}

export function serveHome({ platform: { db }, account }: BrowseParts, listAt: ListAt): void {
  async function sectionsFor(genderHide = ''): Promise<HomeSection[]> {
    const hidden = valuesIn(genderHide).toSorted();
    const choice = GENDER_CHOICES.find(
      (one) => one !== 'all' && GENDERS_HIDDEN_BY[one] === hidden.join(),
    );
    const base = `/${SEGMENT_OF[choice ?? 'all']}`;
    const lists = SECTIONS.filter(([, , , gender = '']) => !hidden.includes(gender)).map(
      ([key, title, path]) => ({ key, title, path: path.replace('~', base) }),
    );
    const tags = (await approvedTags(db.root)).map((slug) => ({
      key: `tag:${slug}`,
      title: `#${slug}`,
      path: `${base}/tag/${slug}-cams`,
    }));
    return [...lists, ...tags];
  }

  account.router.handle(homeRoutes.sections, async ({ visitor, query }) => ({
    ...OK,
    sectionList: await sectionsFor(query['gender-hide']),
    chosenList: chosenBy(visitor),
  }));

  account.router.handle(homeRoutes.custom, async ({ visitor, query }) => {
    const offered = await sectionsFor(query['gender-hide']);
    const chosen = chosenBy(visitor).flatMap((key) => offered.find((one) => one.key === key) ?? []);
    const sectionList = [];
    for (const section of chosen) {
      const page = { ...query, perPage: ROOMS_IN_SECTION };
      const { userList, totalCount } = await listAt(visitor, segmentsOf(section.path), page);
      sectionList.push({ ...section, userList, totalCount });
    }
    return { ...OK, sectionList };
  });

  account.router.handle(homeRoutes.save, async ({ visitor, body }) => {
    const offered = await sectionsFor();
    const key = body.sectionList.find((given) => !offered.some((one) => one.key === given));
    if (key !== undefined) throw browseRefusals.unknown_section({ field: 'sectionList', key });
    const change = { home_custom: [...new Set(body.sectionList)].join(), home_layout: 'custom' };
    await db.transaction((tx) => account.updateSettings(tx, visitor.user.id, change));
    return OK;
  });
}
