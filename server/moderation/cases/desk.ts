import type { ModerationParts } from '../parts.ts';
import type { Reportables } from '../reportable.ts';
import { createCases, type Cases } from './cases.ts';
import { createEvidence, type Evidence } from './evidence.ts';
import { createIntake, type Intake } from './intake.ts';
import type { Removal } from './profile-removal.ts';

/** What the routes that deal with cases work with. */
export interface Desk extends ModerationParts {
  reportables: Reportables;
  /** The parts of a profile that higher areas keep. */
  profileRemovals: Removal[];
  cases: Cases;
  evidence: Evidence;
  intake: Intake;
}

export function createDesk(parts: ModerationParts): Desk {
  const reportables: Reportables = new Map();
  const cases = createCases(parts, reportables);
  const evidence = createEvidence(parts.platform);
  const intake = createIntake(parts.platform, reportables, cases, evidence);
  return { ...parts, reportables, profileRemovals: [], cases, evidence, intake };
}
