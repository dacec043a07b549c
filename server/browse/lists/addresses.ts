import { sql } from 'kysely';
import { choiceOfSegment, SEGMENT_OF, type GenderChoice } from '#protocol/browse/rules.ts';
import { collectionPathOf, FIXED_COLLECTIONS } from '#protocol/browse/staff-routes.ts';
import { VOYEUR_PLACES } from '#protocol/browse/vocabulary.ts';
import { phrase } from '#protocol/phrase.ts';
import { findUserByName, type Visitor } from '#server/account/index.ts';
import type { BrowseParts } from '../parts.ts';
import * as facts from './facts.ts';
import { liveFirst } from './filters.ts';
import { GENDERED_ADDRESSES } from './gendered-addresses.ts';
import {
  capitalised,
  linksOf,
  noSuchList,
  oneOf,
  type Address,
  type Asking,
  type List,
} from './list.ts';

const VOYEUR_TABS = linksOf({
  '/voyeur-cams': phrase`All`,
  ...Object.fromEntries(
    VOYEUR_PLACES.map((place) => [`/voyeur-cams/${place}`, capitalised(place)]),
  ),
  '/voyeur-house': phrase`The house`,
  '/reallifecam': phrase`Everyday life`,
});

const category = sql`coalesce(users.settings ->> 'broadcast_category', 'solo')`;
/** Staff roles and flags about an account's standing are nobody else's business. */
const PUBLIC_ROLES: Record<string, [title: string, test: facts.Condition]> = {
  model: [phrase`Models`, sql`true`],
  solo: [phrase`Solo models`, sql`${category} = 'solo'`],
  group: [phrase`Groups`, sql`${category} = 'group'`],
  dvr: [phrase`Rooms that you can rewind`, sql`'dvr' = any(users.flags)`],
  vr: [phrase`Rooms in VR`, sql`'vr' = any(users.flags)`],
};

const HOME: List = {
  title: phrase`Live now`,
  metaTitle: phrase`Free live cams`,
  about: phrase`Watch free live cams, chat with models, send tips and start private shows.`,
};
const moved = (redirect: string): List => ({ ...HOME, redirect });

const voyeurCams = (title: string, where = facts.has(facts.voyeurPlace)): List => ({
  ...{ title, where: [where], tabs: VOYEUR_TABS },
  about: phrase`Cameras that stay on all day, in homes whose residents have agreed to it.`,
});

async function collection({ platform }: BrowseParts, slug = ''): Promise<List> {
  const row = await platform.db.root
    .selectFrom('collections')
    .selectAll()
    .where('slug', '=', slug)
    .where('is_published', '=', true)
    .executeTakeFirst();
  if (!row) throw noSuchList('no such collection is published');
  return {
    title: row.title,
    about: row.description || phrase`${row.title}: rooms chosen by our team.`,
    footerHtml: row.footer_html,
    where: [facts.isInCollection(slug)],
    canonicalPath: collectionPathOf(slug),
  };
}

async function studio({ parts, params: { studio = '' } }: Asking): Promise<List> {
  const { rows } = await sql<{ name: string }>`
    select name from studio_models where slug = ${studio} limit 1`.execute(parts.platform.db.root);
  const [row] = rows;
  if (!row) throw noSuchList('no studio has that name');
  return {
    title: row.name,
    about: phrase`Live cams from the studio ${row.name}.`,
    where: [facts.isInStudio(studio)],
  };
}

/** A place in the house, or the name of one of its cameras. */
async function voyeurPart({ parts, visitor, params: { name = '' } }: Asking): Promise<List> {
  const { root } = parts.platform.db;
  if (VOYEUR_PLACES.some((place) => place === name))
    return {
      ...voyeurCams(`${capitalised(name)} cams`, sql`${facts.voyeurPlace} = ${name}`),
      canonicalPath: `/voyeur-cams/${name}`,
    };
  const model = await findUserByName(root, name);
  if (model && !(await parts.access.denial(root, visitor, model, 'page')))
    return moved(`/${model.username}`);
  throw noSuchList(`the place must be one of ${VOYEUR_PLACES.join(', ')}`);
}

/** Searches for these words lead to their own pages. */
const NAMED_SEARCHES = ['girls', 'couples', 'men', 'trans', 'reallifecam', 'voyeur-house'];

const idOf = ({ user }: Visitor): number => user?.id ?? 0;

// prettier-ignore
const ADDRESSES: Address[] = [
  ['', () => HOME],
  ['/leaderboard', () => moved('/everyone/sodastars')],
  ['/tikichat', () => ({ title: phrase`Tikichat`, about: phrase`Meet someone new on camera, or pick a live room.` })],
  ['/multi-filter', () => ({ title: phrase`Find your match`, about: phrase`Combine gender, language, location, price and tags.` })],
  ['/models', () => ({
    title: phrase`All models`, about: phrase`Every model on the site, from A to Z.`,
    layout: 'ordered', order: [sql`lower(users.display_name)`],
  })],
  ['/top', () => ({
    title: phrase`Top models`, about: phrase`The most followed models, with their best pictures and videos.`,
    layout: 'top', order: [sql`listings.followers desc`, sql`listings.model_id`],
  })],
  ['/for-you', ({ visitor }) => ({
    title: phrase`For you`, about: phrase`Rooms like the ones that you follow and visit.`, isPersonal: true,
    ...(visitor.user && {
      order: [...liveFirst(sql`${facts.isFollowedBy(idOf(visitor))} desc`), sql`${facts.sharedTags(idOf(visitor))} desc`],
    }),
  })],
  ['/followed', ({ visitor }) => ({
    title: phrase`Following`, about: phrase`The models whom you follow.`,
    where: [facts.isFollowedBy(idOf(visitor))], isPersonal: true,
  })],
  ['/view-history', ({ visitor }) => ({
    title: phrase`Recently watched`, about: phrase`The rooms that you have visited. Only you can see this.`,
    scores: facts.visitsOf(idOf(visitor)), layout: 'ordered', isPersonal: true,
  })],
  ['/ai-girlfriend', () => ({
    title: phrase`AI companions`, about: phrase`Characters run by software, and models whose AI bot chats while they are away.`,
    where: [facts.hasAiBot],
  })],
  ['/browse-role/:role', ({ params }) => {
    const role = oneOf(Object.keys(PUBLIC_ROLES), params.role?.toLowerCase(), 'role');
    const [what = '', test = sql<boolean>`false`] = PUBLIC_ROLES[role] ?? [];
    return { title: what, about: phrase`${what} on live cams.`, where: [test] };
  }],
  ['/browse-studio/:studio', studio],
  ['/voyeur-cams', () => voyeurCams(phrase`Voyeur cams`)],
  ['/voyeur-house', () => voyeurCams(phrase`The voyeur house`)],
  ...['voyeur-cams', 'voyeur-house', 'reallifecam'].map((name): Address => [`/${name}/:name`, voyeurPart]),
  ...FIXED_COLLECTIONS.map((slug): Address => [`/${slug}`, ({ parts }) => collection(parts, slug)]),
  ['/collection/:slug', ({ parts, params }) => collection(parts, params.slug)],
  ['/search/voyeurcam-casa-salsa', ({ parts }) => collection(parts, 'casa-salsa')],
  ['/search/:term?', ({ params: { term = '' } }) => ({
    title: '', about: '', term,
    ...(NAMED_SEARCHES.includes(term.toLowerCase()) && { redirect: `/${term.toLowerCase()}` }),
  })],
];

function match(pattern: string, segments: string[]): Asking['params'] | undefined {
  const names = pattern.split('/').slice(1);
  const params: Asking['params'] = {};
  // A search takes all that follows, slashes and all.
  const given = names.at(-1) === ':term?' ? [segments[0], segments.slice(1).join(' ')] : segments;
  if (given.length > names.length) return undefined;
  for (const [index, name] of names.entries()) {
    const value = given[index];
    if (!name.startsWith(':') ? name !== value : value === undefined && !name.endsWith('?'))
      return undefined;
    if (name.startsWith(':')) params[name.replace(/\W/g, '')] = value;
  }
  return params;
}

const FIRST_SEGMENTS = new Set([
  ...Object.values(SEGMENT_OF),
  ...ADDRESSES.map(([pattern]) => pattern.split('/')[1] ?? ''),
]);

/** Whether an address is one of ours, be it a list or a 404. */
export const isListAddress = ([first = '']: string[]): boolean => FIRST_SEGMENTS.has(first);

export interface Found {
  list: List;
  /** Undefined where the address names none. */
  gender: GenderChoice | undefined;
}

/** Looks an address up in the table. It throws `list_not_found`. */
export async function findList(
  parts: BrowseParts,
  visitor: Visitor,
  segments: string[],
): Promise<Found> {
  const gender = choiceOfSegment(segments[0]);
  const [table, rest] = gender ? [GENDERED_ADDRESSES, segments.slice(1)] : [ADDRESSES, segments];
  for (const [pattern, describe] of table) {
    const params = match(pattern, rest);
    if (params) return { gender, list: await describe({ parts, visitor, params }) };
  }
  throw noSuchList('no list has this address');
}
