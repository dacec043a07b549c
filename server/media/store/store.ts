import type { MediaParts } from '../parts.ts';
import type { Uploads } from '../uploads/uploads.ts';
import type { Catalogue } from './catalogue.ts';
import type { Publishing } from './publishing.ts';
import type { Viewing } from './viewing.ts';
import type { Withholding } from './withholding.ts';

/** What the store's routes are built on. */
export interface Store extends MediaParts {
  uploads: Uploads;
  catalogue: Catalogue;
  viewing: Viewing;
  publishing: Publishing;
  withholding: Withholding;
}
