import { readFileSync } from 'node:fs';
import { BROWSE_PATHS } from '#views/browse/paths.ts';

/** An address, or a page with a link to one. `isMissing` says that the server may refuse it. */
export type Example = { isMissing?: boolean } & ({ path: string } | { from: string; link: RegExp });

const at = (path: string): Example => ({ path });
const missing = (path: string): Example => ({ path, isMissing: true });
const linked = (from: string, link: RegExp): Example => ({ from, link });

/** For each route that is no address by itself, or has nothing to show in the demo. */
const EXAMPLES: Record<string, Example[]> = {
  '/search/:term': [at('/search/ruby')],
  '/collection/*': [missing('/collection/none')],
  '/login/continue': [missing('/login/continue')],
  '/browse-role/*': [missing('/browse-role/none')],
  '/browse-studio/*': [missing('/browse-studio/none')],
  '/tags/:gender?': [at('/tags')],
  '/email/:step': [at('/email/approved'), at('/email/failed')],
  '/affiliates/*': [at('/affiliates'), at('/affiliates/referrals')],
  '/inbox/:username?': [at('/inbox'), at('/inbox/demo_model2')],
  '/legal/document/:id': [missing('/legal/document/none')],
  '/legal/takedown/:receipt': [missing('/legal/takedown/none')],
  '/legal/:slug': [at('/legal/terms')],
  '/redir/:key': [missing('/redir/none')],
  '/faq/:id': [linked('/faq', /^\/faq\/./)],
  '/p/:slug': [missing('/p/none')],
  '/feel-her': [missing('/feel-her')],
  '/irishcurse': [missing('/irishcurse')],
  '/wifeaway': [missing('/wifeaway')],
  '/broadcast/overlay': [missing('/broadcast/overlay')],
  '/support/:key': [missing('/support/none')],
  '/versus-tournament/:id?': [at('/versus-tournament')],
  '/ai/:username': [linked('/ai', /^\/ai\/./)],
  '/porn/model/:username': [linked('/porn/model', /^\/porn\/model\/./)],
  '/porn/video/:slug': [linked('/porn', /^\/porn\/video\/./)],
  '/:username/${kind}/:id': [linked('/media', /^\/[\w-]+\/(media\/.+|pictures|videos)\/\d+/)],
  '/:username': [at('/demo_live'), at('/demo_model2')],
};

/** Every route of `src/Pages.tsx`, which only a bundler can import. A new one needs an example. */
export function everyRoute(): Example[] {
  const source = readFileSync(new URL('../../src/Pages.tsx', import.meta.url), 'utf8');
  const table = source.slice(source.indexOf('const entries'), source.indexOf('const pages'));
  const listed = [...table.matchAll(/['`](\/[^'`]*)['`]/g)].map(([, path = '']) => path);
  return [...BROWSE_PATHS, ...listed].flatMap((route) => {
    const path = route.replace(/^\/:username\//, '/demo_model2/').replace(/\/\*$/, '');
    if (route in EXAMPLES) return EXAMPLES[route] ?? [];
    if (path.includes(':')) throw new Error(`Give ${route} an example in e2e/support/routes.ts.`);
    return at(path);
  });
}
