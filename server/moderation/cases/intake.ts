import { randomInt } from 'node:crypto';
import type { ReportKind, ReportReason } from '#protocol/moderation/cases.ts';
import type { Visitor } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Reportables } from '../reportable.ts';
import type { Cases, Target } from './cases.ts';
import type { Evidence } from './evidence.ts';
import { sealReport, type ReportContents } from './sealing.ts';
import type { CaseRow } from './tables.ts';

/** Without the letters that are misread when a number is copied by hand. */
const RECEIPT_LETTERS = '23456789ABCDEFGHJKMNPQRSTVWXYZ';

/** Such as `7KQ2-M9XD-4HTW-R3VB`. It is all that protects the request's status. */
export function newReceipt(): string {
  const letter = (): string => RECEIPT_LETTERS.charAt(randomInt(RECEIPT_LETTERS.length));
  return Array.from({ length: 4 }, () => letter() + letter() + letter() + letter()).join('-');
}

export interface Filing extends Partial<ReportContents> {
  reason: ReportReason;
  reporterId: number | null;
  receipt?: string;
  location?: string;
}

/** Turns what somebody points at into a case with evidence. */
export interface Intake {
  capture: (kind: ReportKind, id: string, reporter: Visitor | null) => Promise<Target | undefined>;
  /** What is shown at an address on this site. */
  locate: (address: string) => Promise<Target | undefined>;
  /** Stores a report. The caller keeps the evidence once the transaction has committed. */
  add: (tx: Tx, target: Target, filing: Filing) => Promise<CaseRow>;
  /** {@link add} and the evidence. `andThen` joins the transaction. */
  file: (
    target: Target,
    filing: Filing,
    andThen?: (tx: Tx, row: CaseRow) => Promise<unknown>,
  ) => Promise<CaseRow>;
}

/** People paste addresses with and without the scheme, and with and without `www`. */
function addressOn(site: string, text: string): URL | undefined {
  const given = /^(\/|https?:)/i.test(text) ? text : `https://${text}`;
  if (!URL.canParse(given, site)) return undefined;
  const address = new URL(given, site);
  const nameOf = ({ hostname }: URL): string => hostname.replace(/^www\./, '');
  return nameOf(address) === nameOf(new URL(site)) ? address : undefined;
}

export function createIntake(
  { db, vault, clock, url }: Platform,
  reportables: Reportables,
  cases: Cases,
  evidence: Evidence,
): Intake {
  const capture: Intake['capture'] = async (kind, id, reporter) => {
    const captured = await reportables.get(kind)?.capture(db.root, id, reporter);
    return captured && { ...captured, kind, id: captured.id ?? id };
  };

  const add: Intake['add'] = async (tx, target, filing) => {
    const { reason, receipt = newReceipt(), details = '', claimant = null } = filing;
    const row = await cases.open(tx, target, reason);
    await tx
      .insertInto('case_reports')
      .values({
        ...{ case_id: row.id, receipt, reason, reporter_id: filing.reporterId },
        location: filing.location ?? '',
        sealed: sealReport(vault, receipt, { details, claimant }),
        created_at: clock.date(),
      })
      .execute();
    return row;
  };

  return {
    capture,
    add,
    async locate(text) {
      const address = addressOn(url, text);
      if (!address) return undefined;
      // Higher areas come first, as an address of theirs may lie within a room's.
      for (const [kind, reportable] of [...reportables].reverse()) {
        const id = await reportable.locate?.(db.root, address);
        const target = id ? await capture(kind, id, null) : undefined;
        if (target) return target;
      }
      return undefined;
    },
    async file(target, filing, andThen) {
      const row = await db.transaction(async (tx) => {
        const opened = await add(tx, target, filing);
        await andThen?.(tx, opened);
        return opened;
      });
      await evidence.keep(row.id, target);
      return row;
    },
  };
}
