import escapeHtml from 'escape-html';
import type { PageFacts } from '#protocol/shell/pages.ts';

interface Site {
  name: string;
  url: string;
  socialImageUrl: string | undefined;
}

const DESCRIPTION = 'Live video chat for adults. Watch, chat and tip.';

const meta = (attribute: 'name' | 'property', name: string, content: string): string =>
  `<meta ${attribute}="${name}" content="${escapeHtml(content)}" />`;

function headOf(facts: PageFacts, site: Site): string {
  const title = facts.title ? `${facts.title} · ${site.name}` : site.name;
  const { description = DESCRIPTION, canonicalPath = '/', imagePath, status = 200 } = facts;
  const address = site.url + canonicalPath;
  const image = imagePath
    ? site.url + imagePath
    : (site.socialImageUrl ?? `${site.url}/social.jpg`);
  const preview = {
    site_name: site.name,
    type: 'website',
    title,
    description,
    url: address,
    image,
  };
  return [
    `<title>${escapeHtml(title)}</title>`,
    meta('name', 'description', description),
    `<link rel="canonical" href="${escapeHtml(address)}" />`,
    ...Object.entries(preview).map(([name, content]) => meta('property', `og:${name}`, content)),
    meta('name', 'twitter:card', imagePath ? 'summary' : 'summary_large_image'),
    ...(facts.isUnlisted || status !== 200 ? [meta('name', 'robots', 'noindex')] : []),
  ].join('\n    ');
}

function bodyOf({ body }: PageFacts): string {
  if (!body) return '';
  const links = (body.links ?? []).map(
    ({ label, path }) => `<li><a href="${escapeHtml(path)}">${escapeHtml(label)}</a></li>`,
  );
  return `<h1>${escapeHtml(body.h1)}</h1><ul>${links.join('')}</ul>${body.html ?? ''}`;
}

/** The built page, with what a search engine or a link preview needs to know of this address. */
export const writePage = (page: string, facts: PageFacts, site: Site): string =>
  page
    .replace(/<title>.*<\/title>/, () => headOf(facts, site))
    .replace('</noscript>', () => `${bodyOf(facts)}</noscript>`);
