import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CACHE_FOLDER = join(PROJECT_ROOT, '.cache/charts');
export const PICTURES_FOLDER = join(PROJECT_ROOT, 'docs/charts');
export const STATIC_SITE = join(PROJECT_ROOT, 'reports/charts/index.html');
