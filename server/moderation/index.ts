import type { ReportKind, ReportReason } from '#protocol/moderation/cases.ts';
import { forbiddenTermIn } from '#protocol/moderation/terms.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { createCaseActions } from './cases/actions.ts';
import { createDesk } from './cases/desk.ts';
import { addOwnKinds } from './cases/own-kinds.ts';
import { serveReports } from './cases/public-routes.ts';
import { serveCases } from './cases/staff-routes.ts';
import type { Intake } from './cases/intake.ts';
import type { Removal } from './cases/profile-removal.ts';
import { isHeld, type Holdable } from './holds.ts';
import type { ModerationParts } from './parts.ts';
import type { Reportable } from './reportable.ts';
import { createDoor, type Door } from './rooms/door.ts';
import { createMarks } from './rooms/marks.ts';
import { serveRoomModeration } from './rooms/serve.ts';
import { forbiddenTerms, screenText, type Texts } from './screening.ts';
import { serveLiveRooms } from './staff/live.ts';
import { serveMonthlyReport } from './staff/monthly.ts';
import { serveAuditLog, serveSiteTerms } from './staff/records.ts';
import { serveUsers } from './staff/users.ts';
import { describeWarnings } from './warnings.ts';

export type { Captured, Reportable } from './reportable.ts';
export { staffIds } from './people.ts';
export { moderationSettings } from './settings.ts';
export { moderationMigrations } from './tables.ts';

export interface Moderation extends Door {
  /** Files a report in nobody's name. Call it outside any transaction. */
  report: (what: {
    kind: ReportKind;
    id: string;
    reason: ReportReason;
    details: string;
  }) => Promise<void>;
  /** Files a report about something that only its reporter could capture. */
  file: Intake['file'];
  /** Files a report without evidence, if and only if the transaction commits. */
  fileIn: Intake['add'];
  isBanned: (db: Reader, modelId: number, userId: number) => Promise<boolean>;
  /** Lets a higher area have one kind of its things reported, captured and taken down. */
  addReportable: (kind: ReportKind, reportable: Reportable) => void;
  /** Lets a higher area take its part of a profile down with the rest. The id is the user's. */
  onProfileRemoval: (removal: Removal) => void;
  /** Whatever deletes files or rows asks first. What is held may be hidden, but must be kept. */
  isHeld: (db: Reader, thing: Holdable) => Promise<boolean>;
  /** Throws `forbidden_term`, naming the field, if a text suggests a minor or non-consent. */
  screenText: (db: Reader, texts: Texts) => Promise<void>;
  /** The term for which {@link screenText} would refuse this text, if any. */
  forbiddenTermIn: (db: Reader, text: string) => Promise<string | undefined>;
}

export function createModeration(parts: ModerationParts): Moderation {
  const marks = createMarks(parts);
  const desk = createDesk(parts);
  const actions = createCaseActions(desk);
  serveRoomModeration(parts, marks);
  addOwnKinds(desk, marks);
  serveReports(desk);
  serveCases(desk, actions);
  serveLiveRooms(desk);
  serveUsers(desk, actions);
  serveMonthlyReport(parts);
  serveSiteTerms(parts);
  serveAuditLog(parts);
  describeWarnings(parts);
  parts.account.screenTextWith(screenText);

  return {
    ...createDoor(marks),
    async report({ kind, id, ...filing }) {
      const target = await desk.intake.capture(kind, id, null);
      if (target) await desk.intake.file(target, { ...filing, reporterId: null });
    },
    file: desk.intake.file,
    fileIn: desk.intake.add,
    isBanned: async (db, modelId, userId) =>
      (await marks.statesOf(db, modelId, userId)).includes('banned'),
    onProfileRemoval: (removal) => void desk.profileRemovals.push(removal),
    addReportable: (kind, reportable) => void desk.reportables.set(kind, reportable),
    isHeld: (db, thing) => isHeld(db, thing, parts.platform.clock.date()),
    screenText,
    forbiddenTermIn: async (db, text) => forbiddenTermIn(text, await forbiddenTerms(db)),
  };
}
