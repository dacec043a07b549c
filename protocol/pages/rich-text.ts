import * as z from 'zod/mini';

export type RichTag =
  | 'p'
  | 'h2'
  | 'h3'
  | 'ul'
  | 'ol'
  | 'li'
  | 'blockquote'
  | 'strong'
  | 'em'
  | 'code'
  | 'a'
  | 'br'
  | 'hr'
  | 'table'
  | 'thead'
  | 'tbody'
  | 'tr'
  | 'th'
  | 'td';

/** Formatted text as a tree. No HTML travels, so none can be injected. */
export type RichNode =
  string | { tag: RichTag; href?: string; start?: number; children: RichNode[] };

export const richText = z.array(z.unknown()) as unknown as z.ZodMiniType<RichNode[], RichNode[]>;

/** A path on this site, or an https, mailto or tel address. */
export const isSafeLink = (link: string): boolean =>
  /^(\/(?![/\\])|https:\/\/\w|mailto:|tel:)[^\s\\\p{Cc}]*$/u.test(link);

export const optionalLink = z.string().check(
  z.trim(),
  z.maxLength(500),
  z.refine(
    (link) => link === '' || isSafeLink(link),
    'expected a path such as /tags, or an https address',
  ),
);
