import { sql } from 'kysely';
import { RATE_RANGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import { phrase } from '#protocol/phrase.ts';
import * as facts from './facts.ts';
import { liveFirst, livesIn, priceIs, requireTags, speaks } from './filters.ts';
import { capitalised, linksOf, oneOf, type Address, type Asking, type List } from './list.ts';
import { REGION_NAMES } from './regions.ts';

const rangeLabel = (from = '', to?: string): string =>
  to === undefined ? from : to === '999' ? `${from}+` : `${from}–${to}`;

const priceTab = (range: string): string => phrase`${range} tokens`;

const PRIVATE_TABS = linksOf({
  '/private-shows': phrase`All`,
  '/private-shows/top-rated': phrase`Top rated`,
  '/private-shows/cam2cam': phrase`Cam2cam`,
  '/private-shows/cam2cam/top-rated': phrase`Top cam2cam`,
  '/private-shows/exclusive-available-now': phrase`Exclusive`,
  '/private-shows/spy-cam-shows': phrase`Spy`,
  '/private-shows/ticket-cam-shows': phrase`Tickets`,
  ...Object.fromEntries(
    RATE_RANGES.map((range) => [
      `/private-shows/rate/${range.replace('-', '/')}`,
      priceTab(rangeLabel(...range.split('-'))),
    ]),
  ),
});

const STAR_TABS = linksOf({
  '/leaders': phrase`This hour`,
  '/sodastars': phrase`Today`,
  '/sodastars/30days': phrase`30 days`,
  '/sodastars/top2000': phrase`Top 2000`,
});

const VERSUS_TABS = linksOf({
  '/versus': phrase`Battling now`,
  '/versus-leaderboard': phrase`Today`,
  '/versus-leaderboard/30days': phrase`30 days`,
  '/versus-leaderboard/all-time': phrase`All time`,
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
    ...(path && { parent: { label: phrase`Private shows`, path: '/private-shows' } }),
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
    about:
      days === 1
        ? phrase`The {who} whom viewers have supported most since midnight UTC.`
        : phrase`The {who} whom viewers have supported most in ${days} days.`,
    scores: facts.earnedInDays(parts.platform.clock, days),
  }),
];

const versusBoard = (path: string, period: string, days?: number): Address => [
  `/versus-leaderboard${path}`,
  ({ parts }) => ({
    ...{ layout: 'leaderboard', tabs: VERSUS_TABS, most: 100 },
    title: phrase`Versus winners ${period}: {who}`,
    about: phrase`The {who} with the most versus wins ${period}.`,
    scores: facts.versusWins(parts.platform.clock, days),
  }),
];

/** Each of these follows `/girls`, `/couples`, `/men`, `/trans` or `/everyone`. */
// prettier-ignore
export const GENDERED_ADDRESSES: Address[] = [
  ['', () => ({ title: phrase`{who} live now`, about: phrase`Watch {who} on free live cams, chat and tip.` })],
  ['/new', ({ parts }) => ({
    title: phrase`New {who}`,
    about: phrase`{who} whose first broadcast was in the last 30 days.`,
    where: [facts.isNew(parts.platform.clock)],
  })],
  ['/top-rated', ({ parts: { shows } }) => ({
    title: phrase`Top-rated {who}`,
    about: phrase`The {who} whom viewers rate highest.`,
    where: [facts.has(shows.sql.rating)],
    order: liveFirst(sql`${shows.sql.rating} desc`),
  })],
  ['/control-her', () => ({
    title: phrase`{who} with toy control`,
    about: phrase`Live {who} who let viewers control a toy.`,
    where: [facts.isLive, facts.has(facts.controlRate)],
  })],
  ['/versus', () => ({
    title: phrase`{who} in versus battles`,
    about: phrase`{who} who are competing head to head right now.`,
    where: [facts.isLive, facts.isInVersus],
    tabs: VERSUS_TABS,
  })],
  ['/leaders', ({ parts }) => ({
    title: phrase`This hour’s leaders: {who}`,
    about: phrase`The {who} whom viewers have supported most since the hour began.`,
    scores: facts.earnedThisHour(parts.platform.clock),
    layout: 'leaderboard', tabs: STAR_TABS, most: 100,
  })],
  stars('', phrase`Today’s stars: {who}`, 1, 100),
  stars('/30days', phrase`Stars of 30 days: {who}`, 30, 100),
  stars('/top2000', phrase`Top 2000 stars: {who}`, 30, 2000),
  versusBoard('', phrase`today`, 1),
  versusBoard('/30days', phrase`in 30 days`, 30),
  versusBoard('/all-time', phrase`of all time`),

  shows('', phrase`Private shows with {who}`, phrase`{who} who offer one-to-one shows, priced by the minute.`,
    (offers) => ({ where: [facts.has(offers.privatePrice)] })),
  shows('/top-rated', phrase`Top-rated private shows with {who}`, phrase`The private shows that viewers rate highest.`,
    (offers) => bestPrivates(offers)),
  shows('/cam2cam', phrase`Cam2cam with {who}`, phrase`{who} who will watch your camera in a private show.`,
    (offers) => ({ where: [facts.has(offers.privatePrice), offers.allowsCam2cam] })),
  shows('/cam2cam/top-rated', phrase`Top-rated cam2cam with {who}`, phrase`The best-rated {who} who offer cam2cam.`,
    (offers) => bestPrivates(offers, offers.allowsCam2cam)),
  shows('/spy-cam-shows', phrase`Spy shows with {who}`, phrase`Private shows under way whose model lets others watch.`,
    (offers) => ({ where: [facts.isLive, facts.has(offers.spyPrice)] })),
  shows('/ticket-cam-shows', phrase`Ticket shows with {who}`, phrase`Group shows for the price of one ticket.`,
    (offers) => ({ where: [facts.has(offers.ticketPrice)] })),
  shows('/exclusive-available-now', phrase`Exclusive shows with {who}`, phrase`{who} who are free now for a show that nobody else can watch.`,
    (offers, { parts }) => ({
      where: [facts.has(offers.exclusivePrice), sql`${parts.room.sql.status} in ('online', 'standby')`],
    })),
  shows('/rate/:amount/:to?', '', phrase`{who} whose private shows fit your budget.`,
    (offers, { params: { amount, to } }) => ({
      where: [priceIs(offers.privatePrice, amount, to)],
      title: phrase`Private shows with {who} at ${rangeLabel(amount, to)} tokens a minute`,
    })),

  ['/language/:language', ({ params }) => {
    const language = capitalised(params.language ?? '');
    return {
      where: [speaks(params.language ?? '')],
      title: phrase`{who} who speak ${language}`,
      about: phrase`Chat in ${language} with {who} on live cams.`,
    };
  }],
  ['/region/:region', ({ params }) => {
    const region = REGION_NAMES[oneOf(REGIONS, params.region, 'region')];
    return { where: [livesIn(params.region)], title: phrase`{who} in ${region}`, about: phrase`Live cams of {who} from ${region}.` };
  }],
  ['/tag/:term/:term2?', async ({ parts, params: { term, term2 } }) => {
    const slugs = await requireTags(parts, [term ?? [], term2 ?? []].flat());
    const names = slugs.map((slug) => `#${slug}`).join(' and ');
    return {
      where: [facts.hasTags(slugs)],
      title: phrase`{who} tagged ${names}`,
      about: phrase`Live cams of {who} who describe their rooms with ${names}.`,
      canonicalPath: `/tag/${slugs.toSorted().join('/')}`,
      tag: slugs[0],
    };
  }],
  ['/search/:term?', ({ params: { term = '' } }) => ({ title: '', about: '', term })],
];
