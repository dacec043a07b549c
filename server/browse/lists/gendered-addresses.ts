import { sql } from 'kysely';
import { RATE_RANGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import * as facts from './facts.ts';
import { liveFirst, livesIn, priceIs, requireTags, speaks } from './filters.ts';
import { capitalised, linksOf, oneOf, type Address, type Asking, type List } from './list.ts';
import { REGION_NAMES } from './regions.ts';

const rangeLabel = (from = '', to?: string): string =>
  to === undefined ? from : to === '999' ? `${from}+` : `${from}–${to}`;

const PRIVATE_TABS = linksOf({
  '/private-shows': 'All',
  '/private-shows/top-rated': 'Top rated',
  '/private-shows/cam2cam': 'Cam2cam',
  '/private-shows/cam2cam/top-rated': 'Top cam2cam',
  '/private-shows/exclusive-available-now': 'Exclusive',
  '/private-shows/spy-cam-shows': 'Spy',
  '/private-shows/ticket-cam-shows': 'Tickets',
  ...Object.fromEntries(
    RATE_RANGES.map((range) => [
      `/private-shows/rate/${range.replace('-', '/')}`,
      `${rangeLabel(...range.split('-'))} tokens`,
    ]),
  ),
});

const STAR_TABS = linksOf({
  '/leaders': 'This hour',
  '/sodastars': 'Today',
  '/sodastars/30days': '30 days',
  '/sodastars/top2000': 'Top 2000',
});

const VERSUS_TABS = linksOf({
  '/versus': 'Battling now',
  '/versus-leaderboard': 'Today',
  '/versus-leaderboard/30days': '30 days',
  '/versus-leaderboard/all-time': 'All time',
});

type Offers = Asking['parts']['shows']['sql'];

/** A list of paid shows. `where` is given the prices and ratings of each room. */
const shows = (
  path: string,
  title: string,
  about: string,
  select: (offers: Offers, asking: Asking) => Partial<List>,
): Address => [
  `/private-shows${path}`,
  (asking) => ({
    ...{ title, about, tabs: PRIVATE_TABS },
    ...(path && { parent: { label: 'Private shows', path: '/private-shows' } }),
    ...select(asking.parts.shows.sql, asking),
  }),
];

const bestPrivates = (offers: Offers, ...more: facts.Condition[]): Partial<List> => ({
  where: [facts.has(offers.privatePrice), facts.has(offers.privateRating), ...more],
  order: liveFirst(sql`${offers.privateRating} desc`),
});

const stars = (path: string, title: string, days: number, most: number): Address => [
  `/sodastars${path}`,
  ({ parts }) => ({
    ...{ title, most, layout: 'leaderboard', tabs: STAR_TABS },
    about: `The {who} whom viewers have supported most ${days === 1 ? 'since midnight UTC' : `in ${days} days`}.`,
    scores: facts.earnedInDays(parts.platform.clock, days),
  }),
];

const versusBoard = (path: string, period: string, days?: number): Address => [
  `/versus-leaderboard${path}`,
  ({ parts }) => ({
    ...{ layout: 'leaderboard', tabs: VERSUS_TABS, most: 100 },
    title: `Versus winners ${period}: {who}`,
    about: `The {who} with the most versus wins ${period}.`,
    scores: facts.versusWins(parts.platform.clock, days),
  }),
];

/** Each of these follows `/girls`, `/couples`, `/men`, `/trans` or `/everyone`. */
// prettier-ignore
export const GENDERED_ADDRESSES: Address[] = [
  ['', () => ({ title: '{who} live now', about: 'Watch {who} on free live cams, chat and tip.' })],
  ['/new', ({ parts }) => ({
    title: 'New {who}',
    about: '{who} whose first broadcast was in the last 30 days.',
    where: [facts.isNew(parts.platform.clock)],
  })],
  ['/top-rated', ({ parts: { shows } }) => ({
    title: 'Top-rated {who}',
    about: 'The {who} whom viewers rate highest.',
    where: [facts.has(shows.sql.rating)],
    order: liveFirst(sql`${shows.sql.rating} desc`),
  })],
  ['/control-her', () => ({
    title: '{who} with toy control',
    about: 'Live {who} who let viewers control a toy.',
    where: [facts.isLive, facts.has(facts.controlRate)],
  })],
  ['/versus', () => ({
    title: '{who} in versus battles',
    about: '{who} who are competing head to head right now.',
    where: [facts.isLive, facts.isInVersus],
    tabs: VERSUS_TABS,
  })],
  ['/leaders', ({ parts }) => ({
    title: 'This hour’s leaders: {who}',
    about: 'The {who} whom viewers have supported most since the hour began.',
    scores: facts.earnedThisHour(parts.platform.clock),
    layout: 'leaderboard', tabs: STAR_TABS, most: 100,
  })],
  stars('', 'Today’s stars: {who}', 1, 100),
  stars('/30days', 'Stars of 30 days: {who}', 30, 100),
  stars('/top2000', 'Top 2000 stars: {who}', 30, 2000),
  versusBoard('', 'today', 1),
  versusBoard('/30days', 'in 30 days', 30),
  versusBoard('/all-time', 'of all time'),

  shows('', 'Private shows with {who}', '{who} who offer one-to-one shows, priced by the minute.',
    (offers) => ({ where: [facts.has(offers.privatePrice)] })),
  shows('/top-rated', 'Top-rated private shows with {who}', 'The private shows that viewers rate highest.',
    (offers) => bestPrivates(offers)),
  shows('/cam2cam', 'Cam2cam with {who}', '{who} who will watch your camera in a private show.',
    (offers) => ({ where: [facts.has(offers.privatePrice), offers.allowsCam2cam] })),
  shows('/cam2cam/top-rated', 'Top-rated cam2cam with {who}', 'The best-rated {who} who offer cam2cam.',
    (offers) => bestPrivates(offers, offers.allowsCam2cam)),
  shows('/spy-cam-shows', 'Spy shows with {who}', 'Private shows under way whose model lets others watch.',
    (offers) => ({ where: [facts.isLive, facts.has(offers.spyPrice)] })),
  shows('/ticket-cam-shows', 'Ticket shows with {who}', 'Group shows for the price of one ticket.',
    (offers) => ({ where: [facts.has(offers.ticketPrice)] })),
  shows('/exclusive-available-now', 'Exclusive shows with {who}', '{who} who are free now for a show that nobody else can watch.',
    (offers, { parts }) => ({
      where: [facts.has(offers.exclusivePrice), sql`${parts.room.sql.status} in ('online', 'standby')`],
    })),
  shows('/rate/:amount/:to?', '', '{who} whose private shows fit your budget.',
    (offers, { params: { amount, to } }) => ({
      where: [priceIs(offers.privatePrice, amount, to)],
      title: `Private shows with {who} at ${rangeLabel(amount, to)} tokens a minute`,
    })),

  ['/language/:language', ({ params: { language = '' } }) => ({
    where: [speaks(language)],
    title: `{who} who speak ${capitalised(language)}`,
    about: `Chat in ${capitalised(language)} with {who} on live cams.`,
  })],
  ['/region/:region', ({ params: { region } }) => {
    const name = REGION_NAMES[oneOf(REGIONS, region, 'region')];
    return { where: [livesIn(region)], title: `{who} in ${name}`, about: `Live cams of {who} from ${name}.` };
  }],
  ['/tag/:term/:term2?', async ({ parts, params: { term, term2 } }) => {
    const slugs = await requireTags(parts, [term ?? [], term2 ?? []].flat());
    const names = slugs.map((slug) => `#${slug}`).join(' and ');
    return {
      where: [facts.hasTags(slugs)],
      title: `{who} tagged ${names}`,
      about: `Live cams of {who} who describe their rooms with ${names}.`,
      canonicalPath: `/tag/${slugs.toSorted().join('/')}`,
      tag: slugs[0],
    };
  }],
  ['/search/:term?', ({ params: { term = '' } }) => ({ title: '', about: '', term })],
];
