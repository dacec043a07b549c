import { sql } from 'kysely';
import { isReservedName } from '#protocol/account/rules.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { chosenGender, GENDERS_HIDDEN_BY, homePathOf } from '#protocol/browse/rules.ts';
import type { PageFacts, PageRequest } from '#protocol/shell/pages.ts';
import { fileUrl, findUserByName, type Visitor } from '#server/account/index.ts';
import { isListAddress } from './lists/addresses.ts';
import type { ListAt } from './lists/lists.ts';
import type { BrowseParts } from './parts.ts';
import { roomSeoOf } from './profiles.ts';

export type DescribePage = (visitor: Visitor, page: PageRequest) => Promise<PageFacts | undefined>;

const NOT_FOUND: PageFacts = { title: 'Page not found', status: 404 };
const PERSONAL = ['for-you', 'followed', 'view-history'];
/** What may follow a model's name in an address. */
const ROOM_PARTS = ['bio', 'media', 'pictures', 'videos', 'fanclub', 'fans'];

/** Titles, descriptions and statuses for the addresses of lists and rooms. */
export function createPages(
  { platform: { db }, access }: BrowseParts,
  listAt: ListAt,
): DescribePage {
  async function describeList(
    visitor: Visitor,
    { segments, query, cookies }: PageRequest,
  ): Promise<PageFacts> {
    const gender = segments.length === 0 ? chosenGender(query.gender, cookies.gender) : 'all';
    if (homePathOf(gender) !== '/') return { title: '', status: 302, redirect: homePathOf(gender) };
    const hidden = gender === 'f' ? GENDERS_HIDDEN_BY.f : '';
    const { seo, userList, tabList, redirect, responseCode } = await listAt(visitor, segments, {
      'gender-hide': hidden,
    });
    const rooms = userList.map((room) => ({ label: room.displayName, path: `/${room.username}` }));
    return {
      title: seo.metaTitle,
      description: seo.metaDescription,
      status: responseCode,
      redirect: redirect ?? undefined,
      canonicalPath: seo.canonicalPath,
      parents: seo.breadcrumbList.slice(1, -1),
      isUnlisted: segments.slice(0, 2).includes('search') || PERSONAL.includes(segments[0] ?? ''),
      body: {
        h1: seo.h1,
        html: seo.footerHtml,
        links: [...rooms, ...tabList, ...seo.breadcrumbList],
      },
    };
  }

  async function describeRoom(visitor: Visitor, { segments, isFromOutside }: PageRequest) {
    const [name = '', part] = segments;
    if (/^[\w-]+-ai$/i.test(name)) return { title: '', status: 301, redirect: `/ai/${name}` };
    const model = await findUserByName(db.root, name);
    if (!model || (await access.denial(db.root, visitor, model, 'page')) === 'room_not_found')
      return isReservedName(name) ? undefined : NOT_FOUND;
    if (part && !ROOM_PARTS.includes(part)) return NOT_FOUND;
    if (isFromOutside) {
      await sql`
        insert into room_referrals values (${model.id}, 1)
        on conflict (model_id) do update set arrivals = room_referrals.arrivals + 1`.execute(
        db.root,
      );
    }
    const { title, description, h1, fullBioHtml } = roomSeoOf(model);
    const titles: Record<string, string> = {
      bio: `About ${h1}`,
      media: `Pictures and videos by ${h1}`,
      fanclub: `${h1}’s fan club`,
      fans: `${h1}’s fans`,
    };
    return {
      title: (part && Object.hasOwn(titles, part) && titles[part]) || title,
      description,
      canonicalPath: ['', model.username, ...segments.slice(1).map(encodeURIComponent)].join('/'),
      parents: part ? [{ label: h1, path: `/${model.username}` }] : [],
      imagePath: fileUrl(model.avatar_file),
      body: { h1, html: fullBioHtml },
    };
  }

  return async (visitor, page) => {
    // The rest of /models belongs to signing up as one.
    if (page.segments[0] === 'models' && page.segments.length > 1) return undefined;
    if (!isListAddress(page.segments)) return describeRoom(visitor, page);
    return describeList(visitor, page).catch((error: unknown) => {
      if (browseRefusals.list_not_found.is(error)) return NOT_FOUND;
      throw error;
    });
  };
}
