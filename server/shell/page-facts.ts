import type { FastifyReply, FastifyRequest } from 'fastify';
import { VARIANT_HOMES } from '#protocol/brands/site.ts';
import type { PageFacts, PageRequest } from '#protocol/shell/pages.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';
import { addressKey, type Visitor } from '#server/account/index.ts';
import { createLocalLimiter, rateSettings } from '#server/platform/limiter.ts';
import type { ShellParts } from './index.ts';

/** Undefined leaves the page to the next one. */
export type Describer = (visitor: Visitor, page: PageRequest) => Promise<PageFacts | undefined>;

/** Public pages that are neither lists nor rooms. Each also describes the addresses below it. */
const PAGES: Record<string, [title: string, description: string]> = {
  '/affiliates': ['Affiliates', 'Send us visitors, and earn a part of what they spend.'],
  '/ai': ['AI personas', 'Chat with characters that are run by software.'],
  '/exclusive-videos': ['Exclusive videos', 'Videos that you will find only here.'],
  '/faq': ['Questions and answers', 'How accounts, tokens, shows and privacy work here.'],
  '/games': ['Games', 'Live rooms with a wheel, dice, cards or a rocket.'],
  '/legal/records': ['Record-keeping statement', 'Who keeps the records of performers’ ages.'],
  '/legal/takedown': ['Report or remove content', 'Ask for content to be reviewed or removed.'],
  '/legal': ['Legal', 'The rules of this site, and your rights on it.'],
  '/login': ['Log in', 'Log in to chat, tip and follow your favourite models.'],
  '/media': ['Pictures and videos', 'Pictures and videos made by our models.'],
  '/models/signup': ['Become a model', 'Broadcast on your own terms and earn from your fans.'],
  '/most-liked': ['Most liked this week', 'The models whom members have liked most this week.'],
  '/porn': ['Free videos', 'Watch free videos by our models.'],
  '/porn-gifs': ['Free clips', 'Short looping clips by our models.'],
  '/press': ['Press', 'What has been written about us.'],
  '/register': ['Sign up', 'Make a free account to chat, tip and follow models.'],
  '/speed-date': ['Speed date', 'Meet a model face to face for a free minute.'],
  '/support': ['Support', 'Get help with your account, tokens or video.'],
  '/swipe': ['Swipe', 'Flick through live cams with one thumb.'],
  '/tags': ['Tags', 'Find live cams by what happens in them.'],
  '/versus-tournament': ['Versus tournament', 'Models compete head to head until one is left.'],
};

function fixedFacts(path: string): PageFacts {
  const known = Object.entries(PAGES).find(([start]) => `${path}/`.startsWith(`${start}/`));
  if (!known) return { title: '', isUnlisted: true };
  const [title, description] = known[1];
  return { title, description, body: { h1: title } };
}

const parentsOf = (path: string): PageFacts['parents'] =>
  Object.entries(PAGES)
    .filter(([start]) => path.startsWith(`${start}/`))
    .map(([start, [label]]) => ({ label, path: start }))
    .reverse();

/** A brand chooses where its home page leads, and may word it. */
export function brandedFacts(facts: PageFacts, url: string, site: SiteConfig['site']): PageFacts {
  if (!/^\/(\?|$)/.test(url)) return facts;
  const home = VARIANT_HOMES[site.variant];
  if (home) return { title: '', status: 302, redirect: home + url.slice(1) };
  const { meta_title, meta_description, h1_content } = site.custom_settings;
  return {
    ...facts,
    title: meta_title || facts.title,
    description: meta_description || facts.description,
    body: facts.body && { ...facts.body, h1: h1_content || facts.body.h1 },
  };
}

const decode = (segment: string): string =>
  (new URLSearchParams(`s=${segment.replace(/[&+]/g, encodeURIComponent)}`).get('s') ?? '').replace(
    /\p{Cc}/gu,
    ' ',
  );

export function createDescriber(
  { platform, account, browse }: ShellParts,
  describers: Describer[],
): (request: FastifyRequest, reply: FastifyReply) => Promise<PageFacts> {
  const limiter = createLocalLimiter(platform.clock);
  const { read } = platform.settings(rateSettings);

  return async (request, reply) => {
    const [path = '', search] = request.url.split('?', 2);
    const canonicalPath = path.replace(/(?<=.)\/$/, '');
    try {
      await limiter.take(addressKey(request.ip), read);
      const visitor = await account.visitors.ofRequest(request, reply);
      const page = {
        host: request.headers.host,
        segments: path.split('/').filter(Boolean).map(decode),
        query: Object.fromEntries(new URLSearchParams(search)),
        cookies: request.cookies,
        isFromOutside: request.headers['sec-fetch-site'] === 'cross-site',
      };
      let facts: PageFacts | undefined;
      for (const describe of [...describers, browse.describePage])
        facts ??= await describe(visitor, page);
      return { canonicalPath, parents: parentsOf(canonicalPath), ...(facts ?? fixedFacts(path)) };
    } catch (error) {
      // The client can still start, and explains a busy or failing server better than we could.
      request.log.debug({ err: error }, 'page not described');
      return { canonicalPath, title: '' };
    }
  };
}
