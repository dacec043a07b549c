import { browseRefusals } from '#protocol/browse/refusals.ts';
import type { ListingPage, PageLink } from '#protocol/browse/routes.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { Visitor } from '#server/account/index.ts';
import type { BrowseParts } from '../parts.ts';
import type { Selection } from './query.ts';

/** What an address names. `{who}` in a text becomes "women", "couples" and so on. */
export interface List extends Partial<Selection> {
  title: string;
  /** For the tab, where it differs from the heading. */
  metaTitle?: string;
  about: string;
  layout?: ListingPage['layout'];
  footerHtml?: string;
  /** Each path is below the gender's, unless the list has no gender. */
  tabs?: PageLink[];
  /** The list above this one, for the breadcrumbs. */
  parent?: PageLink;
  canonicalPath?: string;
  redirect?: string;
  /** It differs from one member to the next. */
  isPersonal?: boolean;
  /** The tag whose media go with the list. */
  tag?: string;
  /** Makes the list a search. */
  term?: string;
}

export interface Asking {
  parts: BrowseParts;
  visitor: Visitor;
  /** The pattern's `:name` parts, decoded. */
  params: Record<string, string | undefined>;
}

/** One row of the table of addresses. `:name?` is optional. */
export type Address = [pattern: string, describe: (asking: Asking) => List | Promise<List>];

export const noSuchList = (reason: string): Refusal =>
  browseRefusals.list_not_found({ reason, responseCode: 404 });

/** The value, if it is one of those known. Any other makes the whole address a 404. */
export function oneOf<Value extends string>(
  known: readonly Value[],
  value: string | undefined,
  name: string,
): Value {
  const found = known.find((one) => one === value);
  if (found === undefined) throw noSuchList(`the ${name} must be one of ${known.join(', ')}`);
  return found;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const linksOf = (labels: Record<string, string>): PageLink[] =>
  Object.entries(labels).map(([path, label]) => ({ path, label }));
