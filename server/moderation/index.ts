import type { ReportKind } from '#protocol/moderation/cases.ts';
import { forbiddenTermIn } from '#protocol/moderation/terms.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { isHeld, type Holdable } from './holds.ts';
import type { Reportable, Reportables } from './reportable.ts';
import { forbiddenTerms, screenText, type Texts } from './screening.ts';

export type { Captured, Reportable } from './reportable.ts';
export { moderationMigrations } from './tables.ts';

export interface Moderation {
  /** Lets a higher area have one kind of its things reported, captured and taken down. */
  addReportable: (kind: ReportKind, reportable: Reportable) => void;
  /** Whatever deletes files or rows asks first. What is held may be hidden, but must be kept. */
  isHeld: (db: Reader, thing: Holdable) => Promise<boolean>;
  /** Throws `forbidden_term`, naming the field, if a text suggests a minor or non-consent. */
  screenText: (db: Reader, texts: Texts) => Promise<void>;
  /** The term for which {@link screenText} would refuse this text, if any. */
  forbiddenTermIn: (db: Reader, text: string) => Promise<string | undefined>;
}

export function createModeration({ platform }: { platform: Platform }): Moderation {
  const reportables: Reportables = new Map();

  return {
    addReportable: (kind, reportable) => void reportables.set(kind, reportable),
    isHeld: (db, thing) => isHeld(db, thing, platform.clock.date()),
    screenText,
    forbiddenTermIn: async (db, text) => forbiddenTermIn(text, await forbiddenTerms(db)),
  };
}
