import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Identity, Role } from '#protocol/account/user.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';

export type HubName = 'account' | 'creator' | 'admin';

/** The parts of the staff console, in order. The first has no heading. */
export const GROUPS = ['start', 'safety', 'money', 'site'] as const;

/** One entry in a hub's navigation. An area lists its own in `views/<area>/screens.ts`. */
export interface Screen {
  hub: HubName;
  /** Below the hub's address. Anything below it in turn goes to the same screen. */
  path: string;
  /** Only for the staff console. The default is `site`. */
  group?: (typeof GROUPS)[number];
  /** Lower comes first. */
  order: number;
  /** The link and the heading. */
  title: () => string;
  icon: LucideIcon;
  load: () => Promise<{ default: ComponentType }>;
  /** Who gets it, of those who may enter the hub. The server checks again. */
  show?: (identity: Identity, config: SiteConfig) => boolean;
}

/** Admins, and staff with one of these roles. */
export const staff =
  (...roles: Role[]) =>
  ({ user }: Identity): boolean =>
    user.isAdmin || user.user_roles.some((role) => roles.includes(role));

export const MAY_ENTER: Record<HubName, (identity: Identity) => boolean> = {
  account: () => true,
  creator: ({ user }) => user.type === 'model',
  admin: staff('SITE_MOD', 'FINANCE'),
};
