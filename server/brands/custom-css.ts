import { ident, parse, tokenize, tokenTypes } from 'css-tree';
import { brandRefusals } from '#protocol/brands/refusals.ts';

/** The functions that fetch an address, some of which take it as a plain string. */
const FETCHING = /^(url|src|image|(-\w+-)?image-set)\($/i;
const INLINE_PICTURE = /^[^(]*\(\s*["']?data:image\//i;

/**
 * Refuses CSS that is broken or that would fetch anything. It goes by tokens, as the parser leaves
 * custom properties and unknown rules unread.
 */
export function checkCss(css: string): void {
  const field = 'custom_css';
  tokenize(css, (type, start, end) => {
    const name = ident.decode(css.slice(start, end));
    const isAddress = type === tokenTypes.Url || type === tokenTypes.BadUrl;
    const isCall = type === tokenTypes.Function && FETCHING.test(name);
    const isInline = /^url\(/i.test(name) && INLINE_PICTURE.test(css.slice(start));
    const isImport = type === tokenTypes.AtKeyword && name.toLowerCase() === '@import';
    if (isImport || ((isAddress || isCall) && !isInline))
      throw brandRefusals.brand_css_loads({ field, line: css.slice(0, start).split('\n').length });
  });

  let line: number | undefined;
  parse(css, { onParseError: (error) => void (line ??= error.line) });
  if (line !== undefined) throw brandRefusals.brand_css_unreadable({ field, line });
}
