import type { ReportKind } from '#protocol/moderation/cases.ts';
import type { Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';

/** Something as it was when it was reported. */
export interface Captured {
  /** Its lasting id, where the one that was asked for can change, as a username can. */
  id?: string;
  /** Who made it. Null if the site did. */
  ownerId: number | null;
  /** One line for the queue. */
  title: string;
  /** Where staff can see it, from the site's root. */
  path: string | null;
  text?: string;
  /** Pictures or short clips, which are copied. A large original is kept by `isHeld` instead. */
  files?: { bytes: Uint8Array; type: string }[];
}

/** How an area takes part in reports about one kind of thing. */
export interface Reportable {
  /**
   * Undefined if there is no such thing, or if the reporter may not see it. The reporter is null
   * for staff and for takedown requests, which reach everything. It runs outside any transaction.
   */
  capture: (db: Reader, id: string, reporter: Visitor | null) => Promise<Captured | undefined>;
  /** Hides it from everyone, buyers included, and destroys nothing. Twice is harmless. */
  takeDown?: (tx: Tx, id: string) => Promise<unknown>;
  /** Undoes {@link takeDown}, when a report is dismissed or an appeal is granted. */
  restore?: (tx: Tx, id: string) => Promise<unknown>;
  /** The id of what is shown at this address on the site, for takedown requests. */
  locate?: (db: Reader, address: URL) => Promise<string | undefined>;
}

export type Reportables = Map<ReportKind, Reportable>;
