import { accountEvents } from '#protocol/account/events.ts';
import type { Settings } from '#protocol/account/settings.ts';
import { topic } from '#server/platform/bus.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import type { User } from './tables.ts';
import { settingsOf, writeUser, type UserChange } from './users.ts';

/** Something about this user, or one of their logins, has changed. */
export const userChanged = topic<{ userId: number }>('account.changed');

type SettingsReaction = (tx: Tx, user: User, change: Partial<Settings>) => unknown;

type SettingsPreparer = (user: User, change: Partial<Settings>) => Promise<Partial<Settings>>;
type UserReaction = (tx: Tx, user: User, change: UserChange) => unknown;

/** The only way to change a user, since whatever they have open must hear of it. */
export interface UserChanges {
  updateUser: (tx: Tx, id: number, change: UserChange) => Promise<User>;
  updateSettings: (tx: Tx, id: number, change: Partial<Settings>) => Promise<User>;
  /** The reaction joins the transaction that changes the settings. */
  onSettingsChange: (reaction: SettingsReaction) => void;
  /** Lets an area replace what a user asks for before it is stored, as a password with its id. */
  prepareSettings: (prepare: SettingsPreparer) => void;
  /** The change as it is to be stored. Call it outside a transaction. */
  preparedSettings: SettingsPreparer;
  /** The same, for {@link updateUser}. */
  onUserChange: (reaction: UserReaction) => void;
}

export function createUserChanges({ bus, outbox }: Platform): UserChanges {
  const reactions: SettingsReaction[] = [];
  const preparers: SettingsPreparer[] = [];
  const userReactions: UserReaction[] = [];
  const announce = (tx: Tx, userId: number): void =>
    afterCommit(tx, () => bus.publish(userChanged, { userId }));

  return {
    async updateUser(tx, id, change) {
      announce(tx, id);
      const user = await writeUser(tx, id, change);
      for (const react of userReactions) await react(tx, user, change);
      return user;
    },
    async updateSettings(tx, id, change) {
      announce(tx, id);
      const user = await writeUser(tx, id, {}, change);
      outbox.publish(tx, channels.user(id), accountEvents.settings, { settings: settingsOf(user) });
      if (change.invisible_mode_level !== undefined) {
        outbox.publish(tx, channels.user(id), accountEvents.invisibleMode, {
          username: user.username,
          invisible_mode_level: Number(change.invisible_mode_level),
        });
      }
      for (const react of reactions) await react(tx, user, change);
      return user;
    },
    onUserChange: (reaction) => void userReactions.push(reaction),
    onSettingsChange: (reaction) => void reactions.push(reaction),
    prepareSettings: (prepare) => void preparers.push(prepare),
    async preparedSettings(user, asked) {
      const change = { ...asked };
      for (const prepare of preparers) Object.assign(change, await prepare(user, asked));
      return change;
    },
  };
}
