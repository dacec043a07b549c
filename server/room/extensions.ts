import type { SettingName } from '#protocol/account/settings.ts';
import type { ModelSettings } from '#protocol/room/records.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import type { User, Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { modelSettingsOf, SHOWN_SETTINGS } from './model-settings.ts';

/** Some fields of a record, at any depth. A list or a null replaces what was there. */
export type Fields<Value> = Value extends unknown[]
  ? Value
  : Value extends object
    ? { [Name in keyof Value]?: Fields<Value[Name]> }
    : Value;

type Given<Value> = Fields<Value> | undefined | Promise<Fields<Value> | undefined>;
type RecordSource = (db: Reader, visitor: Visitor, model: User) => Given<RoomRecord>;
type SettingsSource = (db: Reader, model: User) => Given<ModelSettings>;

/** How higher areas fill in the parts of a room that they own. */
export interface Extensions {
  /** Adds to the answer of `GET chat/react/{username}`. `authUser` stays null for a guest. */
  extendRecord: (source: RecordSource) => void;
  /**
   * Adds to `userSetting`, in the record and on the socket. The room hears anew when one of the
   * named account settings changes. After any other change, call `settingsChanged`.
   */
  extendSettings: (source: SettingsSource, accountSettings?: SettingName[]) => void;
}

export interface Extended extends Extensions {
  fillRecord: (db: Reader, visitor: Visitor, model: User, plain: RoomRecord) => Promise<RoomRecord>;
  settingsOf: (db: Reader, model: User) => Promise<ModelSettings>;
  isShown: (accountSetting: string) => boolean;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function merge<Value>(base: Value, fields: unknown): Value {
  if (fields === undefined) return base;
  if (!isRecord(base) || !isRecord(fields)) return fields as Value;
  const merged = Object.entries(fields).map(([name, part]) => [name, merge(base[name], part)]);
  return { ...base, ...Object.fromEntries(merged) } as Value;
}

export function createExtensions(): Extended {
  const recordSources: RecordSource[] = [];
  const settingsSources: SettingsSource[] = [];
  const shown = new Set(SHOWN_SETTINGS);

  return {
    extendRecord: (source) => void recordSources.push(source),
    extendSettings(source, accountSettings = []) {
      settingsSources.push(source);
      for (const name of accountSettings) shown.add(name);
    },
    async fillRecord(db, visitor, model, plain) {
      let record = plain;
      for (const source of recordSources) record = merge(record, await source(db, visitor, model));
      return { ...record, authUser: visitor.user && record.authUser };
    },
    async settingsOf(db, model) {
      let settings = modelSettingsOf(model);
      for (const source of settingsSources) settings = merge(settings, await source(db, model));
      return settings;
    },
    isShown: (name) => shown.has(name),
  };
}
