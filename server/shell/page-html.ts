import escapeHtml from 'escape-html';
import type { PageFacts } from '#protocol/shell/pages.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';

interface Site {
  config: Pick<SiteConfig, 'site' | 'theme' | 'customLogo'>;
  url: string;
  socialImageUrl: string | undefined;
}

const DESCRIPTION = 'Live video chat for adults. Watch, chat and tip.';

const meta = (attribute: 'name' | 'property', name: string, content: string): string =>
  `<meta ${attribute}="${name}" content="${escapeHtml(content)}" />`;

/** As schema.org data, which search engines show above a result. */
function breadcrumbsOf(
  { title, parents = [], canonicalPath = '/' }: PageFacts,
  site: Site,
): string {
  const trail = [
    { label: site.config.site.display_name, path: '/' },
    ...parents,
    ...(canonicalPath === '/' ? [] : [{ label: title, path: canonicalPath }]),
  ];
  const data = JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'BreadcrumbList',
    itemListElement: trail.map(({ label, path }, index) => ({
      '@type': 'ListItem',
      position: index + 1,
      name: label,
      item: site.url + path,
    })),
  });
  // Entities are not decoded within a script, and a name must not be able to end it.
  return `<script type="application/ld+json">${data.replaceAll('<', '\\u003c')}</script>`;
}

function headOf(facts: PageFacts, site: Site): string {
  const name = site.config.site.display_name;
  const title = facts.title ? `${facts.title} · ${name}` : name;
  const { description = DESCRIPTION, canonicalPath = '/', status = 200 } = facts;
  const imagePath = facts.imagePath ?? site.config.theme?.favicon_url ?? site.config.customLogo;
  const address = site.url + canonicalPath;
  const image = imagePath
    ? site.url + imagePath
    : (site.socialImageUrl ?? `${site.url}/social.jpg`);
  const preview = {
    site_name: name,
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
    facts.isUnlisted || status !== 200
      ? meta('name', 'robots', 'noindex')
      : breadcrumbsOf(facts, site),
  ].join('\n    ');
}

function bodyOf({ body }: PageFacts): string {
  if (!body) return '';
  const links = (body.links ?? []).map(
    ({ label, path }) => `<li><a href="${escapeHtml(path)}">${escapeHtml(label)}</a></li>`,
  );
  return `<h1>${escapeHtml(body.h1)}</h1><ul>${links.join('')}</ul>${body.html ?? ''}`;
}

/** The style sheet comes last, so that it overrides ours, and no CSS is ever written into HTML. */
function themed(page: string, { theme }: Site['config']): string {
  if (!theme) return page;
  const { css_url, favicon_url, force_dark_mode } = theme;
  return page
    .replace('<html', force_dark_mode ? '<html data-theme="dark" data-theme-forced' : '$&')
    .replace(/<link rel="((?:apple-touch-)?icon)"[^>]*>/g, (ours, rel: string) =>
      favicon_url ? `<link rel="${rel}" href="${escapeHtml(favicon_url)}" />` : ours,
    )
    .replace('</head>', () => `<link rel="stylesheet" href="${escapeHtml(css_url)}" /></head>`);
}

/** The built page, with what a search engine or a link preview needs to know of this address. */
export const writePage = (page: string, facts: PageFacts, site: Site): string =>
  themed(page, site.config)
    .replace(/<title>.*<\/title>/, () => headOf(facts, site))
    .replace('</noscript>', () => `${bodyOf(facts)}</noscript>`);
