import { SEGMENT_OF } from '#protocol/browse/rules.ts';

/** The addresses that the browse page serves. Below a `*`, the server says what exists. */
export const BROWSE_PATHS = [
  '/',
  '/search/:term',
  ...[
    ...Object.values(SEGMENT_OF),
    'search',
    'collection',
    'browse-role',
    'browse-studio',
    'voyeur-cams',
    'voyeur-house',
    'reallifecam',
  ].map((name) => `/${name}/*`),
  ...'for-you followed view-history top models leaderboard ai-girlfriend tikichat independent-romanian jb-cams julmodels casa-salsa'
    .split(' ')
    .map((name) => `/${name}`),
];
