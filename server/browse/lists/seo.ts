import type { ListingPage, PageLink } from '#protocol/browse/routes.ts';
import { SEGMENT_OF, type GenderChoice } from '#protocol/browse/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import type { Found } from './addresses.ts';
import { capitalised } from './list.ts';

const WHO: Record<GenderChoice, string> = {
  all: phrase`models`,
  f: phrase`women`,
  c: phrase`couples`,
  m: phrase`men`,
  t: phrase`trans models`,
};

/** A list's headings, tabs and breadcrumbs, with its gender written into them. */
export function describeList(
  { list, gender }: Found,
  path: string,
): Pick<ListingPage, 'seo' | 'tabList'> {
  const who = WHO[gender ?? 'all'];
  const base = gender ? `/${SEGMENT_OF[gender]}` : '';
  const word = (text: string): string => (gender ? capitalised(text.replace('{who}', who)) : text);
  const below = (link: PageLink): PageLink => ({ ...link, path: base + link.path });

  const isSearch = list.term !== undefined;
  const h1 = isSearch
    ? list.term
      ? phrase`Results for “${list.term}”`
      : phrase`Search`
    : word(list.title);
  const description = isSearch ? phrase`Find models by name, tag or topic.` : word(list.about);
  const trail = [
    { label: phrase`Home`, path: '/' },
    ...(gender && gender !== 'all' && path !== base
      ? [{ label: capitalised(who), path: base }]
      : []),
    ...(list.parent ? [below(list.parent)] : []),
    ...(path === '/' ? [] : [{ label: h1, path }]),
  ];
  return {
    tabList: list.tabs?.map(below) ?? [],
    seo: {
      ...{ h1, description, metaTitle: list.metaTitle ?? h1, breadcrumbList: trail },
      metaDescription: path === '/' ? description : `${h1}. ${description}`,
      footerHtml: list.footerHtml ?? '',
      canonicalPath: list.canonicalPath ? base + list.canonicalPath : path,
    },
  };
}
