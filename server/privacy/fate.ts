import type { RetainedKind } from '#protocol/privacy/routes.ts';

/** Why rows stay for good. They then refer to a user who is only a number. */
export type Reason =
  /** Money moved, and the books must add up. */
  | 'books'
  /** A record of moderation or of what staff did, which has its own time limits. */
  | 'safety'
  /** It is also somebody else's, or says nothing about a person. */
  | 'impersonal';

export interface Options {
  /** Further columns by which a row goes with the user, without being theirs to export. */
  about?: string;
  /** Columns to leave out of the export, or `'*'` for the whole table. Secrets always are. */
  hide?: string;
  /** Encrypted columns to open for the export, each with its purpose in the vault. */
  open?: Record<string, (userId: number) => string>;
  /** For rows that stay: SQL assignments that take out what is personal. */
  blank?: string;
  /** For retained rows: assignments to make when their time is up, instead of deleting them. */
  thenBlank?: string;
  /** An SQL condition, where a table's rows have different fates. */
  only?: string;
  /** A row stays while a hold covers any other user whom it refers to. */
  isEvidence?: true;
}

/**
 * What export and deletion do with one table. `owners` names the columns, apart by spaces, that
 * make a row the user's own: each holds their id, or refers to a row that is theirs.
 */
export type Fate = Options & { owners: string } & (
    { kind: 'erase' } | { kind: 'retain'; as: RetainedKind } | { kind: 'keep'; because: Reason }
  );

/** Deleted with the account. */
export const erase = (owners: string, options?: Options): Fate => ({
  kind: 'erase',
  owners,
  ...options,
});

/** Deleted once the retention period is over. */
export const retain = (as: RetainedKind, owners: string, options?: Options): Fate => ({
  kind: 'retain',
  as,
  owners,
  ...options,
});

/** Never deleted. With no `owners`, it is not exported either. */
export const keep = (because: Reason, owners = '', options?: Options): Fate => ({
  kind: 'keep',
  because,
  owners,
  ...options,
});

export const namesIn = (columns = ''): string[] => columns.split(' ').filter(Boolean);
