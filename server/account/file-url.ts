import { pathOf } from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';

/** The key of a file on a model's profile. A new picture gets a new name, so caches stay right. */
export const profileFileKey = (userId: number, name: string): string =>
  `profiles/${userId}/${name}`;

/** The address of a profile file, such as an avatar. The access function guards it. */
export function fileUrl(key: string): string;
export function fileUrl(key: string | null): string | null;
export function fileUrl(key: string | null): string | null {
  if (key === null) return null;
  const [, userId, name] = key.split('/');
  return pathOf(shellRoutes.profileFile, { params: { userId, name } });
}
