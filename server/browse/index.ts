import type { Reader } from '#server/platform/db/database.ts';
import { serveAlerts } from './alerts.ts';
import { serveCollections } from './collections.ts';
import { serveFeatured } from './featured.ts';
import { createFeatures, type Features } from './features.ts';
import { followersOf, serveFollows } from './follows.ts';
import { serveHistory } from './history.ts';
import { serveHome } from './home.ts';
import { serveLikes } from './likes.ts';
import { serveLists } from './list-routes.ts';
import { createLists, type ListAt } from './lists/lists.ts';
import { createRooms } from './lists/query.ts';
import { createPages, type DescribePage } from './pages.ts';
import type { BrowseParts } from './parts.ts';
import { serveProfiles } from './profiles.ts';
import { serveSitemap } from './sitemap.ts';
import { serveSwipe } from './swipe.ts';
import { serveTags } from './tag-routes.ts';
import { approvedTags } from './tags.ts';

export { writeCollection } from './collections.ts';
export { addFeaturedShow } from './featured.ts';
export { writeProfile } from './profile-store.ts';
export { browseSettings } from './settings.ts';
export { browseMigrations } from './tables.ts';

export interface Browse extends Features {
  listAt: ListAt;
  describePage: DescribePage;
  followersOf: typeof followersOf;
  approvedTags: (db: Reader) => Promise<string[]>;
}

export function createBrowse(parts: BrowseParts): Browse {
  const rooms = createRooms(parts);
  const listAt = createLists(parts, rooms);
  serveLists(parts, rooms, listAt);
  serveHome(parts, listAt);
  for (const serve of [serveTags, serveProfiles, serveLikes, serveFeatured, serveSitemap])
    serve(parts, rooms);
  for (const serve of [serveFollows, serveAlerts, serveHistory, serveCollections, serveSwipe])
    serve(parts);

  return {
    ...createFeatures(parts),
    ...{ listAt, followersOf, approvedTags },
    describePage: createPages(parts, listAt),
  };
}
